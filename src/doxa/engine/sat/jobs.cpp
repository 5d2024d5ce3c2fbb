#include "doxa/engine/sat/jobs.hpp"

#include <algorithm>

#include "doxa/engine/sat/bmc/goal.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa::sat_engine {
namespace {

struct OpenJob {
  std::size_t property = 0;
  std::unique_ptr<Job> job;
  double seconds = 0;
};

std::vector<OpenJob> open_jobs(const Task& task, Machine& machine, const std::string& engine,
                               const JobMaker& make_job) {
  SatSolver solver(machine.circuit(), &task.budget);
  solver.require(machine.initial());
  const bool can_start = solver.solve();
  std::vector<OpenJob> jobs;
  for (std::size_t i = 0; i < task.properties.size(); ++i) {
    try {
      std::unique_ptr<Job> job = make_job(task.properties[i]);
      if (can_start) {
        jobs.push_back({i, std::move(job)});
      } else {
        task.observer.answer(i, {Verdict::Holds, {}, Vacuity{Vacuity::Kind::NoInitialState}});
      }
    } catch (const OutsideFragment& outside) {
      task.observer.answer(
          i, unknown_because(Reason::Kind::Unsupported, "the formula is outside the fragment of " +
                                                            engine + ": " + outside.what()));
    }
  }
  return jobs;
}

/// The process may be ended soon after the last answer, so the side job gets a moment before it.
void catch_up(SideJob& side_job, Budget& budget, double seconds) {
  const double deadline = budget.elapsed_seconds() + seconds;
  try {
    while (!side_job.is_done() && side_job.is_behind() && budget.elapsed_seconds() < deadline) {
      side_job.advance();
    }
  } catch (const Stopped&) {
    return;  // The answer stands whatever the side job would have found.
  }
}

void take_turns(const Task& task, std::vector<OpenJob>& jobs, SideJob* side_job) {
  constexpr double side_job_share = 0.25;
  constexpr double least_catch_up_seconds = 0.5;
  double side_job_seconds = 0;
  while (!jobs.empty()) {
    const auto next = std::ranges::min_element(jobs, {}, &OpenJob::seconds);
    const double started = task.budget.elapsed_seconds();
    if (side_job != nullptr && !side_job->is_done() && side_job->is_behind() &&
        side_job_seconds < side_job_share * next->seconds) {
      side_job->advance();
      side_job_seconds += task.budget.elapsed_seconds() - started;
      continue;
    }
    task.observer.progress({next->job->phase()});
    std::optional<Answer> answer = task.observer.is_settled(next->property)
                                       ? unknown_because(Reason::Kind::Decided)
                                       : next->job->advance();
    next->seconds += task.budget.elapsed_seconds() - started;
    if (!answer) {
      continue;
    }
    if (side_job != nullptr && jobs.size() == 1) {
      catch_up(*side_job, task.budget, least_catch_up_seconds + side_job_share * next->seconds);
    }
    task.observer.answer(next->property, std::move(*answer));
    jobs.erase(next);
  }
}

}  // namespace

void run_jobs(const Task& task, Machine& machine, const std::string& engine,
              const JobMaker& make_job, SideJob* side_job) {
  std::vector<OpenJob> jobs = open_jobs(task, machine, engine, make_job);
  try {
    take_turns(task, jobs, side_job);
  } catch (const Stopped& stopped) {
    const Reason limit = Reason::limit(stopped.reason(), task.budget);
    for (const OpenJob& open : jobs) {
      const Reason part_way{Reason::Kind::PartWay, open.job->achieved(), {limit}};
      task.observer.answer(open.property, {.reason = part_way.value.empty() ? limit : part_way});
    }
  }
}

const System* system_or_decline(const Task& task, const std::string& engine) {
  const System* system = task.model.system();
  for (std::size_t i = 0; system == nullptr && i < task.properties.size(); ++i) {
    task.observer.answer(
        i, unknown_because(Reason::Kind::Unsupported,
                           engine + " needs a symbolic form of the model, and this one has none"));
  }
  return system;
}

}  // namespace doxa::sat_engine
