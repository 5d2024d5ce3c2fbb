#pragma once

// The internal actions that can stand in a context, and the functions. Actions that change the
// agent are members of Cycle.

#include <functional>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

bool is_query(std::string_view name, std::size_t arity);
/// A goal with the same variables and solutions. Throws a Fault unless the goal is a query.
Term answer_query(Reasoner& reasoner, Term goal);
/// Whether Jason answers the goal by changing the bindings that it is given, and not copies.
bool works_in_place(const Forms& forms, Term goal, const std::function<bool(Term)>& is_free);

/// The name in the first #{name} of a text for .puts; empty if there is none.
std::string_view next_placeholder(std::string_view text);

/// "set", "queue" or "map"; empty if the term is none of them.
std::string_view collection_kind(const Reasoner& reasoner, Term term);
/// Of a list, string, set, queue or map.
std::optional<std::size_t> size_of(const Reasoner& reasoner, Term term);
/// For printing: the term with the contents of each set, queue and map in its place.
Term with_contents(const Forms& forms, MentalState& state, Term term);

/// The term for a call of a function such as math.abs; no_term if there is no such function.
Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands);
/// The term for an arithmetic operator, as it is written, with its one or two operands.
Term operation_term(const Forms& forms, std::string_view symbol, const std::vector<Term>& operands);
/// The term for a call of a function that a predicate defines, whose last argument is the value.
Term rule_function_term(const Forms& forms, Term predicate, const std::vector<Term>& operands);
/// The term for a call of a function that a class defines. Both names are atoms.
Term java_function_term(const Forms& forms, Term java_class, Term name,
                        const std::vector<Term>& operands);
/// The value of a call that calculate() could not work out; no_term if it has none yet.
Term function_value(Reasoner& reasoner, Term call);

}  // namespace doxa::bdi::agentspeak
