#include "doxa/engine/simulate/tally.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace doxa::simulate {
namespace {

constexpr std::uint64_t most_runs_in_batch = 256;

void keep_shorter(std::optional<Occurrence>& kept, const std::optional<Occurrence>& other) {
  if (other && (!kept || std::pair(other->steps, other->run) < std::pair(kept->steps, kept->run))) {
    kept = other;
  }
}

void merge_hazards(std::vector<std::pair<Hazard, Occurrence>>& kept,
                   const std::vector<std::pair<Hazard, Occurrence>>& others) {
  const auto message_of = [](const auto& entry) -> const std::string& {
    return entry.first.message;
  };
  for (const auto& other : others) {
    const auto place = std::ranges::lower_bound(kept, other.first.message, {}, message_of);
    if (place == kept.end() || place->first.message != other.first.message) {
      kept.insert(place, other);
    } else if (std::pair(other.second.steps, other.second.run) <
               std::pair(place->second.steps, place->second.run)) {
      *place = other;
    }
  }
}

/// Hands out batches of runs, and adds up those that have no unfinished one before them.
class BatchQueue {
 public:
  BatchQueue(const Setup& setup, std::uint64_t runs, unsigned threads)
      : setup_(setup),
        runs_(runs),
        batch_size_(std::clamp<std::uint64_t>(runs / (64 * threads), 1, most_runs_in_batch)),
        total_(setup.properties.size()) {}

  void work(const std::function<void(const Tally&)>& on_progress) {
    try {
      Walker walker(setup_);
      while (!stopping_ && run_batch(walker)) {
        if (on_progress) {
          const std::lock_guard lock(mutex_);
          on_progress(total_);
        }
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      stopping_ = true;
    }
  }

  Tally result() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    return total_;
  }

 private:
  bool run_batch(Walker& walker) {
    const std::uint64_t first = next_run_.fetch_add(batch_size_);
    Tally batch(setup_.properties.size());
    Scheduler scheduler;
    for (std::uint64_t run = first; run < runs_ && run - first < batch_size_; ++run) {
      const RunRecord record = walker.walk(run, scheduler);
      if (record.ending == Ending::Quit || record.ending == Ending::NoStart ||
          setup_.budget.poll() != StopReason::None) {
        stopping_ = true;
        break;
      }
      batch.add(record);
    }
    if (batch.runs == 0) {
      return false;
    }
    const std::lock_guard lock(mutex_);
    waiting_.emplace(first, std::move(batch));
    while (!waiting_.empty() && waiting_.begin()->first == total_.runs) {
      total_.add(waiting_.begin()->second);
      waiting_.erase(waiting_.begin());
    }
    return true;
  }

  const Setup& setup_;
  std::uint64_t runs_;
  std::uint64_t batch_size_;
  std::atomic<std::uint64_t> next_run_{0};
  std::atomic<bool> stopping_{false};

  std::mutex mutex_;
  Tally total_;
  std::map<std::uint64_t, Tally> waiting_;  ///< By first run.
  std::exception_ptr failure_;
};

}  // namespace

std::uint64_t Tally::Score::count(Observation::Outcome outcome) const {
  return counts[static_cast<std::size_t>(outcome)];
}

void Tally::add(const RunRecord& record) {
  if (record.ending == Ending::NoStart) {
    return;
  }
  ++runs;
  steps += record.steps;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const Observation& observation = record.observations[i];
    ++scores[i].counts[static_cast<std::size_t>(observation.outcome)];
    scores[i].suspects += observation.is_suspect ? 1 : 0;
    keep_shorter(scores[i].refutation, observation.refutation);
  }
  merge_hazards(hazards, record.hazards);
  if (record.ending == Ending::Stop) {
    keep_shorter(stop, Occurrence{record.number, record.steps});
  }
}

void Tally::add(const Tally& other) {
  runs += other.runs;
  steps += other.steps;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (std::size_t outcome = 0; outcome < Observation::outcome_count; ++outcome) {
      scores[i].counts[outcome] += other.scores[i].counts[outcome];
    }
    scores[i].suspects += other.scores[i].suspects;
    keep_shorter(scores[i].refutation, other.scores[i].refutation);
  }
  merge_hazards(hazards, other.hazards);
  keep_shorter(stop, other.stop);
}

Tally sample_runs(const Setup& setup, std::uint64_t runs, unsigned threads,
                  const std::function<void(const Tally&)>& on_progress) {
  BatchQueue queue(setup, runs, threads);
  {
    std::vector<std::jthread> workers;
    for (unsigned i = 1; i < threads && i < runs; ++i) {
      try {
        workers.emplace_back([&] { queue.work({}); });
      } catch (const std::system_error&) {
        break;  // The runs get done by however many threads the system allows.
      }
    }
    queue.work(on_progress);
  }
  return queue.result();
}

}  // namespace doxa::simulate
