#pragma once

// Ways to look through a term, and to make a changed copy of it.

#include <functional>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// Whether the term is a name, with or without arguments: no list, tuple, goal or annotation.
bool is_plain_literal(const Terms& terms, Term term);
/// Whether doxa has made the term up, for code or an object. A body is a list of such terms.
bool is_made_up(const Terms& terms, Term term);
bool is_list(const Terms& terms, Term term);
/// The elements of a list, or else the term itself.
std::vector<Term> one_or_many(const Terms& terms, Term term);

/// Like unification, except that each variable, each sum and each call may become anything, and
/// that annotations and namespaces do not count.
bool could_match(const Terms& terms, Term left, Term right);

/// One goal as it is, or several joined by known::conjunction or known::disjunction.
Term connect(Terms& terms, Term connective, std::span<const Term> goals);

/// The different subterms that pass the test, in the order in which they first occur.
std::vector<Term> subterms_if(const Terms& terms, Term term, const std::function<bool(Term)>& test);
/// In the order in which they first occur.
std::vector<Term> variables_in(const Terms& terms, Term term);

/// Like Terms::make() for a structure, but keeps a literal in its one form when a variable in it
/// has got a value: annotations outside, then a namespace other than the default, then negation.
Term assemble(Terms& terms, Term name, std::span<const Term> arguments);
/// Replaces subterms from the top down. `change` returns no_term to look inside.
Term rewrite(Terms& terms, Term term, const std::function<Term(Term)>& change);
/// Adds `offset` to the number of each variable.
Term shift(Terms& terms, Term term, Word offset);

}  // namespace doxa::bdi
