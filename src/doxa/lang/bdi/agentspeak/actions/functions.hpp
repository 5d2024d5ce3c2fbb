#pragma once

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// The term for a call of a function such as math.abs; no_term if there is no such function.
Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands);
/// The term for a call of a function that a predicate defines, whose last argument is the value.
Term rule_function_term(const Forms& forms, Term predicate, const std::vector<Term>& operands);
/// The value of a call that calculate() could not work out; no_term if it has none yet.
Term function_value(Reasoner& reasoner, Term call);

}  // namespace doxa::bdi::agentspeak
