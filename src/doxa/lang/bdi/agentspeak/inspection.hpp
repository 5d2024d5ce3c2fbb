#pragma once

// Intentions and unifiers, as Jason shows them to a program.

#include <functional>
#include <string>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// Those that pass the test, in an order in which Jason can list them.
std::vector<Circumstance::Placed> listed_intentions(
    Reasoner& reasoner, const std::function<bool(const Intention&)>& test,
    HashOrder::Demand demand);

/// A part of the plan as it is written, with the names of its variables.
std::string written_text(const Forms& forms, const IntendedMeans& means, Term written);
/// If `value` is a free variable that one in `written` stands for, the name of that; else no_term.
Term free_name(const Forms& forms, const IntendedMeans& means, Term written, Term value);
/// A call of .print with the values of its variables, and the names of those that have none.
Term with_names(Reasoner& reasoner, const IntendedMeans& means, Term written);
/// {X=1, Y=a}
std::string unifier_text(Reasoner& reasoner, const IntendedMeans& means);
/// A list of map(Variable, Value).
Term unifier_term(Reasoner& reasoner, const IntendedMeans& means);
/// A list of im(Label, Trigger, Body, Unifier), the top first.
Term stack_term(Reasoner& reasoner, const Intention& intention);

/// Where the intended means at `level` is a failure plan: how many of those below it have failed,
/// and will go when it ends. Otherwise 0.
std::size_t failed_below(const Forms& forms, const Intention& intention, std::size_t level);

}  // namespace doxa::bdi::agentspeak
