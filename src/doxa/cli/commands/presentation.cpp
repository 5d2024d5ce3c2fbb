#include "doxa/cli/commands/presentation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/report/json.hpp"
#include "doxa/report/junit.hpp"
#include "doxa/report/text.hpp"

namespace doxa {
namespace {

std::string lint_summary(const Report& report, const TextStyle& style) {
  if (style.quiet || report.is_abandoned) {
    return {};
  }
  const auto warnings = static_cast<std::uint64_t>(
      std::ranges::count(report.diagnostics, Severity::Warning, &Diagnostic::severity));
  return fmt::format("{}: no errors{}\n", printable(report.model),
                     warnings == 0 ? "" : ", " + counted(warnings, "warning"));
}

bool has_unknown_result(const RunResult& run) {
  return contains(run.results, Verdict::Unknown, &PropertyResult::verdict);
}

ExitStatus status_of_check(const Report& report, const Invocation& invocation) {
  // MCMAS exits with 0 whatever its verdicts are.
  if (invocation.format == "mcmas") {
    return std::ranges::any_of(report.runs, has_unknown_result) ? ExitStatus::Unknown
                                                                : ExitStatus::Success;
  }
  const Verdict verdict = overall_verdict(report);
  if (verdict == Verdict::Holds) {
    return ExitStatus::Success;
  }
  return verdict == Verdict::Violated ? ExitStatus::Violated : ExitStatus::Unknown;
}

/// A run proves nothing, so what it leaves open is no failure.
ExitStatus status_of_run(const Report& report) {
  if (overall_verdict(report) == Verdict::Violated) {
    return ExitStatus::Violated;
  }
  const auto went_wrong = [&](const RunResult& run) {
    return !obstacles_of(run, report.allowed).empty() ||
           (run.sampling && run.sampling->runs == 0 && !run.sampling->reason &&
            !report.allowed.vacuous);
  };
  return std::ranges::any_of(report.runs, went_wrong) ? ExitStatus::Unknown : ExitStatus::Success;
}

}  // namespace

std::string present(const Report& report, const Invocation& invocation, const TextStyle& style) {
  if (invocation.format == "json") {
    return to_json(report);
  }
  if (invocation.format == "junit") {
    return junit_xml(report);
  }
  if (report.is_abandoned && report.runs.empty()) {
    return {};
  }
  switch (*invocation.command) {
    case Command::Check:
    case Command::Run:
      return invocation.format == "mcmas" ? mcmas_text(report) : verdicts_text(report, style);
    case Command::Explore:
      return census_text(report, style);
    case Command::Lint:
      return lint_summary(report, style);
    case Command::Replay:
      return replay_text(report, style);
    default:
      return {};
  }
}

ExitStatus status_of(const Report& report, const Invocation& invocation) {
  const auto is_counted = [](const RunResult& run) { return run.census->is_finished(); };
  if (report.is_abandoned) {
    return ExitStatus::BadInput;
  }
  switch (*invocation.command) {
    case Command::Check:
      return status_of_check(report, invocation);
    case Command::Run:
      return status_of_run(report);
    case Command::Explore:
    case Command::Export:
      return std::ranges::all_of(report.runs, is_counted) ? ExitStatus::Success
                                                          : ExitStatus::Unknown;
    case Command::Replay:
      return count_misfits(report) == 0 ? ExitStatus::Success : ExitStatus::Violated;
    default:
      return ExitStatus::Success;
  }
}

}  // namespace doxa
