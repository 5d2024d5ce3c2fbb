#pragma once

#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::jacamo {

/// Adds the agents and the workspaces of a .jcm file to the setup. Throws InputError.
void load_application(const Source& source, const LoadRequest& request, agentspeak::Options options,
                      Setup& setup);

}  // namespace doxa::bdi::jacamo
