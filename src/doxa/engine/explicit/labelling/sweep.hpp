#pragma once

#include <optional>

#include "doxa/engine/explicit/labelling/product.hpp"

namespace doxa::explicit_engine {

/// The states from which the product has an accepted run, found on all threads. Gives up, with
/// nothing, once it has done a fixed multiple of the work of one pass over the graph.
std::optional<StateSet> sweep(const Product& product, ThreadTeam& team, Budget& budget);

}  // namespace doxa::explicit_engine
