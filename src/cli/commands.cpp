#include "doxa/cli/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/api/check.hpp"
#include "doxa/api/replay.hpp"
#include "doxa/report/mcmas.hpp"
#include "doxa/report/text.hpp"

namespace doxa {
namespace {

ExitStatus status_for(Verdict verdict) {
  if (verdict == Verdict::Holds) {
    return ExitStatus::Success;
  }
  return verdict == Verdict::Violated ? ExitStatus::Violated : ExitStatus::Unknown;
}

bool has_unknown_result(const Report& report) {
  return std::ranges::any_of(report.runs, [](const RunResult& run) {
    return std::ranges::count(run.results, Verdict::Unknown, &PropertyResult::verdict) > 0;
  });
}

/// MCMAS always counts the states, and exits with 0 whatever its verdicts are.
Outcome check_like_mcmas(const Context& context) {
  CheckOptions options = context.options;
  options.count_states = true;
  Outcome outcome{check(context.file, options, context.budget)};
  outcome.text = mcmas_text(outcome.report);
  outcome.status = has_unknown_result(outcome.report) ? ExitStatus::Unknown : ExitStatus::Success;
  return outcome;
}

}  // namespace

Outcome check_command(const Context& context) {
  if (context.invocation.format == "mcmas") {
    return check_like_mcmas(context);
  }
  Outcome outcome{check(context.file, context.options, context.budget)};
  outcome.text = verdicts_text(outcome.report, context.style);
  outcome.status = status_for(overall_verdict(outcome.report));
  return outcome;
}

Outcome explore_command(const Context& context) {
  Outcome outcome{explore(context.file, context.options, context.budget)};
  outcome.text = census_text(outcome.report, context.style);
  const bool finished = std::ranges::all_of(
      outcome.report.runs, [](const RunResult& run) { return is_finished(*run.census); });
  outcome.status = finished ? ExitStatus::Success : ExitStatus::Unknown;
  return outcome;
}

Outcome lint_command(const Context& context) {
  Outcome outcome{context.file.begin_report("lint")};
  const auto warnings = static_cast<std::uint64_t>(
      std::ranges::count(outcome.report.diagnostics, Severity::Warning, &Diagnostic::severity));
  if (!context.style.quiet) {
    outcome.text = fmt::format("{}: no errors{}\n", printable(outcome.report.model),
                               warnings == 0 ? "" : ", " + counted(warnings, "warning"));
  }
  return outcome;
}

Outcome replay_command(const Context& context, const Report& saved) {
  Outcome outcome{replay(context.file, saved)};
  outcome.text = replay_text(outcome.report, context.style);
  outcome.status = count_misfits(outcome.report) == 0 ? ExitStatus::Success : ExitStatus::Violated;
  return outcome;
}

}  // namespace doxa
