#pragma once

#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::agentspeak {

/// Adds the agents and the environment of a .mas2j file. Throws InputError.
void load_project(const Source& source, const LoadRequest& request, const Options& options,
                  Setup& setup);

}  // namespace doxa::bdi::agentspeak
