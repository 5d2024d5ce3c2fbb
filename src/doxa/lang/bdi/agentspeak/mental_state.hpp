#pragma once

#include <functional>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {

/// What a Frame keeps in its `mark`.
struct Marks {
  bool atomic = false;  ///< Its own plan is, or one below it.
  /// Its goal as the body instantiates it, which the caller gets if it succeeds.
  Term result = known::none;
  std::size_t failed_frames = 0;  ///< Of a failure plan: those below it that go when it does.
  Term deadline = known::none;    ///< A timer.
  Term scope = known::nil;        ///< A list of the lists of sub-plans that it sees, inner first.
  bool has_subplans = false;      ///< The first of those is its own.
  Term condition = known::none;   ///< The goal condition.
  Term number = known::none;      ///< Of its intention.
  bool stops_failure = false;     ///< It has replaced a frame that no failure gets past.

  static Marks of(const Forms& forms, const Frame& frame);
  Term pack(const Forms& forms) const;
};

/// Something that will happen by itself: a time runs out, or the result of an action comes back.
struct Timer {
  Term id = known::none;
  double left = 0;           ///< Kept only if Options::timed.
  Term event = known::none;  ///< An event or $stop(Agent). Without one, it is an intention's.
};

/// The local state of an AgentSpeak agent, unpacked.
///
/// An event is an intention whose top frame has no plan yet. A frame's `plan` is (label, site), and
/// its next deed stays in place until it is over. Frames share no variables. An intention is
/// `locked` by .suspend; see waiting.cpp for what it can be `waiting` for.
struct MentalState {
  /// The part of the reasoning cycle that comes next.
  enum class Phase { Sense, Deliberate, Collect, Act };
  enum class Life { Unborn, Alive, Stopped };

  /// With the rules, grouped by predicate. Within a group, in the order in which they are tried.
  std::vector<Term> beliefs;
  Term plans = known::none;     ///< A tuple of all plans, once they differ from the program's.
  Term percepts = known::none;  ///< Those that it has yet to sense.
  std::vector<Term> inbox;      ///< Packed letters.
  std::vector<Term> asked;      ///< The thread of a question, once for each reply that is due.
  /// What it knows of the platform: the set of provider(Agent, Service), wanted(Service) and
  /// absent(Agent).
  std::vector<Term> platform;
  std::vector<Intention> events;
  std::vector<Intention> running;
  std::vector<Intention> blocked;
  std::vector<Timer> timers;  ///< The oldest first.
  /// What $draw(n) and $object(n) stand for, which changes in place; known::none if n is free.
  std::vector<Term> cells;
  /// A goal that has found no plan in this cycle. Until the cycle ends, .desire still sees it.
  Term rejected = known::none;
  Phase phase = Phase::Sense;
  Life life = Life::Alive;
  bool announced_sleep = false;  ///< It has been told jag_sleeping, and not yet jag_awaking.
  bool holds_turn = false;  ///< The first running intention has only just stopped being atomic.
  bool neglects_timer = false;

  static MentalState unpack(const Forms& forms, Term local);
  static bool is_packed(const Forms& forms, Term term);
  Term pack(const Forms& forms) const;

  std::span<const Term> library(const Terms& terms, const Program& program) const {
    return plans == known::none ? std::span<const Term>(program.main.plans)
                                : terms.arguments(plans);
  }
  std::vector<Intention> intentions() const;
  /// Takes from all queues the intentions that pass the test.
  std::vector<Intention> extract(const std::function<bool(const Intention&)>& test);
  /// The achievement goals that have a plan and, if `or_events`, those that await one.
  std::vector<Term> goals(const Forms& forms, bool or_events) const;
  bool is_present(const Forms& forms, Term agent) const;

  /// Returns the belief with the annotations that are new, or no_term if nothing is.
  Term add_belief(const Forms& forms, Term literal, bool at_end = false);
  void add_rule(const Forms& forms, Term rule, bool at_end = false);
  /// Takes the literal's annotations from its belief. Tells whether that has gone, for lack of a
  /// source.
  bool remove_belief(const Forms& forms, Term literal);

  /// Returns its number.
  Term new_cell(const Forms& forms, Term content);
  /// `reference` is $draw(n) or $object(n).
  Term& cell(const Forms& forms, Term reference);
  void free_unused_cells(const Forms& forms);
};

}  // namespace doxa::bdi::agentspeak
