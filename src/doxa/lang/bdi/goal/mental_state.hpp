#pragma once

#include <vector>

#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::goal {

/// Something that the agent is in the middle of.
struct Task {
  enum class Kind {
    Entry,    ///< The init, event or main module, still to be entered.
    Pass,     ///< Through a module's rules.
    Actions,  ///< Of one instance of a rule.
  };

  Kind kind = Kind::Entry;
  std::size_t index = 0;       ///< Of the module or the rule.
  Term pending = known::nil;   ///< A list of the positions of the rules or actions that are left.
  Term values = known::tuple;  ///< Of the variables. Any that are unbound are its own.
  bool acted = false;          ///< In this pass. Kept only where the exit condition asks.
};

/// An agent's local state.
struct MentalState {
  /// A set, which also has percept/1, received/2, sent/2, me/1 and agent/1.
  Term beliefs = empty_set;
  /// Sets of goals, one more for each module with a focus. A goal is a set of ground literals.
  std::vector<Term> goal_bases = {empty_set};
  std::vector<Task> tasks;  ///< The innermost last. None once the agent has stopped.
  bool starts_round = true;

  Term pack(Terms& terms) const;
  static MentalState unpack(const Terms& terms, Term packed);
  static bool is_packed(const Terms& terms, const Program& program, Term packed);
  static Term beliefs_in(const Terms& terms, Term packed) { return terms.argument(packed, 0); }
  static Term goal_bases_in(const Terms& terms, Term packed) { return terms.argument(packed, 1); }
  static bool starts_round_in(const Terms& terms, Term packed) {
    return terms.argument(packed, 3) == known::yes;
  }
};

/// The list of the numbers below `count`.
Term positions(Terms& terms, std::size_t count);
std::size_t position_of(const Terms& terms, Term number);
/// `term` with the nth of `values` in place of variable n.
Term instantiate(Terms& terms, Term term, Term values);

}  // namespace doxa::bdi::goal
