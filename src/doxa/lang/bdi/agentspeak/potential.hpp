#pragma once

#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {

/// `given` is what a project adds to the program for this agent.
Potential potential_of(const Program& program, const Module& given, const Context& context);

}  // namespace doxa::bdi::agentspeak
