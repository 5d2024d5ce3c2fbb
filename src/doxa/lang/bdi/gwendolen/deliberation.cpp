// The first step of a cycle: after perception, MCAPL's stages F (messages), A (select an
// intention), and B and C (find and apply a plan).

#include <algorithm>

#include "doxa/lang/bdi/gwendolen/cycle.hpp"

namespace doxa::bdi::gwendolen {

void Cycle::read_mail(const Input& input) {
  std::vector<Letter> mail = input.mail;
  if (!input.is_mail_ordered) {
    std::ranges::stable_sort(mail, {}, [&](const Letter& letter) {
      return fmt::format("{},{},{})", text(letter.sender), names_.number_of(letter.force),
                         text(letter.content));
    });
  }
  const std::size_t first = state_.queue.size();
  for (const Letter& letter : mail) {
    enqueue_in_batch({.event = terms_.make(names_.received, {letter.sender, letter.receiver,
                                                             letter.force, letter.content})},
                     first);
    tell([&] {
      return fmt::format("receives {} {} from {}", text(letter.force), text(letter.content),
                         text(letter.sender));
    });
  }
}

bool Cycle::select_intention() {
  const Intention current = state_.current;
  const bool runnable = !current.empty() && !current.suspended();
  if (!runnable && all_queued_suspended()) {
    return false;
  }
  if (current.locked && !current.empty()) {
    return true;
  }
  if (runnable) {
    enqueue(current);
  }
  take_intention();
  if (!runnable && !current.empty()) {
    enqueue(current);
  }
  return true;
}

// EASS acts only when no intention has anything else to do.
bool Cycle::is_put_off(Term queued) const {
  if (!is_eass()) {
    return false;
  }
  const Term deeds = Intention::unpack(terms_, queued).top(terms_).deeds;
  const Term name = deeds == known::nil ? no_term : terms_.name(terms_.argument(deeds, 0));
  return name == names_.act || name == names_.send;
}

void Cycle::take_intention() {
  const auto later = std::ranges::stable_partition(state_.queue, [&](Term queued) {
    return !Intention::unpack(terms_, queued).suspended() && !is_put_off(queued);
  });
  if (is_eass()) {
    std::ranges::stable_partition(later, [&](Term queued) { return is_put_off(queued); });
  }
  // The order within a batch is chosen only now, one at a time, which keeps it out of the states.
  std::vector<Term>& queue = state_.queue;
  const auto is_tied = [&](Term queued) {
    return Intention::unpack(terms_, queued).top(terms_).mark == known::no;
  };
  const auto untied = [&](Term queued) {
    Frame only = Intention::unpack(terms_, queued).top(terms_);
    only.mark = known::none;
    return normalise(terms_, Intention::of(terms_, only).pack(terms_));
  };
  const auto batch = std::find_if_not(queue.begin() + 1, queue.end(), is_tied) - queue.begin();
  const std::size_t taken = order_ == nullptr ? 0 : order_->choose(batch);
  if (batch > 1) {
    Term& freed = queue[std::max<std::size_t>(taken, 1)];
    freed = untied(freed);
  }
  state_.current = Intention::unpack(terms_, queue[taken]);
  queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(taken));
}

void Cycle::find_plan() {
  const Frame frame = state_.current.top(terms_);
  if (frame.deeds != known::nil) {
    locate();
    tell([&] {
      const Term deed = terms_.argument(frame.deeds, 0);
      return deed == names_.null ? std::string("returns from a perform goal")
                                 : fmt::format("turns to {}", spelt(deed));
    });
    return;
  }
  if (apply_first_plan(frame)) {
    return;
  }
  move_.location = {};
  locate();
  tell([&] {
    if (frame.event == names_.unhandled) {
      return std::string("passes over a change of belief that no plan is for");
    }
    return frame.event == names_.sent ? "notes that its message is sent"
                                      : fmt::format("has no plan for {}", spelt(frame.event));
  });
  if (terms_.name(frame.event) == names_.post) {
    push_event(names_.drop, terms_.argument(frame.event, 0));
  } else if (!is_goal_event(frame.event)) {
    state_.current = {};
  }
}

bool Cycle::apply_first_plan(const Frame& frame) {
  Reasoner guards = reasoner();
  Bindings& bindings = guards.solver().bindings();
  const Ref intention = bindings.fresh(state_.current.pack(terms_));
  const Bindings::Mark unbound = bindings.mark();
  for (const Plan& plan : program_.plans) {
    if (terms_.name(plan.trigger) != terms_.name(frame.event)) {
      continue;
    }
    plan_ = &plan;
    move_.location = plan.location;
    const Word base = bindings.allocate(plan.variables);
    if (!bindings.unify_with_fresh({frame.event, intention.base}, {plan.trigger, base}) ||
        !guards.solver().solve_first({plan.guard, base})) {
      bindings.undo(unbound);
      continue;
    }
    context_.note_choice(plan.location);
    Resolver resolve(bindings);
    const Intention before =
        std::exchange(state_.current, Intention::unpack(terms_, resolve(intention)));
    const Term event = state_.current.top(terms_).event;
    const Term index = terms_.number(static_cast<double>(&plan - program_.plans.data()));
    const Term body = resolve({plan.body, base});
    state_.current.replace_top(
        terms_,
        {event, index, frame.plan == names_.perceived ? body_for_lost_percept(plan, body) : body});
    separate_bindings(before);
    const auto sentence = [&] {
      return fmt::format("takes the plan on line {} for {}", plan.location.line(), spelt(event));
    };
    tell(sentence, true);
    if (plan.body == known::nil) {
      // As in AJPF, an empty handler leaves its goal in the set, unlike any other.
      const Term goals = state_.goals;
      pop(state_.current);
      state_.goals = terms_.name(event) == names_.drop ? goals : state_.goals;
    } else if (plan.is_endless) {
      fold_tail_calls();
    }
    return true;
  }
  plan_ = nullptr;
  return false;
}

}  // namespace doxa::bdi::gwendolen
