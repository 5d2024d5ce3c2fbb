#include "doxa/driver/follow_up.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "doxa/api/check.hpp"
#include "doxa/driver/portfolio.hpp"
#include "doxa/evidence/data/report.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {
namespace {

// A verdict can come at once from a model that no search ever finishes. So without --timeout, the
// search for faults gets a limit of its own.
constexpr double least_survey_seconds = 20;
constexpr double survey_patience = 4;

Scoreboard decide_apart(const Job& job, const std::vector<Property>& properties, Budget& budget,
                        bool keeps_engine) {
  CheckOptions options = job.options;
  // Processes that were told to work apart must go on doing so.
  if (!keeps_engine && !shares_work({.engines = options.engines})) {
    options.engine = "auto";
  }
  options.engine_options.bound.reset();
  options.engine_options.strategy = false;
  std::vector<std::size_t> all(properties.size());
  std::iota(all.begin(), all.end(), 0);
  Scoreboard board(all.size());
  run_engines({Job::Goal::Check, job.subject, properties, all, options, budget, board});
  return board;
}

bool names_exhaustive_engine(const CheckOptions& options) {
  return std::ranges::any_of(options.engines, [&](const Engine& engine) {
    return engine.name == options.engine && engine.explore != nullptr;
  });
}

bool has_seen_all_states(const Scoreboard& board) {
  return board.census() && is_finished(*board.census());
}

bool can_meet(const Model& model, Hazard::Kind kind) {
  if (model.system() == nullptr) {
    return !model.space().traits().is_faultless;
  }
  return std::ranges::any_of(model.system()->transitions, [&](const Transition& transition) {
    return std::ranges::any_of(transition.hazards, [&](const GuardedHazard& guarded) {
      return guarded.hazard.kind == kind;
    });
  });
}

bool could_still_pass(const Job& job) {
  const Allowances& allowed = job.options.engine_options.allowed;
  for (std::size_t i = 0; i < job.catalogue.size(); ++i) {
    const Answer& answer = job.board.entries()[i].answer;
    if (answer.verdict == Verdict::Unknown || (answer.vacuity && !allowed.vacuous) ||
        (answer.verdict == Verdict::Violated && job.catalogue[i].is_requirement)) {
      return false;
    }
  }
  return std::ranges::none_of(job.board.remarks(),
                              [&](const Remark& remark) { return allowed.bars(remark.kind); });
}

}  // namespace

void check_strict_readings(const Job& job) {
  const bool may_stop = !has_seen_all_states(job.board) || job.board.census()->deadlocks != "0";
  std::vector<Property> readings;
  std::vector<std::pair<std::size_t, Vacuity>> origins;
  for (std::size_t i = 0; i < job.catalogue.size(); ++i) {
    const Answer& answer = job.board.entries()[i].answer;
    for (const auto& [formula, cause] : job.catalogue[i].strict_readings) {
      if (answer.verdict == Verdict::Holds && !answer.vacuity &&
          (may_stop || cause.kind != Vacuity::Kind::SomeRunsStop)) {
        readings.push_back({.name = job.catalogue[i].name, .formula = formula});
        origins.emplace_back(i, cause);
      }
    }
  }
  if (readings.empty()) {
    return;
  }
  const Scoreboard board =
      decide_apart(job, readings, job.budget, names_exhaustive_engine(job.options));
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto& [property, cause] = origins[i];
    const Answer& strict = board.entries()[i].answer;
    if (const Answer& own = job.board.entries()[property].answer;
        own.vacuity || own.verdict != Verdict::Holds) {
      continue;
    }
    if (strict.verdict == Verdict::Violated || strict.vacuity) {
      job.board.mark_vacuous(property, strict.vacuity.value_or(cause));
    } else if (strict.verdict == Verdict::Unknown) {
      job.board.withdraw(property, "nothing violates it, but it may be vacuous: " + strict.reason);
    }
  }
}

std::string survey_hazards(const Job& job) {
  const Allowances& allowed = job.options.engine_options.allowed;
  const Model& model = *job.subject.model;
  const bool are_faults_excluded = std::ranges::any_of(
      job.board.entries(),
      [](const Scoreboard::Entry& entry) { return entry.answer.rules_out_faults; });
  const bool seeks_faults =
      !allowed.fault && !are_faults_excluded && can_meet(model, Hazard::Kind::Fault);
  const bool seeks_overflows =
      !allowed.overflow && model.system() != nullptr && can_meet(model, Hazard::Kind::Overflow);
  if ((!seeks_faults && !seeks_overflows) || has_seen_all_states(job.board) ||
      !could_still_pass(job)) {
    return {};
  }
  // No search gets past a cutoff, so a second one would only meet it again.
  const auto cutoff = std::ranges::find(job.board.remarks(), Hazard::Kind::Cutoff, &Remark::kind);
  if (cutoff != job.board.remarks().end()) {
    return "the search was cut off: " + cutoff->diagnostic.message;
  }
  Limits limits = job.budget.limits();
  const bool has_timeout = limits.seconds > 0;
  limits.seconds =
      std::ceil(std::max(least_survey_seconds, survey_patience * job.budget.elapsed_seconds()));
  Budget own(limits);
  const Property survey{
      .name = "no fault", .formula = unary(Op::AG, Formula::constant(true)), .is_survey = true};
  const Scoreboard board = decide_apart(job, {survey}, has_timeout ? job.budget : own, false);
  for (const Remark& remark : board.remarks()) {
    job.board.remark(remark);
  }
  return board.is_decided(0) ? "" : board.entries().front().answer.reason;
}

}  // namespace doxa
