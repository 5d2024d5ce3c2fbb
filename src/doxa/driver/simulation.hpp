#pragma once

#include "doxa/engine/simulate/tally.hpp"
#include "doxa/evidence/data/report.hpp"
#include "doxa/model/engine.hpp"
#include "doxa/model/narrator.hpp"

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
  /// `narrator` lasts until end_run().
  virtual void begin_run(const Subject& /*subject*/, Narrator& /*narrator*/,
                         std::uint64_t /*number*/) {}
  /// Returns whether to go on with further runs.
  virtual bool end_run(const simulate::RunRecord& /*record*/) { return true; }

  bool wants_whole_run() const override { return true; }
};

// Both add a run to the report. api/run.hpp says what they do.

/// Returns whether to go on with further models.
bool execute(const Subject& subject, const SimulationOptions& options, Budget& budget,
             RunObserver* observer, Report& report);
void estimate(const Subject& subject, const SimulationOptions& options, Budget& budget,
              Report& report);

}  // namespace doxa
