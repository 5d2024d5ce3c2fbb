#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "doxa/engine/sat/encoding/machine.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// The work on one property, done in short slices.
class Job {
 public:
  virtual ~Job() = default;

  /// Does one slice, and gives the answer if it was the last.
  virtual std::optional<Answer> advance() = 0;
  /// Such as "bound 12".
  virtual std::string phase() const = 0;
  /// What is known so far, as the start of a sentence. May be empty.
  virtual std::string achieved() const = 0;
};

/// Work that belongs to no property, and only informs.
class SideJob {
 public:
  virtual ~SideJob() = default;

  virtual void advance() = 0;
  virtual bool is_done() const = 0;
  /// It has not yet come as far as the jobs have.
  virtual bool is_behind() const = 0;
};

/// Makes the job for a property, or throws OutsideFragment.
using JobMaker = std::function<std::unique_ptr<Job>(const Property&)>;

/// Answers all the task's properties. The next slice always goes to the job that has had the least
/// time, so one that never ends cannot starve the others.
void run_jobs(const Task& task, Machine& machine, const std::string& engine,
              const JobMaker& make_job, SideJob* side_job = nullptr);

/// The task's System. If it has none, every property is answered Unknown and the result is null.
const System* system_or_decline(const Task& task, const std::string& engine);

inline Answer unknown_because(Reason::Kind kind, std::string value = {}) {
  return {.reason = {kind, std::move(value)}};
}

}  // namespace doxa::sat_engine
