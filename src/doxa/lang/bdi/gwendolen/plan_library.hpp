#pragma once

#include "doxa/lang/bdi/gwendolen/program.hpp"
#include "doxa/lang/bdi/plans.hpp"

namespace doxa::bdi::gwendolen {

/// A goal for each kind of trigger.
PlanLibrary plan_library_of(const Program& program, const Terms& terms);

}  // namespace doxa::bdi::gwendolen
