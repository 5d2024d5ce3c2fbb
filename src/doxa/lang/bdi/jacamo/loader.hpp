#pragma once

#include "doxa/lang/bdi/agentspeak/project.hpp"

namespace doxa::bdi::jacamo {

/// Adds the agents and the workspaces of a .jcm file to the setup. Throws InputError.
void load_application(const Source& source, const LoadRequest& request,
                      const agentspeak::Options& options, Setup& setup);

/// Whether a Jason project has CArtAgO's environment or architecture, or a subclass of one.
bool uses_cartago(const agentspeak::Project& project);

/// As jason::load_java(), with CArtAgO.
void load_cartago(const agentspeak::Project& project, const agentspeak::Options& options,
                  const LoadRequest& request, agentspeak::JavaRoles& roles, Setup& setup);

}  // namespace doxa::bdi::jacamo
