#pragma once

// The parts of an agent, as terms from which doxa.jason.Views makes Java objects.

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

Term view_of(Reasoner& reasoner, const Event& event);
Term view_of(Reasoner& reasoner, const Intention& intention);
Term view_of_option(Reasoner& reasoner, const IntendedMeans& option, const Event& event);

}  // namespace doxa::bdi::agentspeak
