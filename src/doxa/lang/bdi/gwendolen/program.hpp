#pragma once

#include <string>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::gwendolen {

/// EASS is Gwendolen for agents with sensors. It perceives directly, and puts off actions.
enum class Dialect { Gwendolen, Eass };

/// The names of the structures that stand for goals, events, deeds and tests. Saved states hold
/// these spellings.
struct Names {
  explicit Names(Terms& table) : terms(table) {}

  Terms& terms;

  // Goals: achieve(g) and perform(g). These two and `tell` are also the forces of messages.
  Term achieve = terms.atom("achieve");
  Term perform = terms.atom("perform");
  Term tell = terms.atom("tell");

  // Both events and deeds, each of a belief or a goal.
  Term add = terms.atom("+");
  Term remove = terms.atom("-");
  Term post = terms.atom("+!");
  Term drop = terms.atom("-!");

  // Events.
  Term start = terms.atom("start");
  Term perceived = terms.atom("perceived");  ///< See perception.cpp for its other uses.
  Term received = terms.atom("received");    ///< (sender, receiver, force, content)
  /// Stands for any change of belief that no plan is for.
  Term unhandled = terms.atom("$unhandled");
  Term sent = terms.atom("sent");  ///< No plan can handle it, so it need not say what was sent.

  // Deeds.
  Term wait = terms.atom("*");
  Term wait_not = terms.atom("*~");
  Term lock = terms.atom("+.lock");
  Term unlock = terms.atom("-.lock");
  Term send = terms.atom("send");  ///< (receiver, force, content)
  Term act = terms.atom("do");
  Term null = terms.atom("null");  ///< What is left of a posted perform goal.

  Term folded = terms.atom("$folded");  ///< The mark of a frame: see tail_calls.cpp.

  // Tests of a guard.
  Term has_goal = terms.atom("$goal");
  Term has_sent = terms.atom("$sent");                ///< (sender, receiver, force, content)
  Term has_sent_itself = terms.atom("$sent_itself");  ///< (receiver, force, content)

  /// 1, 2 or 3, as in MCAPL; 4 for a force of another language.
  int number_of(Term force) const {
    return force == tell ? 1 : force == perform ? 2 : force == achieve ? 3 : 4;
  }
};

struct Plan {
  // These three share their variables.
  Term trigger = no_term;
  Term guard = known::succeed;
  Term body = known::nil;  ///< A list of deeds.
  Word variables = 0;
  Location location;  ///< Of the trigger.
  std::vector<Location> deed_locations;
  std::vector<Term> named_variables;  ///< The others are written `_`.
  Location written;                   ///< The whole plan.
  bool is_endless = false;            ///< It performs a goal that never returns.
};

struct InitialGoal {
  Term goal = no_term;
  Location location;
};

/// One agent of a .gwen or an .eass file.
struct Program {
  explicit Program(Terms& terms) : names(terms) {}

  Names names;
  Dialect dialect = Dialect::Gwendolen;
  bool is_abstraction = false;  ///< The abstraction engine of an EASS agent.
  std::string name;
  Location location;
  std::vector<Term> beliefs;
  Rules rules;
  std::vector<InitialGoal> goals;
  std::vector<Plan> plans;  ///< In the order in which they are tried.
  bool stores_sent_messages = true;
  std::size_t whole_frames = 0;  ///< So many of an intention are never folded.
};

/// An event or a deed as a program would write it: "+!go [perform]". `literal_text` spells the
/// belief, goal, action or content in it.
std::string spell(const Terms& terms, const Names& names, Term event_or_deed,
                  std::string (*literal_text)(const Terms&, Term) = text_of);

/// The agents of a file. After an error in a rule or a plan, it goes on at the next one. The header
/// is the name of the dialect, at the start.
std::vector<Program> parse(const Source& source, Dialect dialect, bool needs_header, Terms& terms,
                           Diagnostics& diagnostics);
/// Warns of each goal that is posted somewhere, but that no plan's trigger matches.
void warn_of_unplanned_goals(const Program& program, Terms& terms, Diagnostics& diagnostics);
/// Warns of each plan that uses a variable past a deed at which AJPF forgets its value.
void warn_of_lost_bindings(const Program& program, Terms& terms, Diagnostics& diagnostics);
/// Sets Plan::is_endless and Program::whole_frames.
void find_endless_plans(Program& program, Terms& terms);
/// The actions and the receivers in the plans.
std::vector<Mention> mentions_in(const Program& program, const Terms& terms);
/// A goal for each kind of trigger.
PlanLibrary plan_library_of(const Program& program, Terms& terms);
Potential potential_of(const Program& program, Terms& terms);

Wording wording_of(const Program& program, Terms& terms);
std::unique_ptr<const Outlook> outlook_of(const Program& program, Terms& terms);

}  // namespace doxa::bdi::gwendolen
