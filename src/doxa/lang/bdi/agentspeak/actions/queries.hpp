#pragma once

// The internal actions that can stand in a context. Those that change the agent are members of
// Cycle.

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

bool is_query(std::string_view name, std::size_t arity);
/// An instance of the goal for each solution. Throws a Fault unless the goal is a query.
std::vector<Term> answer_query(Reasoner& reasoner, Term goal);

/// Of a list, string, set, queue or map.
std::optional<std::size_t> size_of(const Reasoner& reasoner, Term term);
/// For printing: the term with the contents of each set, queue and map in its place.
Term with_contents(const Forms& forms, MentalState& state, Term term);

}  // namespace doxa::bdi::agentspeak
