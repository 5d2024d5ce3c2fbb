#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"

namespace doxa::bdd_engine {

/// Looks for an order of the `blocks` (sizes in pairs, from the top) in which the diagrams `roots`
/// are much smaller. Spends about `effort` visits to nodes, on a copy. Returns the blocks' indices.
std::optional<std::vector<std::size_t>> better_order(std::span<const int> roots,
                                                     std::span<const int> blocks,
                                                     std::uint64_t effort, Budget& budget);

}  // namespace doxa::bdd_engine
