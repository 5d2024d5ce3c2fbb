#pragma once

#include "doxa/base/random.hpp"
#include "soak/sample.hpp"

namespace doxa::soak {

/// A few BDI agents as source text, with no formulas yet.
struct FleetDraft {
  Sample sample;
  std::vector<std::string> agents;
  std::vector<std::string> copies;  ///< Those of the agents that run one program.
  /// Atoms that may vary in it. A `$` stands for any agent, and a `^` for another.
  std::vector<std::string> atoms;
};

FleetDraft draft_fleet(Random& random);

}  // namespace doxa::soak
