#pragma once

#include "doxa/driver/scoreboard.hpp"

namespace doxa {

/// Warns of each counterexample whose loop never lets someone move. Such a
/// run is often one that the user meant to rule out. Loops that are costly to look at are passed
/// over.
void warn_of_starvation(const Subject& subject, const Scoreboard& board, Report& report);

}  // namespace doxa
