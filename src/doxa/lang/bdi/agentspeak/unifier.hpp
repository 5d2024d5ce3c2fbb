#pragma once

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::agentspeak {

/// What the variables of one use of a plan stand for. A plan's text stays as it is written, with
/// its variables numbered; the four members share variables of their own.
struct Unifier {
  Term values = known::tuple;   ///< For each variable of the plan.
  Term goal = known::none;      ///< The literal of the event, with all that has been bound since.
  Term results = known::tuple;  ///< For each variable that the caller left open.
  Term call = known::none;      ///< The operand of the deed that is under way, worked out.

  bool operator==(const Unifier&) const = default;

  static Unifier unpack(const Terms& terms, Term packed);
  Term pack(Terms& terms) const { return terms.tuple({values, goal, results, call}); }

  /// A part of the plan, with the values of its variables.
  Term applied(Terms& terms, Term written) const;
  /// The reverse, for code that a variable holds. Its variables become variables of the plan.
  Term adopted(Terms& terms, Term code);
  /// A copy of the term that shares no variable with this.
  Term apart(Terms& terms, Term term) const;
  /// Unifies `part`, which shares its variables, with `instance`, which does not. This renumbers
  /// the variables. Returns false, and changes nothing, if they do not unify.
  bool bind(Terms& terms, Term part, Term instance);
  /// Forgets the values of the variables that `written` does not have, so that states merge.
  void keep_only(Terms& terms, Term written);
};

}  // namespace doxa::bdi::agentspeak
