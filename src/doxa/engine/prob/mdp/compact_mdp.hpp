#pragma once

#include <span>
#include <vector>

#include "doxa/engine/prob/mdp/mdp.hpp"

namespace doxa::prob_engine {

/// A decision process in a third of the room of an Mdp. Most choices are free and have one outcome,
/// so only the others are recorded: each successor outside them is a choice of its own.
struct CompactMdp {
  /// A choice that has a cost or several outcomes.
  struct Bundle {
    std::uint32_t first = 0;  ///< Where its outcomes lie in `targets`.
    std::uint32_t end = 0;
    std::uint32_t distribution = sure_distribution;
  };
  struct Start {
    std::uint32_t target = 0;
    std::uint32_t bundle = 0;
  };

  std::size_t size() const { return starts.size() - 1; }
  std::span<const StateId> successors(StateId state) const {
    return {targets.data() + starts[state].target, targets.data() + starts[state + 1].target};
  }
  std::span<const Bundle> bundles_of(StateId state) const {
    return {bundles.data() + starts[state].bundle, bundles.data() + starts[state + 1].bundle};
  }

  /// Adds the states of `piece` after its own.
  void append(const CompactMdp& piece);
  /// The same process with every choice written out.
  Mdp written_out(const std::vector<Distribution>& distributions, Budget& budget) const;

  std::vector<Start> starts{Start{}};  ///< By state, and one that marks the end.
  std::vector<StateId> targets;
  std::vector<Bundle> bundles;
};

}  // namespace doxa::prob_engine
