#pragma once

#include <optional>
#include <vector>

#include "doxa/lang/bdi/goal/queries.hpp"

namespace doxa::bdi::goal {

/// A query that is kept in the state between its solutions, while actions change the beliefs. As in
/// MCAPL, a literal sees the facts of the moment at which the search reaches it.
///
/// A search is a list with one list of alternatives for each of sides_of() the query. An
/// alternative is (values, list of the goals that are left).
class LazySearch {
 public:
  struct Outcome {
    Term values = no_term;
    Term rest = known::nil;  ///< The search that goes on after these.
  };

  explicit LazySearch(Queries& queries)
      : queries_(queries), names_(queries.names()), terms_(names_.terms) {}

  /// `values` shares the query's variables.
  Term start(Term values, Term query);
  /// The next solution, if there is one; in a random order, each that can be the next.
  std::vector<Outcome> next(Term search, bool is_random);

 private:
  /// Appends the alternatives that are left once the first literal or test has been tried.
  void expand(Term values, Term goals, std::vector<Term>& found);
  void try_facts(Term values, Term base, Term literal, Term rest, std::vector<Term>& found);
  void try_rule(Term values, Term place, Term rest, std::vector<Term>& found);
  std::vector<Rule> rules_for(Term literal) const;
  /// Works on the alternatives, whose first is at the back, until that one is a solution.
  bool reach_solution(std::vector<Term>& stack);

  Queries& queries_;
  const Names& names_;
  Terms& terms_;
  std::uint64_t spent_ = 0;
};

}  // namespace doxa::bdi::goal
