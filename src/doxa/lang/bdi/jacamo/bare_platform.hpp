#pragma once

// Most of what CArtAgO does for agents that never act is out of their sight. Such a system is run
// without it, and so without Java, which leaves it open to the reductions.

#include <memory>

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::jacamo {

/// Whether some agent of the setup has an action, or could tell that it is in a workspace.
bool can_notice_workspaces(const Setup& setup);

/// The environment of agents that cannot. An action, which only a plan that is made at run time can
/// have, cuts the run off.
std::shared_ptr<const Environment> bare_platform();

}  // namespace doxa::bdi::jacamo
