#pragma once

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// What each intention that is held up waits for, at its line. See Agent::explain_waiting().
std::vector<Deed> explain_waits(const Reasoner& reasoner);

}  // namespace doxa::bdi::agentspeak
