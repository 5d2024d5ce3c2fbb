#pragma once

#include <functional>
#include <vector>

#include "doxa/engine/bdd/machine/conjunction.hpp"

namespace doxa::bdd_engine {

/// Some steps of a transition. The factors of their relation still read the inputs.
struct Part {
  std::vector<Factor> guard;    ///< From the transition's guard and the inputs' ranges.
  std::vector<Factor> effects;  ///< From its blocks and its scheduler.
  Bdd written;                  ///< The cube of the variables that they may change.
};

using PartSink = std::function<void(Part part)>;

/// Cuts a transition into parts that each change as little as possible: one for each value of its
/// scheduler, and within that one for each command if a single block is left to change anything.
void split_transition(Symbols& symbols, std::size_t transition, const PartSink& sink);

}  // namespace doxa::bdd_engine
