#pragma once

#include <optional>
#include <vector>

#include "doxa/engine/explicit/reduce/reduced_space.hpp"
#include "doxa/model/evidence.hpp"

namespace doxa::explicit_engine {

/// Linked paths of a reduced space as runs of the model, with every step and the agents' own names.
/// Nothing if the model has no such runs, or if a loop would have to go round too often to close.
std::optional<std::vector<Path>> lift(const std::vector<Path>& paths, const ReducedSpace& space);

}  // namespace doxa::explicit_engine
