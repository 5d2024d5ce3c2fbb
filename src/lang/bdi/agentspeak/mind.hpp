#pragma once

#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {

/// The local state of an AgentSpeak agent, unpacked.
///
/// An event is an intention whose top frame has no plan yet. A frame's `plan` is (label, site), and
/// its `mark` is known::yes if it is atomic. An intention is `locked` by .suspend. While it is
/// `waiting`, the deed that waits stays its next.
struct Mind {
  /// Grouped by predicate. Within a group, in the order in which they are tried.
  std::vector<Term> beliefs;
  std::vector<Term> rules;      ///< Those added while running.
  Term plans = known::none;     ///< A tuple of all plans, once they differ from the program's.
  std::vector<Term> inbox;      ///< Packed letters.
  std::vector<Term> asked;      ///< The id of a question, once for each reply that is still due.
  std::vector<Term> directory;  ///< The set of provider(Agent, Service) and wanted(Service).
  std::vector<Intention> events;
  std::vector<Intention> running;
  std::vector<Intention> blocked;
  bool acts_next = false;  ///< It has sensed and deliberated in this cycle.
  bool dozes = false;      ///< It has been told jag_sleeping, and not yet jag_awaking.
  bool stopped = false;

  static Mind unpack(const Forms& forms, Term local);
  static bool is_packed(const Forms& forms, Term term);
  Term pack(Terms& terms) const;

  std::span<const Term> library(const Terms& terms, const Program& program) const {
    return plans == known::none ? std::span<const Term>(program.plans) : terms.arguments(plans);
  }
  std::vector<Intention> intentions() const;
  /// The achievement goals that have a plan and, if `or_events`, those that await one.
  std::vector<Term> goals(const Forms& forms, bool or_events) const;

  /// Returns the belief with the annotations that are new, or no_term if nothing is.
  Term add_belief(const Forms& forms, Term literal, bool at_end = false);
  /// Takes the literal's annotations from its belief, which goes once it has no source.
  void remove_belief(const Forms& forms, Term literal);
};

}  // namespace doxa::bdi::agentspeak
