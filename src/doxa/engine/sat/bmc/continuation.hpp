#pragma once

#include <optional>

#include "doxa/engine/sat/encoding/machine.hpp"

namespace doxa::sat_engine {

/// Shows that a state starts an infinite run, without putting a lasso into a SAT problem: that
/// would cost a copy of the whole model for each step, however little the property reads.
class Continuation {
 public:
  explicit Continuation(Machine& machine) : machine_(machine) {}

  /// False if it could not be shown, which does not say that every run stops.
  bool exists_from(const Snapshot& state);
  /// True if it was proved that every state, reachable or not, has a step.
  bool no_state_stops();

 private:
  Machine& machine_;
  std::optional<bool> no_state_stops_;
};

}  // namespace doxa::sat_engine
