#pragma once

#include <cstdint>
#include <vector>

#include "doxa/logic/ltl/terms.hpp"

namespace doxa::ltl {

using IdSet = std::vector<std::uint32_t>;  ///< Sorted, without repeats.

struct DraftEdge {
  std::uint32_t target = 0;
  IdSet guard;  ///< Literals.
  /// The conditions that this edge puts off. A run is accepted if it puts off none for ever.
  IdSet postponed;

  auto operator<=>(const DraftEdge&) const = default;
};

/// An automaton under construction, with any number of conditions: the edges of each state.
using Draft = std::vector<std::vector<DraftEdge>>;

Draft build_tableau(const Terms& terms, TermId start, Budget& budget);

/// Makes `draft` smaller and keeps its language.
void reduce(Draft& draft, Budget& budget);

/// Whether the state's only edge is a loop that accepts every run.
bool accepts_all(const Draft& draft, std::uint32_t state);

/// The strongly connected components that state 0 reaches, each after those that it reaches.
struct Components {
  static constexpr std::uint32_t unreached = UINT32_MAX;

  explicit Components(const Draft& draft);

  std::vector<std::uint32_t> of_state;
  std::vector<std::vector<std::uint32_t>> members;
};

}  // namespace doxa::ltl
