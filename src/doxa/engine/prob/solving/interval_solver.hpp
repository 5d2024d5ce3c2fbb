#pragma once

#include "doxa/engine/prob/solving/equations.hpp"
#include "doxa/engine/prob/solving/values.hpp"

namespace doxa::prob_engine {

/// An interval around the value of every state of equations.mdp(). Rounding apart, none is wider
/// than `precision`.
std::vector<Interval> solve_within(const Equations& equations, double precision, Budget& budget);

}  // namespace doxa::prob_engine
