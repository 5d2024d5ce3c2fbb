#pragma once

#include "doxa/lang/ispl/symbols.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::ispl {

/// Tells who took which action by which evolution line, and who holds up a run that stops. Both
/// arguments must outlive the narrator.
SystemNarrator make_narrator(const Symbols& symbols, const System& system);

}  // namespace doxa::ispl
