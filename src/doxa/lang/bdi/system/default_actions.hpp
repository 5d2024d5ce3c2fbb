#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"

namespace doxa::bdi {

/// Whether the name of `action` is one that MCAPL's default environment gives a meaning.
bool is_default_action(const Terms& terms, Term action);
/// `print` is the one action that the atom D does not see.
bool is_print_action(const Terms& terms, Term action);

/// Performs a default action for an agent in the state `local`, and returns it with its result
/// bound. Any other action does nothing. Throws a Fault for arguments of the wrong kind.
Term perform_default_action(Term action, const Agent& agent, Term local, const Context& context,
                            std::vector<std::string>& output);

}  // namespace doxa::bdi
