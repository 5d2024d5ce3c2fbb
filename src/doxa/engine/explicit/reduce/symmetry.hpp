#pragma once

#include <vector>

#include "doxa/engine/explicit/reduce/reduction.hpp"

namespace doxa::explicit_engine {

/// The agents that are interchangeable in the model, and in each observed condition.
SymmetryClasses symmetry_classes(const Partitioned& partitioned, std::size_t agents,
                                 const Observed& observed);

/// The renaming that moves each of the first `count` members to the next, and the last to the
/// first.
Permutation rotation_of(std::span<const AgentId> members, std::size_t count, std::size_t agents);

/// The positions of the formulas that do not say of some agents what an earlier one says of their
/// peers.
std::vector<std::size_t> first_of_each_orbit(const Partitioned& partitioned, std::size_t agents,
                                             const std::vector<Formula>& formulas);

}  // namespace doxa::explicit_engine
