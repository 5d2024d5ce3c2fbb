#pragma once

#include "doxa/lang/bdi/goal/linker.hpp"

namespace doxa::bdi::goal {

/// What a proof of a query can come across.
struct Reach {
  std::set<Term> predicates;  ///< Their names.
  std::vector<const NamedClause*> clauses;
};

/// The literals and comparisons of a query, negated or not, each still in its Names::within.
std::vector<Term> tests_of(const Terms& terms, Term query);
/// A test without its Names::within.
Term literal_of(const Names& names, Term test);
/// MCAPL's own rules are among the clauses, without a head, once find_captures() has run.
Reach reach_of(const UnlinkedProgram& unlinked, Term query);
/// Of the term's variables, other than `_`. `names` is as in an ActionRule.
std::set<Term> names_in(const Terms& terms, Term term, std::span<const Term> names);
/// Those of a specification and of its calls, which MCAPL has in one unifier.
std::set<Term> names_around(const Program& program, std::size_t specification);

}  // namespace doxa::bdi::goal
