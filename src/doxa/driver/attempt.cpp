#include "doxa/driver/attempt.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/memory_errors.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/evidence/check/invariant.hpp"

namespace doxa {

Job Job::about(const Subject& other, std::span<const Property> others, Budget& own_budget,
               Scoreboard& own_board) const {
  const std::vector<std::size_t> all = indices_below<std::size_t>(others.size());
  return {Goal::Check, other, others, all, options, on_activity, own_budget, own_board};
}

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

Reason Attempt::call_engine(Observer& observer) const {
  const Subject& subject = job_.subject;
  Task task{*subject.model, {},       subject.fairness,    job_.options,
            job_.budget,    observer, subject.fingerprint, is_proof};
  if (job_.is_survey()) {
    task.fairness.clear();  // A fault on an unfair run is one too.
  }
  for (const std::size_t property : properties_) {
    task.properties.push_back(job_.catalogue[property]);
  }
  try {
    // Processes that work together must all begin, and agree among themselves when to stop.
    if (engine_.leave == nullptr) {
      job_.budget.check();
    }
    (job_.goal == Job::Goal::Check ? engine_.check : engine_.explore)(task);
  } catch (const Stopped& stopped) {
    return Reason::limit(stopped.reason(), job_.budget);
  } catch (const std::exception& error) {
    if (!is_lack_of_memory(error)) {
      throw;
    }
    return Reason::limit(StopReason::Memory, job_.budget);
  }
  return {};
}

void Attempt::finish(const Reason& limit) {
  cut_short_ = cut_short_ || limit;
  for (std::size_t i = 0; i < properties_.size(); ++i) {
    if (answered_[i] || job_.board.is_decided(properties_[i])) {
      continue;
    }
    if (!limit) {
      throw InternalError(fmt::format("the engine {} left a property unanswered", engine_.name));
    }
    answer(i, {Verdict::Unknown, limit});
  }
  if (job_.goal == Job::Goal::Count && !counted_) {
    if (!limit) {
      throw InternalError(fmt::format("the engine {} gave no count", engine_.name));
    }
    census({false, limit});
  }
}

void Attempt::run_here() {
  finish(call_engine(*this));
}

void Attempt::answer(std::size_t property, Answer answer) {
  answered_.at(property) = true;
  cut_short_ = cut_short_ || (answer.verdict == Verdict::Unknown && answer.reason.is_limit());
  job_.board.answer(properties_[property], std::move(answer), engine_.name, authority_);
}

void Attempt::remark(Remark remark) {
  met_fault_ = met_fault_ || remark.kind == Hazard::Kind::Fault;
  if (job_.is_survey() && job_.options.allowed.bars(remark.kind)) {
    job_.board.answer(0, {Verdict::Holds}, engine_.name, authority_);
  }
  job_.board.remark(std::move(remark));
}

void Attempt::census(Census census) {
  counted_ = true;
  cut_short_ = cut_short_ || (job_.goal == Job::Goal::Count && census.reason.is_limit());
  // A check needs no count, so an unfinished one is not worth a mention.
  if (census.is_finished() || job_.goal == Job::Goal::Count) {
    job_.board.count(std::move(census), engine_.name);
  }
}

void Attempt::finding(Finding finding) {
  job_.board.finding(std::move(finding));
}

void Attempt::progress(const Progress& progress) {
  const double now = job_.budget.elapsed_seconds();
  if (job_.on_activity && now - progress_shown_at_ >= seconds_between_progress) {
    progress_shown_at_ = now;
    job_.on_activity({engine_.name, progress, resident_bytes()});
  }
}

}  // namespace doxa
