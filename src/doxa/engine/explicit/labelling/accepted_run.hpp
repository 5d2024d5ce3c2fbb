#pragma once

#include <optional>
#include <span>
#include <vector>

#include "doxa/engine/explicit/labelling/product.hpp"

namespace doxa::explicit_engine {

/// A run of a graph that an automaton accepts.
struct AcceptedRun {
  /// A literal that the automaton relied on.
  struct Reliance {
    std::size_t position = 0;
    Automaton::Literal literal;
  };

  std::vector<StateId> states;
  std::optional<std::size_t> loop;
  std::vector<Reliance> reliances;
};

/// A shortest run from one of `starts` that is accepted at its last state; failing that, a lasso
/// into the nearest accepting component. There must be one or the other.
AcceptedRun find_accepted_run(const Product& product, std::span<const StateId> starts,
                              Budget& budget);

}  // namespace doxa::explicit_engine
