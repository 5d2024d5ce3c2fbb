#pragma once

#include <optional>

#include "doxa/model/system/expression.hpp"

namespace doxa::labs {

/// How a specification is to be run.
struct Options {
  bool round_robin = false;  ///< --fair.
  bool sync = false;
  std::optional<Value> steps;
  /// Runs go on beyond `steps`, for the sake of a property that has no bounded form.
  bool outlives_bound = false;
  /// `steps` is the length of a random run, where `finally` is read. It bounds no other claim.
  bool bounds_only_finally = false;
  /// From this many agents on, one transition with the agent as an input stands for a step of each,
  /// if that step touches every copy of a tuple. The system then grows with the square of their
  /// number, not with the cube.
  std::size_t many_agents = 25;

  /// Runs go on, so each claim with a bounded form must watch the bound itself.
  bool bounds_claims_alone() const { return outlives_bound && !bounds_only_finally; }
};

}  // namespace doxa::labs
