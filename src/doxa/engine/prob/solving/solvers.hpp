#pragma once

#include "doxa/engine/prob/solving/equations.hpp"
#include "doxa/engine/prob/solving/values.hpp"

namespace doxa::prob_engine {

/// The value of every state of equations.mdp().
std::vector<Exact> solve_exactly(const Equations& equations, Budget& budget);

/// The values of `unknowns`, the states of one component that are not pinned, given those of the
/// other states that they can step to.
std::vector<Exact> solve_component_exactly(const Equations& equations,
                                           std::span<const StateId> unknowns,
                                           const std::function<Exact(StateId)>& known,
                                           Budget& budget);

/// An interval around the value of every state of equations.mdp(). Rounding apart, none is wider
/// than `precision`.
std::vector<Interval> solve_within(const Equations& equations, double precision, Budget& budget);

}  // namespace doxa::prob_engine
