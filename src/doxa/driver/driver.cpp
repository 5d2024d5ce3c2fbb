#include "doxa/driver/driver.hpp"

#include <algorithm>
#include <cmath>

#include "doxa/driver/cross_check.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {
namespace {

// A verdict can come at once from a model that no search ever finishes. So without --timeout, the
// search for faults gets a limit of its own.
constexpr double least_survey_seconds = 20;
constexpr double survey_patience = 4;

/// Whichever engine gave the verdicts, any may serve here. But processes that were told to work
/// apart must go on doing so.
Scoreboard decide_apart(const Job& job, const Portfolio& portfolio,
                        const std::vector<Property>& properties, Budget& budget,
                        bool keeps_engine) {
  Scoreboard board(properties.size());
  Job apart = job.about(job.subject, properties, budget, board);
  apart.options.bound.reset();
  apart.options.strategy = false;
  (keeps_engine || portfolio.sharing_engine() != nullptr ? portfolio : portfolio.naming("auto"))
      .run(apart);
  return board;
}

bool has_seen_all_states(const Scoreboard& board) {
  return board.census && board.census->is_finished();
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
  const Allowances& allowed = job.options.allowed;
  for (std::size_t i = 0; i < job.catalogue.size(); ++i) {
    const Answer& answer = job.board.entries[i].answer;
    if (answer.verdict == Verdict::Unknown || (answer.vacuity && !allowed.vacuous) ||
        (answer.verdict == Verdict::Violated && job.catalogue[i].is_requirement)) {
      return false;
    }
  }
  return std::ranges::none_of(job.board.remarks,
                              [&](const Remark& remark) { return allowed.bars(remark.kind); });
}

/// Marks each property as vacuous that holds while one of its strict readings does not.
void check_strict_readings(const Job& job, const Portfolio& portfolio) {
  const bool may_stop = !has_seen_all_states(job.board) || job.board.census->deadlocks != "0";
  std::vector<Property> readings;
  std::vector<std::pair<std::size_t, Vacuity>> origins;
  for (std::size_t i = 0; i < job.catalogue.size(); ++i) {
    const Answer& answer = job.board.entries[i].answer;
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
  const bool is_exhaustive =
      portfolio.chosen() != nullptr && portfolio.chosen()->explore != nullptr;
  const Scoreboard board = decide_apart(job, portfolio, readings, job.budget, is_exhaustive);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto& [property, cause] = origins[i];
    const Answer& strict = board.entries[i].answer;
    Answer& own = job.board.entries[property].answer;
    if (own.vacuity || own.verdict != Verdict::Holds) {
      continue;
    }
    if (strict.verdict == Verdict::Violated || strict.vacuity) {
      own.vacuity = strict.vacuity.value_or(cause);
    } else if (strict.verdict == Verdict::Unknown) {
      own = {.reason = {Reason::Kind::MayBeVacuous, {}, {strict.reason}}};
    }
  }
}

/// If all else lets the check pass, seeks the faults and overflows that the engines may have left
/// unseen, and adds them to the board. Returns why some may still be unseen.
Reason survey_hazards(const Job& job, const Portfolio& portfolio) {
  const Allowances& allowed = job.options.allowed;
  const Model& model = *job.subject.model;
  const bool are_faults_excluded = std::ranges::any_of(
      job.board.entries, [](const Answers::Entry& entry) { return entry.answer.rules_out_faults; });
  const bool seeks_faults =
      !allowed.fault && !are_faults_excluded && can_meet(model, Hazard::Kind::Fault);
  const bool seeks_overflows =
      !allowed.overflow && model.system() != nullptr && can_meet(model, Hazard::Kind::Overflow);
  if ((!seeks_faults && !seeks_overflows) || has_seen_all_states(job.board) ||
      !could_still_pass(job)) {
    return {};
  }
  // No search gets past a cutoff, so a second one would only meet it again.
  const auto cutoff = std::ranges::find(job.board.remarks, Hazard::Kind::Cutoff, &Remark::kind);
  if (cutoff != job.board.remarks.end()) {
    return {Reason::Kind::Cutoff, cutoff->diagnostic.subject};
  }
  Limits limits = job.budget.limits();
  const bool has_timeout = limits.seconds > 0;
  limits.seconds =
      std::ceil(std::max(least_survey_seconds, survey_patience * job.budget.elapsed_seconds()));
  Budget own(limits);
  const Property survey{
      .name = "no fault", .formula = unary(Op::AG, Formula::constant(true)), .is_survey = true};
  const Scoreboard board =
      decide_apart(job, portfolio, {survey}, has_timeout ? job.budget : own, false);
  for (const Remark& remark : board.remarks) {
    job.board.remark(remark);
  }
  return board.is_decided(0) ? Reason() : board.entries.front().answer.reason;
}

}  // namespace

Answers decide(const Subject& subject, const DriverSettings& settings, Budget& budget) {
  Scoreboard board(subject.properties.size());
  const Job counting{Job::Goal::Count,     subject, {},   {}, settings.options,
                     settings.on_activity, budget,  board};
  const Job job = counting.about(subject, subject.properties, budget, board);
  settings.portfolio.run(job);
  check_strict_readings(job, settings.portfolio);
  if (settings.counts_states && !board.is_counted()) {
    settings.portfolio.naming("auto").run(counting);
  }
  board.unsurveyed = survey_hazards(job, settings.portfolio);
  if (settings.cross_checks) {
    cross_check(job, settings.portfolio);
  }
  return board;
}

Answers count_states(const Subject& subject, const DriverSettings& settings, Budget& budget) {
  Scoreboard board(0);
  settings.portfolio.run(
      {Job::Goal::Count, subject, {}, {}, settings.options, settings.on_activity, budget, board});
  return board;
}

}  // namespace doxa
