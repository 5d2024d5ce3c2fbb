#pragma once

// The internal actions that can stand in a context, and the functions. Actions that change the
// agent are members of Cycle.

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

bool is_query(std::string_view name, std::size_t arity);
/// An instance of the goal for each solution. Throws a Fault unless the goal is a query.
std::vector<Term> answer_query(Reasoner& reasoner, Term goal);

/// Of a list, string, set, queue or map.
std::optional<std::size_t> size_of(const Reasoner& reasoner, Term term);
/// For printing: the term with the contents of each set, queue and map in its place.
Term with_contents(const Forms& forms, MentalState& state, Term term);

/// The term for a call of a function such as math.abs; no_term if there is no such function.
Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands);
/// The term for a call of a function that a predicate defines, whose last argument is the value.
Term rule_function_term(const Forms& forms, Term predicate, const std::vector<Term>& operands);
/// The value of a call that calculate() could not work out; no_term if it has none yet.
Term function_value(Reasoner& reasoner, Term call);

}  // namespace doxa::bdi::agentspeak
