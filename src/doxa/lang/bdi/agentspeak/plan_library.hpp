#pragma once

#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/plans.hpp"

namespace doxa::bdi::agentspeak {

/// A goal for each kind of trigger. `goals` are the initial ones.
PlanLibrary plan_library_of(const Program& program, std::span<const Term> goals, Terms& terms);

}  // namespace doxa::bdi::agentspeak
