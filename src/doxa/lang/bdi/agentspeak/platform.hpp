#pragma once

// What a query can learn of the platform.

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// Whether there is an agent of this name now. While the system is stopping, any other may have
/// gone.
bool is_there(Reasoner& reasoner, Term agent);
/// With df, the directory's own agent, once that has been started.
std::vector<Term> present_agents(Reasoner& reasoner, bool in_order);
std::vector<Term> providers_of(Reasoner& reasoner, Term service, bool in_order);

}  // namespace doxa::bdi::agentspeak
