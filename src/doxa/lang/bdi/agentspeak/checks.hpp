#pragma once

#include "doxa/lang/bdi/agent_checks.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {

/// `given` is what a project adds to the program, and `messages` are all that the system's text can
/// send. The program must outlive it.
std::shared_ptr<const AgentChecks> checks_of(const Program& program, const Module& given,
                                             std::span<const Wording::Message> messages,
                                             const Context& context);

}  // namespace doxa::bdi::agentspeak
