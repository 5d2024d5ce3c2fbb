#pragma once

#include <functional>
#include <vector>

#include "doxa/engine/bdd/machine/conjunction.hpp"

namespace doxa::bdd_engine {

/// Takes some steps of a transition: the factors of their relation, which still read the inputs,
/// and the cube of the variables that they may change.
using PartSink = std::function<void(std::vector<Factor> factors, const Bdd& written)>;

/// Cuts a transition into parts that each change as little as possible: one for each value of its
/// scheduler, and within that one for each command if a single block is left to change anything.
void split_transition(Symbols& symbols, std::size_t transition, const PartSink& sink);

}  // namespace doxa::bdd_engine
