#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"

namespace doxa::bdi::agentspeak {

/// The names of the beliefs whose sources the clauses count, as `done[source(_)]`, and use in no
/// other way.
std::unordered_set<Term> counted_beliefs(const Forms& forms, const std::vector<Term>& clauses);

/// Drops the beliefs that an agent will not read again. For programs whose code is all in their
/// text, that spell out each query, and that get no messages but `tell` and `achieve`.
class UnreadBeliefs : private Forms {
 public:
  /// `is_called` tells the goals whose plans start only by the agent's own deeds.
  UnreadBeliefs(const Forms& forms, const std::vector<Term>& clauses,
                const std::function<bool(Term name)>& is_called);

  /// Whether each .wait is for a time, or for a condition on the beliefs alone.
  static bool can_serve(const Forms& forms, const std::vector<Term>& clauses);
  /// Tells whether there was any. `watched` are the patterns that formulas ask for.
  bool forget(MentalState& state, const std::vector<Term>& watched) const;

 private:
  class Walk;

  void read_body(Term clause);
  /// Its arguments, with known::none for each that is no number.
  std::vector<Term> numbers_in(Term term) const;
  /// The patterns of the beliefs that some code may read, given the numbers among its values.
  const std::vector<Term>& reads_of(Term code, Term values) const;
  std::vector<const std::vector<Term>*> reads_ahead(const MentalState& state) const;

  std::unordered_map<Term, std::vector<Term>> plans_;  ///< For goals, by their name.
  std::unordered_map<Term, std::vector<Term>> rules_;  ///< Likewise.
  /// Deeds that abolish a whole predicate, and those that gather beliefs only to print them.
  std::unordered_set<Term> clearing_deeds_;
  std::unordered_set<Term> unheeded_deeds_;
  std::unordered_set<Term> triggers_;  ///< The names of the beliefs whose changes have plans.
  std::unordered_map<Term, std::vector<Term>> lasting_reads_;  ///< By name.
  LazyTable<std::vector<Term>> reads_;
};

}  // namespace doxa::bdi::agentspeak
