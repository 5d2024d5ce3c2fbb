#pragma once

#include <vector>

#include "doxa/lang/bdi/agentspeak/circumstance.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {

/// The local state of an AgentSpeak agent, unpacked.
struct MentalState {
  /// The part of the reasoning cycle that comes next. Send is the rest of a deed that sends several
  /// messages.
  enum class Phase { Sense, Deliberate, Collect, Act, Send };
  enum class Life { Unborn, Alive, Stopped };

  /// With the rules, grouped by predicate. Within a group, in the order in which they are tried.
  std::vector<Term> beliefs;
  /// Tuples of beliefs, without annotations, that were perceived together and so are in any order.
  std::vector<Term> ties;
  /// What has been found out about that order, and about the platform's: see hash_order.hpp.
  std::vector<Term> percept_order;
  std::vector<Term> name_order;
  Term plans = known::none;     ///< A tuple of all plans, once they differ from the program's.
  Term percepts = known::none;  ///< Those that it has yet to sense.
  std::vector<Term> inbox;      ///< Packed letters.
  std::vector<Term> receivers;  ///< Those whom the deed under way has yet to write to.
  Term thread = known::none;    ///< Of those messages.
  std::vector<Term> asked;      ///< The thread of a question, once for each reply that is due.
  /// What it knows of the platform: see platform.cpp.
  std::vector<Term> platform;
  Circumstance circumstance;
  /// What $draw(n) and $object(n) stand for, which changes in place; known::none if n is free.
  std::vector<Term> cells;
  Phase phase = Phase::Sense;
  Life life = Life::Alive;
  bool announced_sleep = false;  ///< It has been told jag_sleeping, and not yet jag_awaking.
  bool must_sense = false;       ///< Input was there before its latest step ended.
  bool neglects_timer = false;
  bool has_selector = false;  ///< It has had a rule for select__option.
  bool hears_goals = false;   ///< It has had a plan for a meta-event.
  bool is_killed = false;     ///< It is gone for the others, but may still finish its cycle.
  /// Its last cycle called Java to sense, and found nothing to do. See JavaRole::senses.
  bool has_looked = false;

  static MentalState unpack(const Forms& forms, Term local);
  static bool is_packed(const Forms& forms, Term term);
  Term pack(const Forms& forms) const;
  /// Unread letters, or percepts that it has yet to sense.
  static bool has_input(const Terms& terms, Term local);
  /// Whether it has any whose order may depend on names.
  static bool has_sets(const Terms& terms, Term local);

  std::span<const Term> library(const Terms& terms, const Program& program) const {
    return plans == known::none ? std::span<const Term>(program.main.plans)
                                : terms.arguments(plans);
  }
  /// Those that are not over.
  std::vector<Intention*> intentions() const;
  /// The achievement goals that have a plan and, if `or_events`, those that await one.
  std::vector<Term> goals(const Forms& forms, bool or_events) const;
  std::vector<Holding> holdings() const;
  /// It can do nothing until its Java code comes back: see java_deeds.cpp.
  bool is_away(const Forms& forms) const {
    return phase == Phase::Send && forms.name(thread) == "$away";
  }
  bool is_present(const Forms& forms, Term agent) const;
  /// The beliefs and rules of the literal's predicate.
  std::span<const Term> group_of(const Forms& forms, Term literal) const;
  /// The tie that the belief is in, or no_term.
  Term tie_of(const Terms& terms, Term belief) const;

  /// Returns its number.
  Term new_cell(const Forms& forms, Term content);
  /// `reference` is $draw(n) or $object(n).
  Term& cell(const Forms& forms, Term reference);
  void free_unused_cells(const Forms& forms);
};

}  // namespace doxa::bdi::agentspeak
