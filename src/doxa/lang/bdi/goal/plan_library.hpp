#pragma once

#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/plans.hpp"

namespace doxa::bdi::goal {

/// A goal for each module, whose plans are its rules.
PlanLibrary plan_library_of(const Program& program, const Terms& terms);

}  // namespace doxa::bdi::goal
