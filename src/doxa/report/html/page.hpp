#pragma once

#include "doxa/evidence/data/details.hpp"
#include "doxa/evidence/data/report.hpp"

namespace doxa {

/// One self-contained page about a command's results, which docs/report.md describes.
class HtmlPage {
 public:
  HtmlPage();
  ~HtmlPage();

  /// Call it for each run of the report in turn.
  void add_run(const RunResult& run, const RunDetails& details, const Sources& sources);

  /// Runs Graphviz's `dot` from the PATH, if there is a state graph to draw.
  std::string finish(Report report);

 private:
  struct Content;
  std::unique_ptr<Content> content_;
};

}  // namespace doxa
