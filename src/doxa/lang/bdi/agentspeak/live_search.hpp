#pragma once

#include <optional>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// The solutions of the condition of a for loop, found one round at a time as Jason finds them, so
/// that the search sees what the body does to the beliefs. Unlike a Solver it is a term, which a
/// state can hold between rounds.
class LiveSearch : Forms {
 public:
  /// The search for `whole`, which shares the goal's variables, under each solution.
  static Term of(Terms& terms, Term whole, Term goal);
  /// The search after the belief at `index` has gone, leaving the literal `remains`. Without
  /// `keeps_predicate`, Jason makes a new list for a predicate that has lost its last belief.
  static Term without(const Forms& forms, const MentalState& state, Term search, std::size_t index,
                      Term remains, bool keeps_predicate);

  LiveSearch(Reasoner& reasoner, Term packed)
      : Forms(reasoner.terms), reasoner_(reasoner), choices_(parts(packed)) {}
  std::optional<Term> next();
  Term pack() const { return terms.tuple(choices_); }

 private:
  void expand(Term whole, Term goals);
  void try_belief(Term choice);
  void match(Term whole, Term goals, Term belief);
  void add_each(Term whole, Term goal, Term rest);

  Reasoner& reasoner_;
  std::vector<Term> choices_;  ///< The latest last.
};

}  // namespace doxa::bdi::agentspeak
