#pragma once

#include <map>
#include <string>
#include <string_view>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

/// Each run as a story, how the runs bear on each other, and the strategy.
std::string explanation_text(const Explanation& explanation, const TextStyle& style);
/// What follows a counterexample, where its runs alone would leave the reader waiting for more.
std::string closing_text(const Explanation& explanation, std::string_view property,
                         const TextStyle& style);

/// Tells the stories of one run under their headings, each of them once.
class Stories {
 public:
  /// `which_run` ends each heading.
  Stories(const RunResult& run, std::string which_run, const TextStyle& style)
      : run_(run), which_run_(std::move(which_run)), style_(style) {}

  /// Those of the violated requirements, or else of all other results. The others are kept short,
  /// and a question's is told only on request.
  std::string of_results(bool of_violations);
  std::string of_remarks();

 private:
  std::string section(const std::string& heading, const std::string& name, const std::string& story,
                      const std::string& closing);

  const RunResult& run_;
  std::string which_run_;
  TextStyle style_;
  std::map<std::string, std::string> name_by_story_;
};

}  // namespace doxa
