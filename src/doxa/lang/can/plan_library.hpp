#pragma once

#include "doxa/lang/can/program.hpp"
#include "doxa/model/plan_library.hpp"

namespace doxa::can {

/// A goal for each event. `chosen` is by plan.
PlanLibrary plan_library_of(const Program& program, const std::vector<bool>& chosen);

}  // namespace doxa::can
