#pragma once

#include "doxa/driver/scoreboard.hpp"

namespace doxa {

/// A result that says which property it is, and nothing else yet.
PropertyResult blank_result(const Property& property);

/// Adds to the report a run with all that is on the board, and its warnings. Every path is replayed
/// first; one that does not fit is an InternalError.
RunResult& write_up(const Subject& subject, const Scoreboard& board, Report& report,
                    bool save_states = true);

}  // namespace doxa
