#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "doxa/report/trace.hpp"
#include "doxa/report/words.hpp"

namespace doxa {

/// "Ann.x = 3" or "Ann: belief raining".
std::string fact_text(const Fact& fact);
/// Who did what in a step, on one line.
std::string deeds_text(const std::vector<Deed>& deeds);

/// The lines of one step, with `label` in the margin. A first step lists the whole state.
std::string step_text(const TraceStep& step, std::string_view label, bool is_first,
                      const TextStyle& style);
std::string trace_text(const Trace& trace, const TextStyle& style);
std::string explanation_text(const Explanation& explanation, const TextStyle& style);

}  // namespace doxa
