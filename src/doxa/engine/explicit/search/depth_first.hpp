#pragma once

#include <optional>

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// Looks depth first for a cycle that refutes `formula`, among about `effort` states, and finds it
/// at depths that breadth-first search would never reach. Nothing found proves nothing.
std::optional<Evidence> find_cycle_depth_first(const Formula& formula, std::size_t effort,
                                               LabellingContext& context);

}  // namespace doxa::explicit_engine
