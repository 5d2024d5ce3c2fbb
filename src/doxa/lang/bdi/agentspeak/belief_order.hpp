#pragma once

#include <span>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/choices.hpp"

namespace doxa::bdi::agentspeak {

/// The beliefs and rules that may fit a literal whose name or namespace is a variable, in an order
/// in which Jason can come to them. `beliefs` are grouped by predicate.
std::vector<Term> beliefs_in_hash_order(const Forms& forms, std::span<const Term> beliefs,
                                        Term literal, Choices& choices);

}  // namespace doxa::bdi::agentspeak
