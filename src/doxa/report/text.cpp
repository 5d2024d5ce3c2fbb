#include "doxa/report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "doxa/base/vectors.hpp"
#include "doxa/report/numbers.hpp"
#include "doxa/report/text/defects.hpp"
#include "doxa/report/text/evidence.hpp"
#include "doxa/report/text/sweep.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

constexpr std::size_t longest_formula_shown = 200;
constexpr std::size_t most_runs_side_by_side = 8;
constexpr std::size_t most_findings_shown = 20;

/// The question or formula, unless the name says the same.
std::string wording_of(const PropertyResult& result, const TextStyle& style) {
  std::string wording = result.question.empty() ? result.formula : result.question;
  if (!result.defects.empty()) {
    return wording + in_brackets(defect_count_text(result));
  }
  if (wording == result.name) {
    return {};
  }
  if (!style.verbose && wording.size() > longest_formula_shown) {
    wording.resize(wording.rfind(' ', longest_formula_shown) + 1);
    wording += "...";
  }
  return wording;
}

/// The number of states, if it is known.
std::string size_text(const RunResult& run) {
  if (run.census && run.census->complete) {
    return counted(run.census->states, "state");
  }
  if (run.census && !run.census->reductions.empty()) {
    return fmt::format("{} after {}", counted(run.census->states, "state"),
                       listed(run.census->reductions));
  }
  return {};
}

std::string verdict_table(std::span<const RunResult> runs, const TextStyle& style) {
  std::vector<Row> rows;
  if (runs.size() > 1) {
    Row labels;
    Row sizes;
    for (const RunResult& run : runs) {
      labels.push_back({run.label, Ink::Strong});
      sizes.push_back({size_text(run), Ink::Faint});
    }
    labels.emplace_back();
    sizes.emplace_back();
    rows.push_back(labels);
    if (std::ranges::any_of(sizes, [](const Cell& cell) { return !cell.text.empty(); })) {
      rows.push_back(sizes);
    }
  }
  for (std::size_t i = 0; i < runs.front().results.size(); ++i) {
    Row& row = rows.emplace_back();
    for (const RunResult& run : runs) {
      row.push_back(verdict_cell(run.results[i]));
    }
    const PropertyResult& result = runs.front().results[i];
    row.push_back({result.name});
    if (std::string wording = wording_of(result, style); !wording.empty()) {
      row.push_back({std::move(wording), Ink::Faint});
    }
  }
  return table_text(rows, style);
}

bool fit_one_table(const std::vector<RunResult>& runs) {
  return std::ranges::all_of(runs, [&](const RunResult& run) {
    return std::ranges::equal(run.results, runs.front().results, {}, &PropertyResult::name,
                              &PropertyResult::name);
  });
}

std::string heading_of(const Report& report, std::span<const RunResult> runs,
                       const TextStyle& style) {
  std::string heading = paint(printable(report.model), Ink::Strong, style);
  if (runs.size() == 1) {
    const RunResult& run = runs.front();
    heading += run.label.empty() ? "" : ", " + printable(run.label);
    heading += size_text(run).empty() ? "" : ": " + size_text(run);
  }
  return heading + '\n';
}

std::string tables_text(const Report& report, const TextStyle& style) {
  if (is_sweep(report)) {
    return sweep_table(report, style);
  }
  const std::size_t together = fit_one_table(report.runs) ? most_runs_side_by_side : 1;
  std::string text;
  for (std::span<const RunResult> rest = report.runs; !rest.empty();) {
    const std::span<const RunResult> runs = rest.first(std::min(together, rest.size()));
    text += text.empty() ? "" : "\n";
    text += heading_of(report, runs, style) + verdict_table(runs, style);
    rest = rest.subspan(runs.size());
  }
  return text;
}

/// " (belief base 2)", where there is more than one run.
std::string which_run(const Report& report, const RunResult& run) {
  return report.runs.size() > 1 ? fmt::format(" ({})", printable(run.label)) : "";
}

std::string value_text(const Quantity& quantity) {
  if (!quantity.exact.empty()) {
    return fmt::format("the value is exactly {}", quantity.exact);
  }
  const std::string lower = bound_text(quantity.lower);
  const std::string upper = bound_text(quantity.upper);
  return lower == upper ? "the value is " + lower
                        : fmt::format("the value is between {} and {}", lower, upper);
}

/// These fail a check whatever its verdicts are, so they stand under them even with --quiet.
std::string obstacles_text(const Report& report, const TextStyle& style) {
  std::string text;
  std::vector<std::string> told;
  for (const RunResult& run : report.runs) {
    for (const Obstacle& obstacle : obstacles_of(run, report.allowed)) {
      if (!contains(told, obstacle.text)) {
        told.push_back(obstacle.text);
        text += fmt::format("  {}{}: {}; {}\n", paint(obstacle.kind, Ink::Doubt, style),
                            which_run(report, run), printable(obstacle.subject), obstacle.hint);
      }
    }
  }
  return text;
}

/// Each reason once, after the properties that it is about.
std::string reasons_text(const Report& report, const RunResult& run) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  const auto add = [&](const std::string& reason, const PropertyResult& result) {
    auto group = std::ranges::find(groups, reason, &decltype(groups)::value_type::first);
    if (group == groups.end()) {
      group = groups.insert(group, {reason, {}});
    }
    group->second.push_back(fmt::format("'{}'", result.name));
  };
  for (const PropertyResult& result : run.results) {
    if (result.reason) {
      add(summary_of(result.reason), result);
    }
    if (result.quantity && result.is_requirement) {
      add(value_text(*result.quantity), result);
    }
  }
  std::string text;
  for (const auto& [reason, names] : groups) {
    const bool is_for_all = run.coverage && groups.size() == 1 && names.size() > 1;
    text += fmt::format("  {}{}: {}\n", is_for_all ? "unknown" : printable(listed(names)),
                        which_run(report, run), printable(reason));
  }
  return text;
}

/// The table of a sweep shows which points have no answer, so each reason is given only once.
std::string sweep_reasons_text(const Report& report) {
  std::vector<std::string> reasons;
  std::string text;
  for (const RunResult& run : report.runs) {
    const std::size_t known = reasons.size();
    if (run.census && !run.census->is_finished()) {
      add_once(reasons, summary_of(run.census->reason));
    }
    for (const PropertyResult& result : run.results) {
      add_once(reasons, result.verdict == Verdict::Unknown ? summary_of(result.reason) : "");
    }
    for (const std::string& reason : std::span(reasons).subspan(known)) {
      text += fmt::format("  first with {}: {}\n", printable(run.label), printable(reason));
    }
  }
  return text;
}

/// A sweep tells the story of each requirement once: at the first point that violates it.
std::string first_violations_text(const Report& report, const TextStyle& style) {
  std::vector<std::string> told;
  std::string text;
  for (const RunResult& run : report.runs) {
    RunResult news;
    for (const PropertyResult& result : run.results) {
      if (result.is_requirement && result.verdict == Verdict::Violated &&
          !contains(told, result.name)) {
        told.push_back(result.name);
        news.results.push_back(result);
      }
    }
    text += Stories(news, which_run(report, run), style).of_results(true);
  }
  return text;
}

/// What to try when a limit left a requirement open.
std::string limit_advice(const Report& report) {
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      if (result.is_requirement && result.verdict == Verdict::Unknown && !run.sampling &&
          !run.coverage && result.reason.is_limit() &&
          result.reason.root().kind <= Reason::Kind::OutOfMemory) {
        return "  Try a higher limit, a smaller model, one --property at a time, or random runs "
               "with 'doxa run --runs 1000'.\n";
      }
    }
  }
  return {};
}

std::string findings_text(const Report& report, const RunResult& run, const TextStyle& style) {
  if (run.findings.empty()) {
    return {};
  }
  std::vector<std::string> lines =
      transformed(run.findings, [](const FindingResult& each) { return printable(each.text); });
  abridge(lines, most_findings_shown, "finding", style);
  return fmt::format("\n{}\n  {}\n",
                     paint("Also found" + which_run(report, run) + ":", Ink::Strong, style),
                     joined(lines, "\n  "));
}

std::string sampling_text(const Report& report, const RunResult& run) {
  if (!run.sampling) {
    return {};
  }
  const Sampling& sampling = *run.sampling;
  if (is_sweep(report) && &run != &report.runs.front() && !sampling.reason) {
    return {};
  }
  std::string text = fmt::format("{}, {} in all{}", counted(sampling.runs, "run"),
                                 counted(sampling.steps, "step"), which_run(report, run));
  text += sampling.is_steered ? ".\n" : fmt::format("; --seed {} repeats this.\n", sampling.seed);
  const auto estimated = std::ranges::find_if(
      run.results, [](const PropertyResult& result) { return result.estimate.has_value(); });
  if (estimated != run.results.end()) {
    text += fmt::format(
        "Each figure is the share of runs that met the property within {}, with its {:g}% "
        "confidence interval.\nScheduler: {}.\n",
        counted(sampling.step_limit, "step"), 100 * estimated->estimate->confidence,
        sampling.scheduler);
    const auto is_bound = [](const PropertyResult& result) {
      return result.estimate && result.estimate->kind != Estimate::Kind::Share;
    };
    if (std::ranges::any_of(run.results, is_bound)) {
      text +=
          "Random choices only bound a least or greatest probability; 'doxa check' computes it.\n";
    }
  } else if (!run.results.empty() && &run == &report.runs.back()) {
    text += "A run can only refute a property; 'doxa check' looks at all runs.\n";
  }
  return sampling.reason ? fmt::format("{}Cut short: {}.\n", text, summary_of(sampling.reason))
                         : text;
}

std::string confirmation_text(const Report& report) {
  std::size_t confirmed = 0;
  std::size_t decided = 0;
  std::vector<std::string> engines;
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      confirmed += result.confirmed_by.empty() ? 0 : 1;
      decided += result.verdict == Verdict::Unknown ? 0 : 1;
      add_once(engines, result.confirmed_by);
    }
  }
  if (confirmed == 0) {
    return {};
  }
  return fmt::format("Cross-check: {} of {} confirmed by {}\n", confirmed,
                     counted(decided, "answer"), listed(engines));
}

std::string tally_text(const Report& report, const TextStyle& style) {
  std::size_t counts[4] = {};
  std::size_t questions = 0;
  std::vector<std::string> engines;
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      ++(result.is_requirement ? counts[static_cast<int>(result.verdict)] : questions);
      add_once(engines, result.engine);
    }
  }
  const auto [holding, violated, unknown, vacuous] = counts;
  std::vector<std::string> parts;
  for (const auto& [count, word, ink] : {std::tuple{violated, "violated", Ink::Bad},
                                         {unknown, "unknown", Ink::Doubt},
                                         {vacuous, "vacuous", Ink::Doubt},
                                         {holding, holding == 1 ? "holds" : "hold", Ink::Good}}) {
    if (count > 0) {
      parts.push_back(paint(fmt::format("{} {}", count, word), ink, style));
    }
  }
  std::string text =
      parts.empty() && questions > 0
          ? counted(questions, "question") + ", and no requirement"
          : counted(holding + violated + unknown + vacuous,
                    !report.runs.empty() && report.runs[0].coverage ? "check" : "requirement");
  text += parts.empty() ? "" : ": " + joined(parts, ", ");
  const auto is_obstructed = [&](const RunResult& run) {
    return !obstacles_of(run, report.allowed).empty();
  };
  if (violated + unknown == 0 && std::ranges::any_of(report.runs, is_obstructed)) {
    text += paint(", but the model may go wrong", Ink::Doubt, style);
  }
  const std::string engines_used =
      engines.empty()
          ? ""
          : fmt::format("{} {}, ", engines.size() == 1 ? "engine" : "engines", listed(engines));
  return fmt::format("{}{} ({}{:.2f} s)\n", confirmation_text(report), text, engines_used,
                     report.seconds);
}

std::string census_line(const RunResult& run) {
  const Census& census = *run.census;
  std::vector<std::string> parts;
  for (const auto& [digits, noun] : {std::pair{&census.states, "state"},
                                     {&census.transitions, "transition"},
                                     {&census.deadlocks, "deadlock"}}) {
    if (!digits->empty()) {
      parts.push_back(counted(*digits, noun));
    }
  }
  if (census.complete) {
    return joined(parts, ", ");
  }
  std::string counts = joined(parts, ", ") +
                       (census.reductions.empty() ? "" : " after " + listed(census.reductions));
  if (census.is_finished()) {
    return counts;
  }
  const std::string seen = parts.empty() ? "" : fmt::format("at least {}; ", counts);
  return fmt::format("{}not finished: {}", seen, printable(summary_of(census.reason)));
}

}  // namespace

std::string verdicts_text(const Report& report, const TextStyle& style) {
  std::string text = tables_text(report, style);
  const bool is_brief = is_sweep(report) && !style.verbose;
  std::string reasons = is_brief ? sweep_reasons_text(report) : "";
  std::string details;
  std::string violations = is_brief && !style.quiet ? first_violations_text(report, style) : "";
  std::string sampling;
  for (const RunResult& run : report.runs) {
    reasons += is_brief ? "" : reasons_text(report, run);
    sampling += sampling_text(report, run);
    if (!style.quiet && !is_brief && run.coverage) {
      details += built_in_text(run, which_run(report, run), style);
    } else if (!style.quiet && !is_brief) {
      Stories stories(run, which_run(report, run), style);
      violations += stories.of_results(true);
      details += findings_text(report, run, style) + stories.of_results(false);
      details += stories.of_remarks();
    }
  }
  // What is wrong comes last, where a terminal leaves it in sight.
  details += violations;
  reasons += obstacles_text(report, style);
  reasons += style.quiet ? "" : limit_advice(report);
  text += reasons.empty() ? "" : '\n' + reasons;
  if (!sampling.empty()) {
    return fmt::format("{}{}\n{}", text, details, sampling);
  }
  return style.quiet ? text : fmt::format("{}{}\n{}", text, details, tally_text(report, style));
}

std::string census_text(const Report& report, const TextStyle& style) {
  if (is_sweep(report)) {
    const std::string reasons = sweep_reasons_text(report);
    return sweep_table(report, style) + (reasons.empty() ? "" : '\n' + reasons);
  }
  std::string text;
  std::string details;
  std::vector<std::string> engines;
  for (const RunResult& run : report.runs) {
    text += fmt::format("{}{}: {}\n", paint(printable(report.model), Ink::Strong, style),
                        which_run(report, run), census_line(run));
    if (!style.quiet && run.census->is_finished() && !run.census->complete) {
      text +=
          "  Every behaviour was explored, but these are the counts of a reduced space. A "
          "deadlock\n"
          "  stands for all that differ only in the names of copies, or in what nothing reads.\n";
    }
    details += findings_text(report, run, style) +
               Stories(run, which_run(report, run), style).of_remarks();
    add_once(engines, run.census_engine);
  }
  if (style.quiet) {
    return text;
  }
  const std::string engine = engines.empty() ? "" : fmt::format("engine {}, ", listed(engines));
  return fmt::format("{}{}{}({}{:.2f} s)\n", text, details, details.empty() ? "" : "\n", engine,
                     report.seconds);
}

}  // namespace doxa
