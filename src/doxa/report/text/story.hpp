#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

struct StoryStyle : TextStyle {
  bool is_native = false;  ///< No margin, and the language's own markers and numbers.
};

/// "Ann.x = 3" or "Ann: belief raining".
std::string fact_text(const Fact& fact);
/// Who did what in a step, on one line.
std::string deeds_text(const std::vector<Deed>& deeds);

/// The deeds and changes of a step, on one line.
std::string step_summary(const TraceStep& step);

// The rest give whole lines.

std::string in_margin(std::string_view label, const std::vector<std::string>& lines,
                      const TextStyle& style);
/// A sentence between steps.
std::string aside(std::string_view sentence, const TextStyle& style);
std::string state_text(const std::vector<Fact>& facts, const TextStyle& style);
/// Position 0 is the start, which lists the whole state.
std::string step_text(const TraceStep& step, std::size_t position, const StoryStyle& style);
std::string stop_text(bool repeats, const std::vector<TraceDeed>& stuck, const StoryStyle& style);
/// Who is stuck, and on what.
std::string stuck_text(const std::vector<TraceDeed>& stuck, const StoryStyle& style);
std::string violation_text(std::string_view property, const StoryStyle& style);

}  // namespace doxa
