#pragma once

#include "doxa/lang/bdi/agent_checks.hpp"
#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// What each intention that is held up waits for, at its line. See Agent::explain_waiting().
std::vector<Deed> explain_waits(const Reasoner& reasoner);
/// The same and the actions under way, for telling whether any lasts for ever. A goal whose
/// condition is `false` is meant to, and what an atomic plan keeps waiting is told with that plan.
std::vector<AgentChecks::Hold> find_holds(const Reasoner& reasoner);

}  // namespace doxa::bdi::agentspeak
