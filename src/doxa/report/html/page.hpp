#pragma once

#include <memory>
#include <span>
#include <string>

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// One self-contained page about a command's results, which docs/report.md describes.
class HtmlPage {
 public:
  HtmlPage();
  ~HtmlPage();

  /// Takes what only the model can tell of a run. Call it for each run of the report in turn, while
  /// the model lives and has no stepper. `seconds` is how long the command has taken so far.
  void add_run(const RunResult& run, const StateSpace& space, std::span<const Property> properties,
               const Sources& sources, double seconds);

  /// Runs Graphviz's `dot` from the PATH, if there is a state graph to draw.
  std::string finish(Report report);

 private:
  class Content;
  std::unique_ptr<Content> content_;
};

}  // namespace doxa
