#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi::gwendolen {

/// The names of the structures that stand for goals, events, deeds and tests.
struct Names {
  explicit Names(Terms& terms);

  // Goals: achieve(g) and perform(g). These two and `tell` are also the forces of messages.
  Term achieve;
  Term perform;
  Term tell;

  // Both events and deeds, each of a belief or a goal.
  Term add;
  Term remove;
  Term post;
  Term drop;

  // Events.
  Term start;
  Term perceived;
  Term received;   ///< (sender, receiver, force, content)
  Term unhandled;  ///< Stands for any change of belief that no plan is for.
  Term sent;       ///< No plan can handle it, so it need not say what was sent.

  // Deeds.
  Term wait;
  Term wait_not;
  Term lock;
  Term unlock;
  Term send;  ///< (receiver, force, content)
  Term act;
  Term null;  ///< What is left of a posted perform goal.

  // Tests of a guard.
  Term has_goal;
  Term has_sent;         ///< (sender, receiver, force, content)
  Term has_sent_itself;  ///< (receiver, force, content)

  /// 1, 2 or 3, as in MCAPL; 4 for a force of another language.
  int number_of(Term force) const;
};

struct Plan {
  // These three share their variables.
  Term trigger = no_term;
  Term guard = known::succeed;
  Term body = known::nil;  ///< A list of deeds.
  Word variables = 0;
  Location location;  ///< Of the trigger.
  std::vector<Location> deed_locations;
  Location written;  ///< The whole plan.
};

struct InitialGoal {
  Term goal = no_term;
  Location location;
};

/// One agent of a .gwen file.
struct Program {
  explicit Program(Terms& terms) : names(terms) {}

  Names names;
  std::string name;
  Location location;
  std::vector<Term> beliefs;
  Rules rules;
  std::vector<InitialGoal> goals;
  std::vector<Plan> plans;  ///< In the order in which they are tried.
  bool stores_sent_messages = true;
};

/// An event or a deed as a program would write it: "+!go [perform]".
std::string spell(const Terms& terms, const Names& names, Term event_or_deed);

}  // namespace doxa::bdi::gwendolen
