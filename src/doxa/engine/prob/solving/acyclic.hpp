#pragma once

#include "doxa/engine/prob/mdp/explored_mdp.hpp"
#include "doxa/engine/prob/mdp/monitor.hpp"
#include "doxa/engine/prob/solving/values.hpp"

namespace doxa::prob_engine {

struct Extremes {
  Interval least;
  Interval greatest;
};

/// The states, each after all of its successors. Empty if a state other than a stop is on a cycle.
std::vector<StateId> backward_order(const ExploredMdp& explored, Budget& budget);

/// The least and greatest probability that the monitor accepts a run from state 0 of a complete
/// MDP. Nothing if the monitor is too large for this method, or meets an undefined atom.
std::optional<Extremes> solve_acyclic(const ExploredMdp& explored, std::span<const StateId> order,
                                      Monitor& monitor, Budget& budget);

}  // namespace doxa::prob_engine
