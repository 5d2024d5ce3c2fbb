#pragma once

#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi::agentspeak {

class Reasoner;

/// Both members share the variables of the query.
struct Answers {
  std::vector<Term> values;
  /// A goal that binds what Jason leaves bound afterwards, whether or not there are solutions.
  Term lasting = known::succeed;
};

/// Whether a variable can stay bound although the formula fails.
bool may_leave_bindings(const Forms& forms, Term formula);
/// See Reasoner::ask().
Answers answer_subquery(Reasoner& reasoner, Solver& solver, Word variables, Term pattern,
                        Term formula, std::size_t limit);

}  // namespace doxa::bdi::agentspeak
