#pragma once

#include <vector>

#include "doxa/engine/bdd/diagram/bdd.hpp"
#include "doxa/engine/bdd/machine/structure.hpp"

namespace doxa::bdd_engine {

/// An order of the diagrams' variables.
struct Order {
  /// By VariableId, least significant bit first.
  std::vector<std::vector<Var>> bits;
  /// From the top, the sizes in bits of the runs that belong together.
  std::vector<int> blocks;
};

Order choose_order(const Structure& structure);
/// The same blocks in another sequence.
Order rearranged(const Order& order, std::span<const std::size_t> sequence);

}  // namespace doxa::bdd_engine
