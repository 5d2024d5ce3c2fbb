#pragma once

#include "doxa/lang/bdi/agentspeak/project.hpp"

namespace doxa::bdi::agentspeak {

/// Throws InputError unless free interleaving covers the runs of the project under this
/// infrastructure and this execution control, either of which may be missing. Says where the two
/// differ, and gives the project a scope if Jason has runs that end sooner.
void check_infrastructure(const NamedClass& infrastructure, const NamedClass& control,
                          Project& project, Diagnostics& diagnostics);

}  // namespace doxa::bdi::agentspeak
