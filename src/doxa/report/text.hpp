#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

/// The results of `check` or `run`: a table of verdicts, the findings, and the stories.
std::string verdicts_text(const Report& report, const TextStyle& style);
/// The results of `explore`.
std::string census_text(const Report& report, const TextStyle& style);

/// The results of `replay`.
std::string replay_text(const Report& report, const TextStyle& style);

/// The result lines that scripts written for MCMAS look for.
std::string mcmas_text(const Report& report);

}  // namespace doxa
