#pragma once

#include <cstdint>
#include <vector>

namespace doxa::java {

/// One decision on the way to an ending. The options of a free choice all weigh 0.
struct Decision {
  std::uint32_t option = 0;
  std::uint64_t weight = 0;
};

/// The choices of one call. Paths may meet again, and may loop, as in rejection sampling.
struct ChoiceGraph {
  struct Node {
    std::vector<std::uint32_t> next;  ///< None for an ending.
    std::vector<double> weights;      ///< None for a free choice.
  };
  struct Path {
    std::uint32_t ending = 0;
    std::vector<Decision> decisions;
  };

  std::vector<Node> nodes;  ///< The first is the root.

  /// Makes an ending of each node from which none can be reached, and lists them.
  std::vector<std::uint32_t> close_traps();
  /// A tree of decisions with the same endings and probabilities, in depth-first order. Call
  /// close_traps() first.
  std::vector<Path> paths() const;
};

/// Whole numbers in the proportions of these positive ones: exactly so where each share is a
/// fraction with a small denominator, and otherwise to within 2^-40 of the sum.
std::vector<std::uint64_t> whole_weights(const std::vector<double>& weights);

}  // namespace doxa::java
