#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/agentspeak/mental_state.hpp"

namespace doxa::bdi::agentspeak {

/// Resets the counters that an agent keeps only to print them. For the programs that UnreadValues
/// serves.
class UnreadCounters : private Forms {
 public:
  /// `told` are the names of the beliefs that messages can bring.
  UnreadCounters(const Forms& forms, const std::vector<Term>& clauses,
                 const std::unordered_set<Term>& told);

  /// Tells whether there was any. `watched` are the patterns that formulas ask for.
  bool forget(MentalState& state, const std::vector<Term>& watched) const;

 private:
  bool is_counter(Term literal) const {
    return terms.arguments(literal).size() == 1 && counters_.contains(terms.name(literal));
  }
  /// Whether the term is made of numbers and these variables by + - and *.
  bool is_tally(Term term, const std::vector<Term>& variables) const;
  /// The variables that hold the counters' values. Nothing if the clause can tell those values.
  std::optional<std::vector<Term>> tallies_in(Term clause) const;
  Term without_tallies(Term code, const std::vector<Term>& variables) const;
  Term reset(Term literal) const;

  std::unordered_set<Term> counters_;
  std::unordered_map<Term, std::vector<Term>> tallies_;  ///< By the site of a plan.
};

}  // namespace doxa::bdi::agentspeak
