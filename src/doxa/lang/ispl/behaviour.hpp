#pragma once

#include "doxa/lang/ispl/symbols.hpp"

namespace doxa::ispl {

/// Checks the agents' protocols and evolutions, and adds their transitions to the system.
void add_transitions(Symbols& symbols, System& system, Diagnostics& diagnostics);

}  // namespace doxa::ispl
