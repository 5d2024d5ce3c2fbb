#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa {

/// A generalised Büchi automaton with marks on its edges. It starts in state 0, and an edge reads
/// the present state of the run. It accepts a run on which it can take each mark infinitely often.
struct Automaton {
  using Marks = std::uint64_t;

  struct Literal {
    std::uint32_t proposition = 0;
    bool positive = true;
    auto operator<=>(const Literal&) const = default;
  };

  struct Edge {
    std::vector<Literal> guard;  ///< A conjunction.
    std::uint32_t target = 0;
    Marks marks = 0;
  };

  /// The maximal state subformulas of the translated formula, none of them a negation.
  std::vector<Formula> propositions;
  /// By source state. State 0 exists, and has no edge if the automaton accepts nothing.
  std::vector<std::vector<Edge>> edges;
  /// Every mark. More than 64 conditions are merged into fewer by counting through them.
  Marks all_marks = 0;
  /// The state, if any, from which every run is accepted: reaching it ends a good prefix.
  std::optional<std::uint32_t> accept_all;
};

/// The automaton for the runs that satisfy `path_formula`. Throws Stopped if the budget runs out.
Automaton translate(const Formula& path_formula, Budget& budget);

}  // namespace doxa
