#include "doxa/driver/attempt.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/memory_errors.hpp"

namespace doxa {

std::vector<std::size_t> Job::open_properties() const {
  std::vector<std::size_t> open = properties;
  std::erase_if(open, [&](std::size_t property) { return board.is_decided(property); });
  return open;
}

bool Job::is_done() const {
  if (goal == Goal::Count) {
    return board.is_counted();
  }
  return std::ranges::all_of(properties,
                             [&](std::size_t property) { return board.is_decided(property); });
}

Attempt::Attempt(const Job& job, const Engine& engine, double authority)
    : job_(job),
      engine_(engine),
      authority_(authority),
      properties_(job.open_properties()),
      answered_(properties_.size()) {}

StopReason Attempt::call_engine(const EngineOptions& options, Budget& budget,
                                Observer& observer) const {
  Task task{*job_.subject.model, {}, job_.subject.fairness, options, budget, observer};
  task.fingerprint = job_.subject.fingerprint;
  if (job_.is_survey()) {
    task.fairness.clear();  // A fault on an unfair run is one too.
  }
  for (const std::size_t property : properties_) {
    task.properties.push_back(job_.catalogue[property]);
  }
  try {
    // Processes that work together must all begin, and agree among themselves when to stop.
    if (engine_.leave == nullptr) {
      budget.check();
    }
    (job_.goal == Job::Goal::Check ? engine_.check : engine_.explore)(task);
  } catch (const Stopped& stopped) {
    return stopped.reason();
  } catch (const std::exception& error) {
    if (!is_lack_of_memory(error)) {
      throw;
    }
    return StopReason::Memory;
  }
  return StopReason::None;
}

void Attempt::finish(StopReason reason, const Budget& budget) {
  const bool stopped = reason != StopReason::None;
  cut_short_ = cut_short_ || stopped;
  for (std::size_t i = 0; i < properties_.size(); ++i) {
    if (answered_[i] || job_.board.is_decided(properties_[i])) {
      continue;
    }
    if (!stopped) {
      throw InternalError(fmt::format("the engine {} left a property unanswered", engine_.name));
    }
    answer(i, {Verdict::Unknown, budget.explain(reason)});
  }
  if (job_.goal == Job::Goal::Count && !counted_) {
    if (!stopped) {
      throw InternalError(fmt::format("the engine {} gave no count", engine_.name));
    }
    census({false, budget.explain(reason)});
  }
}

void Attempt::run_here(const EngineOptions& options, Budget& budget) {
  finish(call_engine(options, budget, *this), budget);
}

void Attempt::note_reason(const std::string& reason) {
  for (const StopReason limit :
       {StopReason::Time, StopReason::States, StopReason::Memory, StopReason::Interrupt}) {
    cut_short_ = cut_short_ || reason.find(job_.budget.explain(limit)) != std::string::npos;
  }
}

void Attempt::answer(std::size_t property, Answer answer) {
  answered_.at(property) = true;
  if (answer.verdict == Verdict::Unknown) {
    note_reason(answer.reason);
  }
  job_.board.answer(properties_[property], std::move(answer), engine_.name, authority_);
}

void Attempt::remark(Remark remark) {
  met_fault_ = met_fault_ || remark.diagnostic.severity == Severity::Error;
  if (job_.is_survey() && job_.options.engine_options.allowed.bars(remark.kind)) {
    job_.board.answer(0, {Verdict::Holds}, engine_.name, authority_);
  }
  job_.board.remark(std::move(remark));
}

void Attempt::census(Census census) {
  counted_ = true;
  if (job_.goal == Job::Goal::Count) {
    note_reason(census.reason);
  }
  // A check needs no count, so an unfinished one is not worth a mention.
  if (is_finished(census) || job_.goal == Job::Goal::Count) {
    job_.board.census(std::move(census), engine_.name);
  }
}

void Attempt::finding(Finding finding) {
  job_.board.finding(std::move(finding));
}

void Attempt::progress(const Progress& progress) {
  const double now = job_.budget.elapsed_seconds();
  if (job_.options.on_activity && now - progress_shown_at_ >= seconds_between_progress) {
    progress_shown_at_ = now;
    job_.options.on_activity({engine_.name, progress, resident_bytes()});
  }
}

}  // namespace doxa
