#pragma once

#include <functional>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"

namespace doxa::bdi::agentspeak {

/// What the text of a program lets it see of Jason's workings. What it cannot see is left out of
/// its states, and is not branched on.
struct Sights {
  enum Kind : unsigned {
    Selection = 1U << 0,       ///< The event and the intention that were selected last.
    Stacks = 1U << 1,          ///< How many intended means there are.
    Unifiers = 1U << 2,        ///< The values of variables that a plan has no more use for.
    UnifierOrder = 1U << 3,    ///< The order in which a unifier lists them.
    Reasons = 1U << 4,         ///< Why an intention waits.
    Numbers = 1U << 5,         ///< Which intention a number stands for.
    Counter = 1U << 6,         ///< The numbers themselves.
    Arithmetic = 1U << 7,      ///< The same, and not just to print them.
    Failures = 1U << 8,        ///< It has a failure plan.
    FailedRecovery = 1U << 9,  ///< One that may fail.
    MessageIds = 1U << 10,
    Deaths = 1U << 11,          ///< It kills agents.
    Lines = 1U << 12,           ///< It looks into code_line, and does not just print it.
    NewPlans = 1U << 13,        ///< By its own deeds, or as sub-plans.
    Timers = 1U << 14,          ///< It sets other threads to work.
    GoalOrder = 1U << 15,       ///< Which of several goals on a stack is the topmost.
    Endings = 1U << 16,         ///< It ends goals from outside their plans.
    ForcedFailures = 1U << 17,  ///< It does so by .fail_goal.
    Deadlines = 1U << 18,       ///< They remember the height of a stack.
  };

  /// Those that decide how far tail calls are folded.
  static constexpr unsigned of_stacks = Stacks | GoalOrder | Endings | Failures;

  /// Those that must be known from the start of a run.
  static constexpr unsigned of_the_past = Selection | Unifiers | Reasons | Numbers | Counter;

  /// Takes in some more beliefs, rules and plans.
  void add(const Forms& forms, const std::vector<Term>& clauses);
  bool has(Kind kind) const { return (kinds & kind) != 0; }
  /// Whether the order of a list that is made at the site can matter. `rest` gives the plan from
  /// there on, with the values that it has by then.
  bool sees_lists(const Forms& forms, Term site, const std::function<Term()>& rest) const;

  unsigned kinds = 0;
  /// The contexts and deeds that make no list whose order matters afterwards, by their sites.
  std::unordered_set<Term> blind_sites;
  /// The same, as long as .member is told what to look for.
  std::unordered_set<Term> seeking_sites;
  /// The deeds that send to such a list.
  std::unordered_set<Term> unordered_sends;
  /// The names of the variables in the plans that call .relevant_plan.
  std::unordered_set<Term> lookup_names;
  bool rules_see_lists = false;
  std::vector<Term> waits;  ///< Each .wait, as written.
};

}  // namespace doxa::bdi::agentspeak
