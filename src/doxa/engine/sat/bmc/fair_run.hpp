#pragma once

#include "doxa/engine/sat/bmc/search.hpp"
#include "doxa/engine/sat/jobs.hpp"

namespace doxa::sat_engine {

/// The search for one fair run, which the properties of a task share. Without one, whatever holds
/// is vacuous.
class FairRun {
 public:
  FairRun(const Task& task, Machine& machine, Continuation& continuation)
      : task_(task), machine_(machine), continuation_(continuation) {}

  /// Does a slice. Found at once if the task has no fairness.
  Status advance();
  /// After Exhausted.
  const Reason& obstacle() const { return obstacle_; }

 private:
  const Task& task_;
  Machine& machine_;
  Continuation& continuation_;
  std::unique_ptr<Search> search_;
  Status status_ = task_.fairness.empty() ? Status::Found : Status::Open;
  Reason obstacle_;
};

/// The same job, except that it says Holds only once a fair run is known.
std::unique_ptr<Job> with_fair_run(std::unique_ptr<Job> job, FairRun& fair_run);

}  // namespace doxa::sat_engine
