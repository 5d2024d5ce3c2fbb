#pragma once

#include <map>
#include <string>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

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
