#pragma once

#include <string>
#include <string_view>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

/// Each run as a story, how the runs bear on each other, and the strategy.
std::string explanation_text(const Explanation& explanation, const TextStyle& style);
/// What follows a counterexample, where its runs alone would leave the reader waiting for more.
std::string closing_text(const Explanation& explanation, std::string_view property,
                         const TextStyle& style);

}  // namespace doxa
