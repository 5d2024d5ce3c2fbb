#pragma once

#include <memory>

#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {

/// An agent that runs `program`, with the further beliefs and goals that a project file gives it.
std::shared_ptr<const Agent> make_agent(std::shared_ptr<const Program> program, Module given = {});
/// An agent that does nothing until another creates it.
std::shared_ptr<const Agent> make_unborn_agent(std::shared_ptr<const Program> program);

}  // namespace doxa::bdi::agentspeak
