#pragma once

#include <optional>
#include <vector>

#include "doxa/engine/bdd/checking/product.hpp"

namespace doxa::bdd_engine {

/// A run that a product accepts: a finite one that ends as it finishes, or a lasso.
struct Run {
  struct Step {
    Bdd state;
    std::uint32_t phase = 0;
    const Product::Arc* arc = nullptr;  ///< The one that reads the state.
  };

  std::vector<Step> steps;
  std::optional<std::size_t> loop;
};

/// An accepted run from one of `starts`, of which some must have one. A finite run is a shortest.
Run find_run(Product& product, const Bdd& starts);
/// The same from any initial state, for a product that is plain reachability.
Run find_plain_run(const Product& product);

}  // namespace doxa::bdd_engine
