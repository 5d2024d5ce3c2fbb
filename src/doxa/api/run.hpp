#pragma once

#include "doxa/api/load.hpp"
#include "doxa/driver/simulation.hpp"
// What a RunObserver tells and steers a run with.
#include "doxa/evidence/state_probe.hpp"
#include "doxa/evidence/trace_builder.hpp"

namespace doxa {

/// Runs each model of the file, one run after another, and monitors its properties. The observer
/// sees the runs as they happen. Without one they are kept in the report, with their evidence.
inline Report execute(const LoadedFile& file, const SimulationOptions& options, Budget& budget,
                      RunObserver* observer = nullptr) {
  Report report = file.begin_report("run");
  for (const Subject& subject : file.subjects()) {
    if (!execute(subject, options, budget, observer, report)) {
      break;
    }
  }
  return report;
}

/// Statistical checking: how often each property is met in random runs of bounded length. The
/// result depends on the seed, but not on the number of threads.
inline Report estimate(const LoadedFile& file, const SimulationOptions& options, Budget& budget) {
  Report report = file.begin_report("run");
  for (const Subject& subject : file.subjects()) {
    estimate(subject, options, budget, report);
  }
  return report;
}

}  // namespace doxa
