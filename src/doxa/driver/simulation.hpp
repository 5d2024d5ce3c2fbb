#pragma once

#include "doxa/api/load.hpp"
#include "doxa/api/options.hpp"
#include "doxa/engine/simulate/tally.hpp"

namespace doxa {

struct SimulationOptions {
  std::uint64_t seed = 0;
  std::uint64_t step_limit = 1000;  ///< 0 for none.
  std::uint64_t runs = 1;
  unsigned threads = 1;
  double confidence = 0.95;
  ActivityListener on_activity;
};

/// Watches, and perhaps steers, the runs of execute().
class RunObserver : public simulate::Scheduler {
 public:
  /// `stepper` lasts until end_run().
  virtual void begin_run(const Subject& /*subject*/, Stepper& /*stepper*/,
                         std::uint64_t /*number*/) {}
  /// Returns whether to go on with further runs.
  virtual bool end_run(const simulate::RunRecord& /*record*/) { return true; }

  bool wants_whole_run() const override { return true; }
};

/// Runs each model of the file, one run after another, and monitors its properties. The observer
/// sees the runs as they happen. Without one they are kept in the report, with their evidence.
Report execute(const LoadedFile& file, const SimulationOptions& options, Budget& budget,
               RunObserver* observer = nullptr);

/// Statistical checking: how often each property is met in random runs of bounded length. The
/// result depends on the seed, but not on the number of threads.
Report estimate(const LoadedFile& file, const SimulationOptions& options, Budget& budget);

}  // namespace doxa
