#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "doxa/engine/bdd/checking/game.hpp"
#include "doxa/engine/bdd/checking/product.hpp"
#include "doxa/logic/path_automaton.hpp"

namespace doxa::bdd_engine {

/// Finds the states of a region in which state formulas hold. The region may be partial.
class Labeller {
 public:
  Labeller(const Region& region, const std::vector<Formula>& fairness, PathAutomata& automata);
  /// Drops no state: where `fair` finds no fair run to start, every run is fair.
  Labeller(const Region& region, const Labeller& fair);

  const Region& region() const { return region_; }
  PathAutomata& automata() const { return automata_; }
  bool is_fair() const { return !fairness_[0].empty(); }

  /// Where the formula holds. The result means nothing outside `care`, a set of known states.
  Bdd label(const Formula& formula, Bound bound, const Bdd& care);
  /// The states of `care` in which the formula surely has this value.
  Bdd surely(const Formula& formula, bool value, const Bdd& care);
  /// Whether the formula holds in every initial state that exists.
  Verdict verdict(const Formula& formula);

  /// The states that count: with fairness, those that start a fair run; without, all.
  const Bdd& existing(Bound bound) const { return existing_[index_of(bound)]; }
  /// The states that start an infinite fair run.
  Bdd endless(Bound bound);
  /// The known states in which an atom of the formula cannot be evaluated.
  Bdd undefined_in(const Formula& formula);

  /// The runs that a temporal operator asks for, or denies.
  Product& product(const Formula& formula, Bound bound);
  /// What the opponents need against a CanForce.
  Game::Objective objective(const Formula& formula, Bound bound);

 private:
  template <typename Value>
  using ByFormula = std::array<std::unordered_map<Formula, Value, FormulaHash>, 2>;

  struct Label {
    Bdd care;
    Bdd states;
  };

  /// Where all is known, the two bounds are one.
  std::size_t index_of(Bound bound) const { return exact_ || bound == Bound::Sure ? 0 : 1; }
  Label compute(const Formula& formula, Bound bound, const Bdd& care);
  Bdd label_atom(AtomId atom, Bound bound);
  Bdd label_junction(const Formula& formula, Bound bound, const Bdd& care);
  Bdd may_doubt(const Formula& formula, Bound bound, const Bdd& care);
  bool some_start_has_run(const Formula& formula, Bound bound);

  const Region& region_;
  PathAutomata& automata_;
  bool exact_;
  std::array<std::vector<Bdd>, 2> fairness_;
  std::array<Bdd, 2> existing_;
  ByFormula<std::vector<Label>> labels_;
  ByFormula<std::unique_ptr<Product>> products_;
};

}  // namespace doxa::bdd_engine
