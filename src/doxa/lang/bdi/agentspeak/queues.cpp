// Moves events and intentions between the queues of the circumstance, and tells the listeners.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {
namespace {

template <typename T, typename Test>
bool erase_first(std::vector<T>& items, const Test& test) {
  const auto found = std::ranges::find_if(items, test);
  if (found == items.end()) {
    return false;
  }
  items.erase(found);
  return true;
}

bool has_interest(const Forms& forms, const IntendedMeans& means) {
  const Term subplans = forms.part(forms.plan(means.plan).extras, 1);
  return std::ranges::any_of(forms.terms.elements(subplans), [&](Term packed) {
    const Term trigger = forms.plan(packed).trigger;
    return !forms.is_goal(trigger) && forms.is_literal(forms.operand(trigger));
  });
}

bool has_condition(const Forms& forms, const IntendedMeans& means) {
  return forms.part(forms.plan(means.plan).extras, 0) != known::none;
}

}  // namespace

IntendedMeans& Cycle::top(const Intention& intention) {
  if (intention.stack.empty()) {
    throw JavaException();
  }
  return *intention.stack.back();
}

/// Unless the program can count them, a number is used again once nothing holds it.
Intention& Cycle::new_intention() {
  std::size_t number = sees(Sights::Counter) ? ++c_.intentions_made : 0;
  if (sees(Sights::Numbers) && number == 0) {
    std::vector<Term> held;
    for (const Intention* other : c_.live_intentions()) {
      held.push_back(other->number);
      for (const IntendedMeans* means : other->stack) {
        append_all(held, subterms_if(terms, means->unifier.values,
                                     [&](Term each) { return terms.is_number(each); }));
      }
    }
    for (number = 1; contains(held, count(number));) {
      ++number;
    }
  }
  return *c_.keep(Intention{.number = count(number)});
}

void Cycle::push(Intention& intention, IntendedMeans& means) const {
  intention.stack.push_back(&means);
  intention.interests += has_interest(*this, means) ? 1 : 0;
  intention.conditions += has_condition(*this, means) ? 1 : 0;
}

IntendedMeans& Cycle::pop(Intention& intention) const {
  IntendedMeans& means = top(intention);
  intention.stack.pop_back();
  intention.interests -= intention.interests > 0 && has_interest(*this, means) ? 1 : 0;
  intention.conditions -= intention.conditions > 0 && has_condition(*this, means) ? 1 : 0;
  return means;
}

Event* Cycle::post(const Event& event) {
  Event* const kept = c_.keep(event);
  add_event(kept);
  return kept;
}

void Cycle::post(Term trigger, Intention* intention) {
  if (intention == nullptr && !is_goal(trigger) && is_sure_to_be_ignored(trigger)) {
    notify_listeners(trigger);
  } else {
    post({{normalise(terms, trigger)}, intention});
  }
}

void Cycle::add_event(Event* event) {
  if (event->intention != nullptr && event->intention->is_atomic()) {
    c_.atomic_event = event;
  } else {
    c_.events.push_back(event);
  }
  if (is_new_goal(event->trigger)) {
    announce(Forms::event("+!", operand(event->trigger)), "pending");
  }
  notify_listeners(event->trigger);
}

/// Such a change of belief would cost no cycle, so it need not be queued.
bool Cycle::is_sure_to_be_ignored(Term trigger) const {
  const auto may_bring_plans = [&](const Request* request) {
    return name(positive(operand(request->trigger))) == "kqml_received";
  };
  const auto is_learning = [&](const Intention* intention) {
    return !intention->stack.empty() && may_bring_plans(intention->stack.front());
  };
  return !program_.options.settings.requeues && !sees(Sights::NewPlans) &&
         state_.plans == known::none && !has_candidate(trigger) &&
         std::ranges::none_of(c_.events, may_bring_plans) &&
         std::ranges::none_of(c_.live_intentions(), is_learning) && !has_sleep_plans();
}

/// Takes out the first event that is like this one.
void Cycle::remove_event(Event* event) {
  const auto is_like = [&](const Event* other) {
    return other == event || (other != nullptr && other->intention == event->intention &&
                              other->trigger == event->trigger && terms.is_ground(event->trigger));
  };
  if (is_like(c_.atomic_event)) {
    c_.atomic_event = nullptr;
  } else if (!erase_first(c_.events, is_like)) {
    return;
  }
  if (event->intention != nullptr) {
    note_dropped(*event->intention);
  }
}

void Cycle::add_running(Intention& intention) {
  if (intention.is_atomic()) {
    c_.atomic = &intention;
  } else {
    c_.running.push_back(&intention);
  }
  c_.checks_conditions = c_.checks_conditions || intention.conditions > 0;
  notify_listeners();
}

void Cycle::resume_running(Intention& intention, Term reason) {
  add_running(intention);
  announce_top(intention, "executing", reason);
}

bool Cycle::remove_running(Intention& intention) {
  if (c_.atomic == &intention) {
    c_.atomic = nullptr;
    return true;
  }
  return erase_first(c_.running, [&](const Intention* other) { return other == &intention; });
}

void Cycle::drop_running(Intention& intention) {
  if (remove_running(intention)) {
    note_dropped(intention);
  }
}

/// An atomic intention keeps the agent to itself while it waits.
void Cycle::note_wait(Intention& intention, Term reason) {
  if (intention.is_atomic()) {
    c_.atomic = &intention;
    c_.atomic_is_waiting = true;
  }
  intention.reason = sees(Sights::Reasons) ? normalise(terms, reason) : Term{known::none};
}

void Cycle::hold(Intention& intention, Term key, Term reason, bool is_suspension) {
  note_wait(intention, reason);
  if (find_pending(&intention, key) == nullptr) {
    c_.pending.push_back({&intention, key});
  }
  announce_top(intention, is_suspension ? "suspended" : "waiting", reason);
}

/// No intention, or no_term for the key, fits any.
Pending* Cycle::find_pending(const Intention* intention, Term key) {
  const auto found = std::ranges::find_if(c_.pending, [&](const Pending& held) {
    return (intention == nullptr || held.intention == intention) &&
           (key == no_term || held.key == key);
  });
  return found == c_.pending.end() ? nullptr : &*found;
}

/// Takes the intention from among the pending ones, if it is there under this key, or under any.
bool Cycle::release(Intention& intention, Term key) {
  const Pending* const held = find_pending(&intention, key);
  if (held == nullptr) {
    return false;
  }
  c_.pending.erase(c_.pending.begin() + (held - c_.pending.data()));
  c_.atomic_is_waiting = c_.atomic_is_waiting && !intention.is_atomic();
  return true;
}

bool Cycle::release_acting(Intention& intention) {
  if (std::erase(c_.acting, &intention) == 0) {
    return false;
  }
  c_.atomic_is_waiting = c_.atomic_is_waiting && !intention.is_atomic();
  return true;
}

/// Jason's order is that of their numbers modulo 16. It shows only in the meta-events.
void Cycle::drop_branches(const Fork& fork) {
  std::vector<Errand> earlier;
  for (Intention* branch : fork.branches) {
    const auto before = static_cast<std::ptrdiff_t>(c_.tasks.size());
    drop_intention(*branch);
    const std::vector<Errand> left(c_.tasks.begin() + before, c_.tasks.end());
    if (hears_goals() && !left.empty() && !earlier.empty() && left != earlier) {
      reasoner_.doubt(
          "the program hears of branches that Jason drops in the order of their numbers");
    }
    earlier = left.empty() ? earlier : left;
  }
}

void Cycle::drop_intention(Intention& intention) {
  for (Event* event : c_.all_events()) {
    if (event->intention == &intention) {
      remove_event(event);
    }
  }
  drop_events(c_.suspended_events,
              [&](const Event* event) { return event->intention == &intention; });
  if (release_acting(intention)) {
    note_dropped(intention);
  }
  drop_running(intention);
  if (release(intention)) {
    note_dropped(intention);
  }
}

}  // namespace doxa::bdi::agentspeak
