// MCAPL's stage E. Gwendolen starts an intention for each change of a percept, whose one deed
// changes the belief. EASS changes the beliefs at once, and queues the events.

#include <algorithm>

#include "doxa/lang/bdi/gwendolen/cycle.hpp"

namespace doxa::bdi::gwendolen {

// A percept that the agent already believes by itself never counts as perceived. So it is news each
// time, and the belief outlasts it.
void Cycle::perceive(const Input& input) {
  if (input.percepts == no_term) {
    return;
  }
  // A TreeSet compares texts, and Gwendolen asks it for each belief with its source, as in
  // p[source(percept)]. So every percept is lost and then gained again.
  const bool recognises = is_eass() || !input.is_tree_set;
  const auto missing = [&](Term from, Term in) {
    return filtered(terms_.arguments(from),
                    [&](Term each) { return !recognises || !set_contains(terms_, in, each); });
  };
  std::vector<Term> lost = missing(state_.perceived, input.percepts);
  const bool keeps_order = input.percept_order != no_term && order_ == nullptr;
  const std::vector<Term> gained =
      missing(keeps_order ? input.percept_order : input.percepts, state_.perceived);
  // Beliefs are sorted with their sources too, so p(1) comes before p.
  if (lost.size() > 1) {
    std::ranges::sort(lost, {}, [&](Term belief) { return text(belief) + "["; });
  }
  if (is_eass()) {
    perceive_directly(lost, gained);
  } else {
    intend_changes(names_.remove, lost);
    intend_changes(names_.add, gained);
  }
}

void Cycle::intend_changes(Term change, std::span<const Term> beliefs) {
  const std::size_t first = state_.queue.size();
  for (const Term belief : beliefs) {
    const Term deeds = terms_.cons(terms_.make(change, {belief}), known::nil);
    const auto is_same = [&](Term queued) {
      const Frame frame = Intention::unpack(terms_, queued).top(terms_);
      return frame.event == names_.perceived && frame.deeds == deeds;
    };
    if (std::ranges::none_of(state_.queue, is_same)) {
      enqueue_in_batch({.event = names_.perceived, .deeds = deeds}, first);
      tell([&] {
        return fmt::format("{}perceives {}", change == names_.add ? "" : "no longer ",
                           text(belief));
      });
    }
  }
}

void Cycle::perceive_directly(std::span<const Term> lost, std::span<const Term> gained) {
  std::size_t first = state_.queue.size();
  for (const Term belief : lost) {
    tell([&] { return fmt::format("no longer perceives {}", text(belief)); });
    state_.beliefs = set_without(terms_, state_.beliefs, belief);
    state_.perceived = set_without(terms_, state_.perceived, belief);
    const bool may_restore = std::ranges::any_of(
        program_.plans, [&](const Plan& plan) { return restored_by(plan) == belief; });
    enqueue_in_batch({.event = belief_event(names_.remove, belief),
                      .plan = may_restore ? names_.perceived : Term{known::none}},
                     first);
    resume_waiters(belief, true);
  }
  first = state_.queue.size();
  for (const Term belief : gained) {
    tell([&] { return fmt::format("perceives {}", text(belief)); });
    if (!set_contains(terms_, state_.beliefs, belief)) {
      state_.beliefs = set_with(terms_, state_.beliefs, belief);
      state_.perceived = set_with(terms_, state_.perceived, belief);
    }
    enqueue_in_batch({.event = belief_event(names_.add, belief)}, first);
    resume_waiters(belief, true);
  }
}

// If the plan for a lost percept ends by adding it again, MCAPL takes that belief for a percept,
// which the next perception removes. Until it has a plan, such a frame has Names::perceived for
// one.
Term Cycle::restored_by(const Plan& plan) const {
  if (terms_.name(plan.trigger) != names_.remove || plan.body == known::nil) {
    return no_term;
  }
  const Term belief = terms_.argument(plan.trigger, 0);
  return terms_.is_ground(belief) &&
                 terms_.elements(plan.body).back() == terms_.make(names_.add, {belief})
             ? belief
             : no_term;
}

Term Cycle::body_for_lost_percept(const Plan& plan, Term body) const {
  const Term belief = restored_by(plan);
  if (belief == no_term) {
    return body;
  }
  std::vector<Term> deeds = terms_.elements(body);
  deeds.back() = terms_.make(names_.add, {belief, names_.perceived});
  return terms_.list(deeds);
}

}  // namespace doxa::bdi::gwendolen
