#pragma once

// Beliefs of one predicate that were perceived together are tied: Jason may hold them in any order.
// These functions settle as much of that order as their results depend on, and no more.

#include <functional>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// The first of some beliefs of one predicate, which are listed as they are stored.
Term first_belief(Reasoner& reasoner, const std::vector<Term>& beliefs);
/// Stores the beliefs that could fit the literal in their order.
void settle_ties(Reasoner& reasoner, Term literal);
/// At least the beliefs and rules that could fit the literal, in their order.
std::vector<Term> beliefs_in_order(Reasoner& reasoner, Term literal);
void forget_tie(const Forms& forms, MentalState& state, Term belief);

/// What `result` gives under each solution of the goal, up to the limit, and in their order as far
/// as HashOrder::demand asks for it.
std::vector<Term> solve_in_order(Reasoner& reasoner, Solver& solver, Ref goal, std::size_t limit,
                                 const std::function<Term()>& result, const Gist& gist = {});

}  // namespace doxa::bdi::agentspeak
