#pragma once

#include "doxa/lang/ispl/symbols.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::ispl {

/// Checks the agents' protocols and evolutions, and adds their transitions to the system.
void add_transitions(const Symbols& symbols, System& system, Diagnostics& diagnostics);

/// Tells who took which action, and by which evolution line.
StepStory tell_step(const Symbols& symbols, const System& system, const Firing& firing);

}  // namespace doxa::ispl
