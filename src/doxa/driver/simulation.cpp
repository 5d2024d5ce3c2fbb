#include "doxa/driver/simulation.hpp"

#include <fmt/core.h>

#include "doxa/base/words.hpp"
#include "doxa/driver/attempt.hpp"
#include "doxa/engine/simulate/interval.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/evidence/write_up.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa {
namespace {

using simulate::Tally;
using Fate = simulate::Observation::Outcome;

constexpr const char* simulator_name = "simulate";

simulate::Setup setup_for(const Subject& subject, const SimulationOptions& options,
                          Budget& budget) {
  return {subject.model->space(), subject.properties, subject.fairness,
          options.seed,           options.step_limit, budget};
}

/// Why a score leaves the verdict open, where that needs saying.
Reason caveat_of(const Tally::Score& score) {
  if (score.suspects > 0) {
    return {Reason::Kind::NeedsEndlessRun, counted(score.suspects, "run")};
  }
  const std::uint64_t lost = score.count(Fate::Lost);
  return lost > 0 ? Reason{Reason::Kind::LostRuns, counted(lost, "run")} : Reason();
}

std::string observed_of(const Tally::Score& score, std::uint64_t runs) {
  if (score.count(Fate::Unmonitored) == runs) {
    return "not monitored";
  }
  if (score.count(Fate::Met) == runs) {
    return "met";
  }
  if (score.count(Fate::NotMet) > 0) {
    return score.count(Fate::Met) > 0 ? "sometimes met" : "not met";
  }
  if (score.count(Fate::Lost) > 0) {
    return "undecided";
  }
  return score.count(Fate::NotMetSoFar) > 0 ? "not met yet" : "met so far";
}

/// With a walker, each refutation and remark comes with its run.
Scoreboard scoreboard_of(const Subject& subject, const Tally& tally, simulate::Walker* walker) {
  const auto path_to = [&](const simulate::Occurrence& occurrence) {
    return walker == nullptr ? std::nullopt : std::optional(walker->retrace(occurrence));
  };
  Scoreboard board(tally.scores.size());
  for (std::size_t i = 0; i < tally.scores.size(); ++i) {
    const Tally::Score& score = tally.scores[i];
    Answer answer{Verdict::Unknown, caveat_of(score)};
    if (score.refutation) {
      answer = {Verdict::Violated};
      if (const std::optional<Path> path = path_to(*score.refutation)) {
        answer.evidence = Evidence{{*path}, {.continuations = true}};
      }
    }
    board.answer(i, std::move(answer), simulator_name, 1);
  }
  for (const auto& [hazard, occurrence] : tally.hazards) {
    board.remark(hazard_remark(hazard, path_to(occurrence)));
  }
  if (tally.stop && subject.model->space().traits().warn_of_stops) {
    board.remark(deadlock_remark(path_to(*tally.stop)));
  }
  return board;
}

RunResult& write_up_tally(const Subject& subject, const Tally& tally, simulate::Walker* walker,
                          const SimulationOptions& options, Budget& budget, Report& report) {
  const StopReason limit = budget.poll();
  Scoreboard board = scoreboard_of(subject, tally, walker);
  if (tally.runs == 0 && limit == StopReason::None) {
    StepList starts(subject.model->space().width(), false, &budget);
    subject.model->space().stepper()->initial_states(starts);
    for (const Hazard& hazard : starts.hazards()) {
      board.remark(hazard_remark(hazard, std::nullopt));
    }
    if (starts.is_complete()) {
      board.remark({{Diag::Vacuous, Severity::Warning, "there is no initial state to run from",
                     "check that the initial conditions can be met together"}});
    }
  }
  RunResult& run = write_up(subject, board, {}, budget, report);
  for (std::size_t i = 0; i < run.results.size(); ++i) {
    run.results[i].observed = observed_of(tally.scores[i], tally.runs);
  }
  run.sampling = {options.seed,
                  tally.runs,
                  options.step_limit,
                  tally.steps,
                  subject.model->space().traits().scheduler,
                  Reason::limit(limit, budget)};
  report.seconds = budget.elapsed_seconds();
  return run;
}

/// Random choices are one way of choosing among many. So their share is neither the least nor the
/// greatest probability, and bounds each from one side, for which an open run may go either way.
void bound_extremum(const Measure& measure, const Tally::Score& score, double confidence,
                    Estimate& estimate) {
  if (measure.extremum == Measure::Extremum::Only) {
    return;
  }
  const bool is_least = measure.extremum == Measure::Extremum::Min;
  const std::uint64_t met =
      is_least ? estimate.runs - score.count(Fate::NotMet) : score.count(Fate::Met);
  const auto [lower, upper] = simulate::confidence_interval(met, estimate.runs, confidence);
  estimate.kind = is_least ? Estimate::Kind::Least : Estimate::Kind::Greatest;
  estimate.lower = is_least ? 0 : lower;
  estimate.upper = is_least ? upper : 1;
}

/// Keeps the runs for a report.
class Recorder : public RunObserver {
 public:
  std::vector<Trace> traces;

  void begin_run(const Subject& subject, Narrator& narrator, std::uint64_t /*number*/) override {
    builder_.emplace(subject.model->space(), narrator);
  }
  void arrived(const State& state, std::uint64_t position) override {
    if (position == 0) {
      traces.emplace_back();
    }
    traces.back().states.push_back(state);
    traces.back().steps.push_back(position == 0 ? builder_->start(state)
                                                : builder_->advance(state));
  }
  bool end_run(const simulate::RunRecord& record) override {
    if (record.ending == simulate::Ending::Stop) {
      traces.back().stops = true;
      traces.back().stuck = builder_->explain_stop();
    }
    return true;
  }

 private:
  std::optional<TraceBuilder> builder_;
};

std::function<void(const Tally&)> progress_relay(const SimulationOptions& options, Budget& budget) {
  if (!options.on_activity) {
    return {};
  }
  return [&, shown_at = 0.0](const Tally& tally) mutable {
    if (const double now = budget.elapsed_seconds(); now - shown_at >= seconds_between_progress) {
      shown_at = now;
      const std::string phase = fmt::format("run {} of {}", tally.runs, options.runs);
      options.on_activity({simulator_name, {phase, tally.steps}, resident_bytes()});
    }
  };
}

}  // namespace

bool execute(const Subject& subject, const SimulationOptions& options, Budget& budget,
             RunObserver* observer, Report& report) {
  const simulate::Setup setup = setup_for(subject, options, budget);
  simulate::Walker walker(setup);
  const std::unique_ptr<Narrator> narrator = subject.model->space().narrator();
  Recorder recorder;
  RunObserver& scheduler = observer == nullptr ? recorder : *observer;
  Tally tally(subject.properties.size());
  bool goes_on = true;
  for (std::uint64_t number = 0; number < options.runs && number == tally.runs && goes_on;
       ++number) {
    scheduler.begin_run(subject, *narrator, number);
    const simulate::RunRecord record = walker.walk(number, scheduler);
    tally.add(record);
    goes_on = scheduler.end_run(record) && budget.poll() == StopReason::None;
  }
  simulate::Walker* retracer = observer == nullptr ? &walker : nullptr;
  write_up_tally(subject, tally, retracer, options, budget, report).traces =
      std::move(recorder.traces);
  return goes_on;
}

void estimate(const Subject& subject, const SimulationOptions& options, Budget& budget,
              Report& report) {
  const simulate::Setup setup = setup_for(subject, options, budget);
  const Tally tally =
      sample_runs(setup, options.runs, options.threads, progress_relay(options, budget));
  simulate::Walker walker(setup);
  RunResult& run = write_up_tally(subject, tally, &walker, options, budget, report);
  for (std::size_t i = 0; i < run.results.size(); ++i) {
    const Tally::Score& score = tally.scores[i];
    if (score.count(Fate::Unmonitored) == tally.runs) {
      continue;
    }
    if (score.refutation && run.results[i].is_requirement) {
      run.results[i].reason = {Reason::Kind::RefutedByRun};
    }
    const std::uint64_t successes = score.count(Fate::Met) + score.count(Fate::MetSoFar);
    // A run that could not be followed might have gone either way.
    const std::uint64_t at_best = successes + score.count(Fate::Lost);
    run.results[i].estimate = {
        tally.runs, successes,
        simulate::confidence_interval(successes, tally.runs, options.confidence).lower,
        simulate::confidence_interval(at_best, tally.runs, options.confidence).upper,
        options.confidence};
    if (const Formula& formula = subject.properties[i].formula; formula.op() == Op::Measure) {
      bound_extremum(formula.measure(), score, options.confidence, *run.results[i].estimate);
    }
  }
}

}  // namespace doxa
