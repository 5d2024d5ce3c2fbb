#include "doxa/evidence/write_up.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/check/strategy.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/evidence/strategy/rules.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/logic/printer.hpp"

namespace doxa {
namespace {

/// Checks evidence, then tells it. Making a narrator can be costly, so it waits for the first.
class EvidenceWriter {
 public:
  EvidenceWriter(const Subject& subject, const WriteUpOptions& options, Budget& budget)
      : subject_(subject), options_(options), budget_(budget) {}

  Explanation tell(const Property& property, const Answers::Entry& entry) {
    const Evidence& evidence = *entry.answer.evidence;
    const auto require_fit = [&](const std::optional<std::string>& misfit) {
      if (misfit) {
        throw InternalError(
            fmt::format("the evidence of the engine {} for '{}' does not replay: {}", entry.engine,
                        property.name, *misfit));
      }
    };
    require_fit(EvidenceCheck(subject_, narrator().stepper())
                    .misfit_of(evidence, property.formula, entry.answer.verdict));
    Explanation told = builder().tell(evidence);
    const StrategyChecker checker(subject_, narrator(), options_.is_thorough, budget_);
    // The verdict is worth more than the check of its strategy.
    const auto require_win = [&](const auto&... arguments) {
      try {
        const auto [misfit, extent] = checker.check(arguments...);
        require_fit(misfit);
        told.strategy_check = extent;
      } catch (const std::bad_alloc&) {
        told.strategy_check = StrategyCheck::Partial;
      }
    };
    if (evidence.strategy) {
      told.table = table_of(*evidence.strategy, *subject_.model, narrator());
      require_win(*told.table, evidence.paths, property.formula, entry.answer.verdict);
      told.strategy = rules_of(*told.table);
    } else if (evidence.controller) {
      require_win(entry.answer, property.formula, options_.precision);
      const bool counts_steps =
          property.formula.op() == Op::Measure && property.formula.measure().steps;
      told.strategy = rules_of(*evidence.controller, counts_steps, narrator(), budget_);
      for (std::size_t i = 0; options_.keeps_controllers && i < evidence.controller->size(); ++i) {
        const ControllerNode& node = (*evidence.controller)[i];
        told.controller.push_back(
            {narrator().save(node.state.data()), node.choice, node.next, node.is_initial});
      }
    }
    return told;
  }

  Trace tell(const Remark& remark) {
    if (const auto misfit = EvidenceCheck(subject_, narrator().stepper()).misfit_of(*remark.path)) {
      throw InternalError(
          fmt::format("the run to \"{}\" does not replay: {}", remark.diagnostic.message, *misfit));
    }
    return builder().tell(*remark.path);
  }

 private:
  Narrator& narrator() {
    return narrator_ ? *narrator_ : *(narrator_ = subject_.model->space().narrator());
  }
  TraceBuilder builder() { return {subject_.model->space(), narrator(), options_.saves_states}; }

  const Subject& subject_;
  const WriteUpOptions& options_;
  Budget& budget_;
  std::unique_ptr<Narrator> narrator_;
};

void add_diagnostic(Report& report, const Diagnostic& diagnostic) {
  if (!contains(report.diagnostics, diagnostic)) {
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
    add_diagnostic(report, {Diag::Vacuous, Severity::Warning,
                            fmt::format("the verdict on {}{} is vacuous: {}", listed(names),
                                        in_brackets(run.label), explanation_of(cause)),
                            advice_on(cause)});
  }
}

void warn_of_idle_triggers(const Property& property, const Answer& answer, const RunResult& run,
                           Report& report) {
  for (const std::size_t trigger : answer.idle_triggers) {
    add_diagnostic(report, make_diagnostic(Diag::IdleTrigger, Severity::Warning, property.location,
                                           fmt::format("the trigger {} of '{}'{} is never reached",
                                                       to_string(property.triggers.at(trigger)),
                                                       property.name, in_brackets(run.label)),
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

RunResult& write_up(const Subject& subject, const Answers& answers, const WriteUpOptions& options,
                    Budget& budget, Report& report) {
  RunResult run{subject.model->label(), answers.census, answers.census_engine};
  run.unsurveyed = answers.unsurveyed;
  EvidenceWriter writer(subject, options, budget);
  for (std::size_t i = 0; i < answers.entries.size(); ++i) {
    const Answers::Entry& entry = answers.entries[i];
    PropertyResult& result = run.results.emplace_back(blank_result(subject.properties[i]));
    result.verdict = entry.verdict();
    result.confirmed_by = entry.confirmed_by;
    result.engine = entry.engine;
    result.reason = entry.answer.reason;
    result.vacuity = entry.answer.vacuity;
    result.quantity = entry.answer.quantity;
    if (entry.answer.evidence) {
      result.evidence = writer.tell(subject.properties[i], entry);
    }
    if (result.verdict == Verdict::Holds) {
      warn_of_idle_triggers(subject.properties[i], entry.answer, run, report);
    }
  }
  for (const Remark& remark : answers.remarks) {
    run.remarks.push_back({.diagnostic = remark.diagnostic, .kind = remark.kind});
    if (remark.path) {
      run.remarks.back().trace = writer.tell(remark);
    }
    add_diagnostic(report, remark.diagnostic);
  }
  for (const Finding& finding : answers.findings) {
    run.findings.push_back(
        {finding.kind, finding.subject, finding.text, finding.answers, place_of(finding.location)});
  }
  warn_of_vacuity(run, report);
  std::ranges::copy(answers.warnings, std::back_inserter(report.diagnostics));
  return report.runs.emplace_back(std::move(run));
}

}  // namespace doxa
