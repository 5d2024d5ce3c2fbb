#pragma once

#include <vector>

#include "doxa/engine/sat/bmc/goal.hpp"
#include "doxa/engine/sat/encoding/machine.hpp"

namespace doxa::sat_engine {

/// What one step of a symbolic path may do: any of the `shared` moves, one after another in this
/// order, and then at most one of the `lone` moves.
struct StepPlan {
  std::vector<const Move*> shared;
  std::vector<const Move*> lone;
};

struct Reductions {
  bool cone_of_influence = false;
  bool shared_steps = false;
};

/// A plan that loses no witness of `goal`, and admits none that is false. `needs_lassos` says
/// that Goal::Kind::Endless must be shown by a loop.
StepPlan plan_steps(Machine& machine, const Goal& goal, Reductions reductions, bool needs_lassos);

}  // namespace doxa::sat_engine
