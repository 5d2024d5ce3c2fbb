#pragma once

// What a program's text could ever bring about, read without running it. It may claim too much, but
// never too little: an atom that it does not cover is reported as impossible.

#include <utility>
#include <vector>

#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi {

/// Something that can come about in a run, at one agent or in the environment.
struct Occurrence {
  enum class Kind {
    Belief,
    Goal,
    Pursuit,  ///< A goal for which a plan is chosen.
    Action,   ///< In the environment, that of any agent.
    PlannedAction,
    Percept,
    Told,       ///< The content of a message that informs.
    Requested,  ///< Of one that asks for a goal.
    Question,
    Lesson,  ///< Of one that brings plans.
    Fact,
  };
  static constexpr std::size_t kinds = static_cast<std::size_t>(Kind::Fact) + 1;

  Kind kind = Kind::Belief;
  Term term = no_term;  ///< Its variables stand for anything.
  /// The agent or group that gets it; a variable for any. By default, whose program this is.
  Term addressee = no_term;
  /// It can be true with names in place of its variables that no program has.
  bool is_universal = false;
};

/// Once something of the name and arity of each need can occur, so can all that this gives.
struct Production {
  std::vector<Occurrence> needs;
  std::vector<Occurrence> gives;
  /// All that occurs as the first kind then occurs as the second too.
  std::vector<std::pair<Occurrence::Kind, Occurrence::Kind>> passes;
};

struct Potential {
  std::vector<Production> productions;
  bool makes_names = false;  ///< It can come by names that no text spells.
};

/// Gives everything, to everybody.
Production unlimited_production(Terms& terms);
Potential unlimited_potential(Terms& terms);

/// The plain literals that must all hold for a query to hold.
std::vector<Term> required_literals(const Terms& terms, Term query);
/// Gives nothing yet, and needs those literals as things of this kind.
Production guarded_by(const Terms& terms, Term query, Occurrence::Kind kind);
/// What a fact, or a rule over things of this kind, makes true.
Production production_of(const Terms& terms, const Rule& rule, Occurrence::Kind kind);
/// Adds what a message brings to its receiver.
void add_arrival(const Terms& terms, Term receiver, Term force, Term content, Production& to);
/// The same, and what the modalities D and ItD say of its sender.
void add_send(Terms& terms, Term receiver, Term force, Term content, Production& to);

}  // namespace doxa::bdi
