#pragma once

#include <unordered_map>

#include "doxa/logic/automaton.hpp"

namespace doxa {

/// Every temporal operator asks whether some run from a state is accepted by an automaton, or
/// denies that one is. This lets one search serve CTL, LTL and CTL*, and give all their evidence.
struct PathAutomaton : Automaton {
  /// The operator is true where there is no such run.
  bool denied = false;
  /// A run that reaches `accept_all` need not be able to go on for ever, as in CTL.
  bool prefix_suffices = false;
};

/// Translates each temporal operator once.
class PathAutomata {
 public:
  explicit PathAutomata(Budget& budget) : budget_(budget) {}
  const PathAutomaton& of(const Formula& formula);

 private:
  Budget& budget_;
  std::unordered_map<Formula, PathAutomaton, FormulaHash> known_;
};

}  // namespace doxa
