#pragma once

#include "doxa/evidence/data/details.hpp"
#include "doxa/evidence/data/report.hpp"
#include "doxa/evidence/state_probe.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// Gathers the details of a command's runs, and shares out among them what that may cost.
class DetailGatherer {
 public:
  /// The subject must have no stepper. `seconds` is how long the command has taken so far.
  RunDetails gather(const RunResult& run, const Subject& subject, double seconds);

 private:
  StateProbe::End probe(const StateSpace& space, std::size_t most_states);
  void add_plans(const RunResult& run, const StateSpace& space, RunDetails& details);
  std::string obstacle_to_drawing(const RunResult& run, const StateSpace& space);

  double allowance_ = 0;
  double spent_ = 0;
  std::size_t graphs_ = 0;
};

}  // namespace doxa
