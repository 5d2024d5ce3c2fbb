#include "doxa/evidence/write_up.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/logic/printer.hpp"

namespace doxa {
namespace {

/// Replays and tells paths. Making a stepper can be costly, so it waits for the first of them.
class Witness {
 public:
  Witness(const Subject& subject, bool save_states)
      : subject_(subject), save_states_(save_states) {}

  Explanation tell(const Property& property, const Scoreboard::Entry& entry) {
    const Evidence& evidence = *entry.answer.evidence;
    if (const std::optional<std::string> misfit =
            EvidenceCheck(subject_, stepper())
                .misfit_of(evidence, property.formula, entry.answer.verdict)) {
      throw InternalError(fmt::format("the evidence of the engine {} for '{}' does not replay: {}",
                                      entry.engine, property.name, *misfit));
    }
    return TraceBuilder(subject_.model->space(), stepper(), save_states_).tell(evidence);
  }

  Trace tell(const Remark& remark) {
    if (const std::optional<std::string> misfit =
            EvidenceCheck(subject_, stepper()).misfit_of(*remark.path)) {
      throw InternalError(
          fmt::format("the run to \"{}\" does not replay: {}", remark.diagnostic.message, *misfit));
    }
    return TraceBuilder(subject_.model->space(), stepper(), save_states_).tell(*remark.path);
  }

 private:
  Stepper& stepper() {
    if (!stepper_) {
      stepper_ = subject_.model->space().stepper();
    }
    return *stepper_;
  }

  const Subject& subject_;
  bool save_states_;
  std::unique_ptr<Stepper> stepper_;
};

std::string label_in_brackets(const RunResult& run) {
  return run.label.empty() ? "" : fmt::format(" ({})", run.label);
}

void add_diagnostic(Report& report, const Diagnostic& diagnostic) {
  if (std::ranges::find(report.diagnostics, diagnostic) == report.diagnostics.end()) {
    report.diagnostics.push_back(diagnostic);
  }
}

/// One warning for each cause, naming the properties that it affects.
void warn_of_vacuity(const RunResult& run, Report& report) {
  std::map<Vacuity, std::vector<std::string>> names_by_cause;
  for (const PropertyResult& result : run.results) {
    // An impossible atom got its warning when it was read.
    if (result.vacuity && result.vacuity->kind != Vacuity::Kind::ImpossibleAtom) {
      names_by_cause[*result.vacuity].push_back(fmt::format("'{}'", result.name));
    }
  }
  for (const auto& [cause, names] : names_by_cause) {
    add_diagnostic(report, {Severity::Warning,
                            fmt::format("the verdict on {}{} is vacuous: {}", listed(names),
                                        label_in_brackets(run), explanation_of(cause)),
                            advice_on(cause)});
  }
}

void warn_of_idle_triggers(const Property& property, const Answer& answer, const RunResult& run,
                           Report& report) {
  for (const std::size_t trigger : answer.idle_triggers) {
    add_diagnostic(report, make_diagnostic(Severity::Warning, property.location,
                                           fmt::format("the trigger {} of '{}'{} is never reached",
                                                       to_string(property.triggers.at(trigger)),
                                                       property.name, label_in_brackets(run)),
                                           "so what should follow it was never put to the test"));
  }
}

}  // namespace

PropertyResult blank_result(const Property& property) {
  return {property.name,
          property.text.empty() ? to_string(property.formula) : property.text,
          property.question,
          property.is_requirement,
          place_of(property.location),
          property.scopes};
}

RunResult& write_up(const Subject& subject, const Scoreboard& board, Report& report,
                    bool save_states) {
  RunResult run{subject.model->label(), board.census(), board.census_engine()};
  Witness witness(subject, save_states);
  for (std::size_t i = 0; i < board.entries().size(); ++i) {
    const Scoreboard::Entry& entry = board.entries()[i];
    PropertyResult& result = run.results.emplace_back(blank_result(subject.properties[i]));
    result.verdict = entry.answer.vacuity ? Verdict::Vacuous : entry.answer.verdict;
    result.engine = entry.engine;
    result.reason = entry.answer.reason;
    result.vacuity = entry.answer.vacuity;
    result.quantity = entry.answer.quantity;
    if (entry.answer.evidence) {
      result.evidence = witness.tell(subject.properties[i], entry);
    }
    if (result.verdict == Verdict::Holds) {
      warn_of_idle_triggers(subject.properties[i], entry.answer, run, report);
    }
  }
  for (const Remark& remark : board.remarks()) {
    run.remarks.push_back({.diagnostic = remark.diagnostic, .kind = remark.kind});
    if (remark.path) {
      run.remarks.back().trace = witness.tell(remark);
    }
    add_diagnostic(report, remark.diagnostic);
  }
  for (const Finding& finding : board.findings()) {
    run.findings.push_back(
        {finding.kind, finding.subject, finding.text, finding.answers, place_of(finding.location)});
  }
  warn_of_vacuity(run, report);
  return report.runs.emplace_back(std::move(run));
}

}  // namespace doxa
