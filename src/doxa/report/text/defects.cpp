#include "doxa/report/text/defects.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/report/text/short_story.hpp"
#include "doxa/report/text/story.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_stories_of_a_check = 3;
constexpr std::size_t most_plans_listed = 12;
constexpr std::size_t most_differences_listed = 3;

std::string timing_text(const DefectResult& defect) {
  switch (defect.timing) {
    case DefectResult::Timing::Unusual:
      return fmt::format(
          "This needs a timer to end early, or an action to be slow: with {} it "
          "does not happen.",
          defect.flag);
    case DefectResult::Timing::UnusualSoFar:
      return fmt::format(
          "This may need a timer to end early, or an action to be slow: it was not "
          "seen with {}.",
          defect.flag);
    default:
      return {};
  }
}

std::string defect_heading(Check check, const DefectResult& defect, const TextStyle& style) {
  const std::string title = fmt::format(
      "{}{}{}:", title_of(check), defect.place.line > 0 ? " at " : "", short_place(defect.place));
  return fmt::format("{}\n  {}\n", paint(title, Ink::Bad, style),
                     paint(printable(defect.text), Ink::Strong, style));
}

/// What only one run of a race ends with.
std::string outcome_text(const DefectResult& defect, Change::Kind kind, const TextStyle& style) {
  std::vector<std::string> own;
  std::vector<std::string> lacking;
  for (const Change& change : defect.differences) {
    (change.kind == kind ? own : lacking).push_back(printable(fact_text(change.fact)));
  }
  std::vector<std::string> lines = own.empty() ? lacking : own;
  if (!style.verbose && lines.size() > most_differences_listed + 1) {
    const std::string rest = fmt::format("... and {} more", lines.size() - most_differences_listed);
    lines.resize(most_differences_listed);
    lines.push_back(rest);
  }
  return in_margin(own.empty() ? "lacks" : "has", lines, style);
}

std::string race_story(const DefectResult& defect, const Trace& one, const Trace& other,
                       const TextStyle& style) {
  const std::size_t shared = other.link ? other.link->shared : 1;
  const std::string start = story_before(one, other, shared, style);
  return (start.empty() ? "" : aside("Both runs begin alike:", style) + start) +
         aside("In one order:", style) + story_after(one, shared, defect.differences, style) +
         outcome_text(defect, Change::Kind::Removed, style) + aside("In the other:", style) +
         story_after(other, shared, defect.differences, style) +
         outcome_text(defect, Change::Kind::Added, style);
}

std::string plans_text(const RunResult& run, const std::string& which_run, const TextStyle& style) {
  if (run.findings.empty()) {
    return {};
  }
  std::vector<Row> rows = transformed(run.findings, [](const FindingResult& plan) {
    return Row{{short_place(plan.place), Ink::Faint}, {plan.subject}};
  });
  std::string rest;
  if (!style.verbose && rows.size() > most_plans_listed + 1) {
    rest = fmt::format("  {}\n", left_out(rows.size() - most_plans_listed, "plan", style));
    rows.resize(most_plans_listed);
  }
  const std::string heading =
      fmt::format("Plans {}{}, {} of {}:",
                  run.coverage->has_all_steps ? "that never run" : "not reached so far", which_run,
                  run.findings.size(), run.coverage->plans);
  return fmt::format("\n{}\n{}{}", paint(heading, Ink::Strong, style), table_text(rows, style),
                     rest);
}

std::string coverage_text(const SearchCoverage& coverage, const std::string& which_run,
                          const TextStyle& style) {
  if (coverage.is_complete || coverage.states == 0) {
    return {};
  }
  std::string text = fmt::format(
      "\n{} {} of {} ran, in {}", paint("Covered" + which_run + ":", Ink::Strong, style),
      coverage.plans_chosen, counted(coverage.plans, "plan"), counted(coverage.states, "state"));
  text += coverage.runs == 0
              ? ".\n"
              : fmt::format(" and {} of up to {}.\n", counted(coverage.runs, "random run"),
                            counted(coverage.longest_run, "step"));
  if (coverage.has_all_steps) {
    text += "  Every step was seen, which decides all but waits and races.\n";
  }
  if (!coverage.growth.empty()) {
    text += fmt::format("  Why it is large: {}.\n", printable(coverage.growth));
  }
  if (!coverage.complete_with.empty()) {
    text +=
        fmt::format("  All runs with a realistic timing were covered: add {} for their verdicts.\n",
                    coverage.complete_with);
  } else if (!coverage.ways_to_shrink.empty()) {
    text += fmt::format("  For a smaller space, add {}.\n",
                        printable(listed(coverage.ways_to_shrink, "or")));
  }
  return text;
}

}  // namespace

std::string defect_text(const PropertyResult& result, const DefectResult& defect,
                        const TextStyle& style) {
  std::string text = defect_heading(*result.check, defect, style);
  if (const std::size_t start = defect.source_line.find_first_not_of(" \t");
      start != std::string::npos) {
    std::string line = defect.source_line.substr(start);
    std::ranges::replace(line, '\t', ' ');
    text +=
        fmt::format("{} {}\n", paint(fmt::format("{:>7} |", defect.place.line), Ink::Faint, style),
                    printable(line));
  }
  text += defect.hint.empty() ? "" : fmt::format("  hint: {}\n", printable(defect.hint));
  const auto trace = [&](std::size_t i) -> const Trace& {
    return result.evidence->traces[defect.traces[i]];
  };
  if (defect.traces.size() == 2) {
    text += race_story(defect, trace(0), trace(1), style);
  } else if (defect.traces.size() == 1) {
    const bool is_wait = result.check == Check::Stuck;
    text += is_wait ? story_of_wait(trace(0), defect.agent, defect.step, style)
                    : story_of_end(trace(0), style);
    if (is_wait && !defect.misfit) {
      text += aside(trace(0).stops ? "The run comes to an end with this wait still open."
                                   : "Others go on, but nothing that they can do ends the wait.",
                    style);
    }
  } else if (!defect.misfit) {
    text += aside("The limit came before its story could be told.", style);
  }
  const std::string timing = timing_text(defect);
  return timing.empty() ? text : text + aside(timing, style);
}

std::string defects_text(const PropertyResult& result, const TextStyle& style) {
  std::string text;
  for (std::size_t i = 0; i < result.defects.size(); ++i) {
    const DefectResult& defect = result.defects[i];
    if (style.verbose || i < most_stories_of_a_check) {
      text += '\n' + defect_text(result, defect, style);
      continue;
    }
    text +=
        i == most_stories_of_a_check ? "\nMore of this kind, whose stories --verbose tells:\n" : "";
    text += fmt::format("  {}  {}{}\n", paint(short_place(defect.place), Ink::Faint, style),
                        printable(defect.text),
                        timing_text(defect).empty() ? "" : " (with an unusual timing)");
  }
  if (result.further_defects > 0) {
    text += fmt::format("  ... and {} more\n", result.further_defects);
  }
  return text;
}

std::string defect_count_text(const PropertyResult& result) {
  const bool is_unusual = std::ranges::none_of(
      result.defects, [](const DefectResult& defect) { return timing_text(defect).empty(); });
  return counted(result.defects.size() + result.further_defects, "finding") +
         (is_unusual && result.further_defects == 0 ? ", with an unusual timing" : "");
}

std::string built_in_text(const RunResult& run, const std::string& which_run,
                          const TextStyle& style) {
  std::string text = plans_text(run, which_run, style);
  for (const RemarkResult& remark : run.remarks) {
    if (remark.trace && (style.verbose || remark.kind == Hazard::Kind::Fault)) {
      const std::string heading =
          fmt::format("A run to the {} \"{}\"{}:", to_string(remark.diagnostic.severity),
                      printable(remark.diagnostic.message), which_run);
      text += fmt::format("\n{}\n{}", paint(heading, Ink::Strong, style),
                          story_of_end(*remark.trace, style));
    }
  }
  for (const PropertyResult& result : run.results) {
    text += defects_text(result, style);
  }
  return text + coverage_text(*run.coverage, which_run, style);
}

}  // namespace doxa
