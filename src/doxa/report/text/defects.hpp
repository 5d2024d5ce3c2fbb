#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

/// One finding of a built-in check, with its story.
std::string defect_text(const PropertyResult& result, const DefectResult& defect,
                        const TextStyle& style);
/// All of a check. Unless the style is verbose, only the first few have their stories.
std::string defects_text(const PropertyResult& result, const TextStyle& style);
/// "2 findings".
std::string defect_count_text(const PropertyResult& result);

/// What the built-in checks of a run have to say after their verdicts. `which_run` ends headings.
std::string built_in_text(const RunResult& run, const std::string& which_run,
                          const TextStyle& style);

}  // namespace doxa
