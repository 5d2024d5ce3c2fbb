#pragma once

#include <optional>

#include "doxa/engine/explicit/labeller.hpp"

namespace doxa::explicit_engine {

/// Looks depth first for a cycle that refutes `formula`, among about `effort` states, and finds it
/// at depths that breadth-first search would never reach. Nothing found proves nothing.
std::optional<Evidence> dive_for_cycle(const Formula& formula, std::size_t effort,
                                       Workbench& workbench);

}  // namespace doxa::explicit_engine
