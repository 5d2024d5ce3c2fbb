#pragma once

#include <span>
#include <vector>

#include "doxa/engine/bdd/diagram/events.hpp"
#include "doxa/engine/bdd/machine/conjunction.hpp"

namespace doxa::bdd_engine {

/// The steps of a System: a union of local events, and of conjunctions where one would be large.
class Relation {
 public:
  /// Quantifies all inputs but the `kept` ones, which then behave as variables that no step
  /// changes. A move that the guard forbids may then have outcomes, if it has no effect on them.
  /// If `chosen` is not empty, it says which transitions count.
  explicit Relation(Symbols& symbols, std::span<const VariableId> kept = {},
                    const std::vector<bool>& chosen = {});

  /// The same steps with some of the kept inputs quantified too. Needs is_joined().
  Relation hiding(const Bdd& input_bits) const;
  /// Whether no conjunction is left.
  bool is_joined() const { return conjunctions_.empty(); }
  /// Whether steps start at several levels, so that saturation has something to gain.
  bool is_local() const;

  Bdd step(const Bdd& states, Direction direction) const;
  /// `states`, and all that steps lead to from them without leaving `bounds`, which includes them.
  Bdd closure(Bdd states, const Bdd& bounds, Direction direction) const;
  /// Promises that only steps from `states` matter from now on. That often makes a conjunction
  /// small enough for one diagram.
  void narrow_to(const Bdd& states);
  /// The pairs of a state of `states` and a successor, over `state_cube` and its partners.
  Bdd pairs_from(const Bdd& states, const Bdd& state_cube) const;

 private:
  explicit Relation(std::vector<Event> events) : events_(std::move(events)) {}

  EventSet events_;
  std::vector<Conjunction> conjunctions_;
};

/// The states of `care` where `condition` holds for some values of the `hidden` inputs, all
/// `inputs` being in range.
Bdd where_possible(Symbols& symbols, Expr condition, std::span<const VariableId> inputs,
                   std::span<const VariableId> hidden, const Bdd& care);

}  // namespace doxa::bdd_engine
