#include "doxa/report/text/stories.hpp"

#include <fmt/core.h>

#include "doxa/report/text/evidence.hpp"

namespace doxa {
namespace {

std::string story_heading(const PropertyResult& result, const std::string& run) {
  const bool holds = result.verdict == Verdict::Holds;
  const std::string name = printable(result.name);
  if (result.verdict == Verdict::Unknown) {
    return fmt::format("What is known of '{}'{}:", name, run);
  }
  if (result.verdict == Verdict::Vacuous) {
    return fmt::format("Why '{}' is true, though vacuously{}:", name, run);
  }
  if (result.quantity) {
    return fmt::format("How '{}' gets its value{}:", name, run);
  }
  if (!result.is_requirement) {
    return fmt::format("Why the answer to '{}' is {}{}:", name, holds ? "yes" : "no", run);
  }
  return fmt::format("Why '{}' {}{}:", name, holds ? "holds" : "is violated", run);
}

}  // namespace

std::string Stories::of_results(bool of_violations) {
  const bool tells_all = style_.verbose || run_.results.size() == 1;
  TextStyle style = style_;
  style.deeds_only = !of_violations && !tells_all;
  std::string text;
  for (const PropertyResult& result : run_.results) {
    const bool is_violation = result.is_requirement && result.verdict == Verdict::Violated;
    if (result.evidence && is_violation == of_violations &&
        (result.is_requirement || tells_all || !result.evidence->strategy.empty())) {
      const std::string closing = result.verdict == Verdict::Violated
                                      ? closing_text(*result.evidence, result.name, style)
                                      : "";
      text += section(story_heading(result, which_run_), fmt::format("'{}'", result.name),
                      explanation_text(*result.evidence, style), closing);
    }
  }
  return text;
}

std::string Stories::of_remarks() {
  std::string text;
  for (const RemarkResult& remark : run_.remarks) {
    if (remark.trace) {
      const std::string name = fmt::format("the {} \"{}\"", to_string(remark.diagnostic.severity),
                                           printable(remark.diagnostic.message));
      text += section(fmt::format("A run to {}{}:", name, which_run_), name,
                      explanation_text({{*remark.trace}}, style_), "");
    }
  }
  return text;
}

std::string Stories::section(const std::string& heading, const std::string& name,
                             const std::string& story, const std::string& closing) {
  if (story.empty()) {
    return {};
  }
  const auto [told, is_new] = name_by_story_.emplace(story, name);
  return fmt::format(
      "\n{}\n{}", paint(heading, Ink::Strong, style_),
      is_new ? story + closing : fmt::format("  The same as for {}.\n", printable(told->second)));
}

}  // namespace doxa
