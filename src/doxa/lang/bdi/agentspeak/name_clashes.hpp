#pragma once

#include <memory>
#include <span>

#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {

/// Fills in Program::harmless_names. These must be all the programs of a system.
void find_harmless_names(std::span<const std::shared_ptr<Program>> programs, Terms& terms);

}  // namespace doxa::bdi::agentspeak
