#pragma once

#include <vector>

#include "doxa/engine/explicit/search/graph.hpp"

namespace doxa::explicit_engine {

/// Some cycles among the states `within`, at least one if there is any, and at most `most`. Each is
/// given by its last few states. A stop that repeats is no cycle.
std::vector<std::vector<StateId>> find_cycles(const Graph& graph, const StateSet& within,
                                              std::size_t most, Budget& budget);

}  // namespace doxa::explicit_engine
