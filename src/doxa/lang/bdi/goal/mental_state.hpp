#pragma once

#include <map>
#include <vector>

#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::goal {

/// What queries are asked of. All but the last are sets.
struct Mind {
  Term beliefs = empty_set;
  Term percepts = empty_set;
  Term messages = empty_set;  ///< received/2 and sent/1.
  /// Sets of literals that are not all believed yet.
  Term conjunctions = empty_set;
  /// The goals that queries see. They are the literals of those, less the ones that are dropped.
  Term goals = empty_set;
  Term entered = known::tuple;  ///< See Knowledge::after().

  bool operator==(const Mind&) const = default;
};

/// What a copy of a module remembers while others run.
struct Progress {
  /// In the orders that try all rules, the positions of those left; `none` outside a pass.
  Term pending = known::none;
  std::size_t rule = 0;        ///< The one that `search` belongs to.
  Term search = known::nil;    ///< See LazySearch.
  Term inherited = empty_set;  ///< The (name, value) of variables.
  bool interrupted = false;    ///< A built-in module was left in the middle of a rule's actions.

  bool is_in_pass() const { return pending != known::none; }
  bool operator==(const Progress&) const = default;
};

/// A rule whose actions have begun.
struct RuleInstance {
  std::size_t copy = 0;
  std::size_t rule = 0;
  std::size_t next = 0;
  Term values = known::tuple;  ///< Of the variables. Any that are unbound are its own.
};

enum class Phase { Sensing, Sensed, Running, Stopped };

/// An agent's local state. Modules are named by their index in Program::copies.
struct MentalState {
  Mind mind;
  Phase phase = Phase::Sensing;
  std::size_t running = 0;
  bool pass_is_over = false;
  /// The stack of named modules. One that ends a pass without an exit stays on it.
  std::vector<std::size_t> open;
  std::map<std::size_t, Progress> progress;
  std::optional<RuleInstance> intention;
  bool main_is_entered = false;
  bool event_is_entered = false;
  /// Leaving a called module clears this, and the agent stops if a round ends without it.
  bool is_in_main = false;
  bool acted = false;   ///< By print or a specified action, since the last choice of a rule.
  bool drowsy = false;  ///< This round began without news, and not after an action.

  Term pack(Terms& terms, const Program& program) const;
  static MentalState unpack(Terms& terms, const Program& program, Term packed);
  static bool is_packed(Terms& terms, const Program& program, Term packed);
  static bool senses(const Terms& terms, Term packed) {
    return terms.argument(packed, 3) == known::yes;
  }
};

Term position_term(Terms& terms, std::size_t position);
std::size_t position_of(const Terms& terms, Term number);
/// The list of the numbers below `count`.
Term positions(Terms& terms, std::size_t count);
/// `term` with the nth of `values` in place of variable n.
Term instantiate(Terms& terms, Term term, Term values);

}  // namespace doxa::bdi::goal
