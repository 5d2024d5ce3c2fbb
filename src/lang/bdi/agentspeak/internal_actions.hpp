#pragma once

#include "doxa/lang/bdi/agentspeak/inquiry.hpp"

namespace doxa::bdi::agentspeak {

/// Whether doxa has it, as a query or as one that changes the agent.
bool is_internal_action(std::string_view name, std::size_t arity);
/// An instance of the goal for each solution. Throws a Fault unless the goal is a query.
std::vector<Term> answer_internal_query(Inquiry& inquiry, Term goal);

/// The term for a call of a function such as math.abs; no_term if there is no such function.
Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands);
/// The value of a call that calculate() does not know; no_term if it has none yet.
Term function_value(Inquiry& inquiry, Term call);

}  // namespace doxa::bdi::agentspeak
