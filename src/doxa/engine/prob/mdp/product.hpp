#pragma once

#include "doxa/engine/prob/mdp/explored_mdp.hpp"
#include "doxa/engine/prob/mdp/monitor.hpp"

namespace doxa::prob_engine {

/// A process run side by side with a monitor, so that satisfying the formula is reaching a sink.
struct Product {
  struct Shape {
    /// For a game, the environment's outcomes stay in one choice, and runs that can no longer meet
    /// the formula go on. Otherwise each such outcome is a choice, and such runs are rejected.
    bool is_game = false;
    /// States also count the steps taken, and a run is rejected once it has taken this many.
    std::optional<std::uint64_t> steps;
  };

  /// What a state stands for.
  struct Pair {
    StateId state = no_state;
    Monitor::Stage stage = 0;
  };

  Product(const ExploredMdp& explored, Monitor& monitor, const Shape& shape, Budget& budget);

  Mdp mdp;
  std::vector<Pair> pairs;
  std::vector<StateId> starts;
  std::vector<StateId> layers;  ///< With counted steps: the first state after each number of them.
  std::optional<std::uint64_t> steps;
  bool has_open = false;  ///< Some run leaves what is known.
};

}  // namespace doxa::prob_engine
