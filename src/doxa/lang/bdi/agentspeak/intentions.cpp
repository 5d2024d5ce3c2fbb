// The internal actions that drop, suspend and resume intentions.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/goal_match.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::drop_events(std::vector<Event*>& queue, const std::function<bool(const Event*)>& test) {
  for (Event* event : filtered(queue, test)) {
    std::erase(queue, event);
    if (event->intention != nullptr) {
      note_dropped(*event->intention);
    }
  }
}

bool Cycle::drop(Term call) {
  if (!terms.is_compound(call)) {
    return false;
  }
  const Term goal = part(call, 0);
  check(!terms.is_number(goal) && !is_string(goal), call,
        fmt::format("first argument '{}' must be a literal or variable", text(goal)));
  IntendedMeans& caller = current();
  bool goes_on = true;
  if (name(call) != ".drop_event") {
    GoalMatch match(*this, event("+!", goal), &caller);
    const auto may_be_in = [&](const Intention& intention) { return match.may_be_in(&intention); };
    using Demand = HashOrder::Demand;
    const Demand demand = hears_goals()           ? Demand::All
                          : terms.is_ground(goal) ? Demand::None
                                                  : Demand::First;
    for (const Circumstance::Placed& placed : listed_intentions(reasoner_, may_be_in, demand)) {
      if (match.is_in(*placed.intention)) {
        drop_intention(*placed.intention);
        goes_on = goes_on && placed.intention != c_.selected;
        match.reset();
      }
    }
  }
  if (name(call) != ".drop_intention") {
    const Term bound = event("+!", part(caller.unifier.call, 0));
    const auto fits = [&](const Event* event) {
      const bool does = unifiable(terms, bound, event->trigger);
      if (!does && unifiable(terms, Forms::event("+!", goal), event->trigger)) {
        warn("misses the goals that differ from the first that this action finds",
             "use .findall with .desire, and take them one by one");
      }
      return does;
    };
    drop_events(c_.events, fits);
    drop_events(c_.suspended_events, fits);
  }
  return goes_on;
}

/// The current intention stays.
bool Cycle::drop_all(Term call) {
  const auto note_all = [&](const std::vector<Intention*>& dropped) {
    for (Intention* intention : dropped) {
      if (intention != nullptr) {
        note_dropped(*intention);
      }
    }
  };
  const auto in_any_order = [&](const std::vector<Intention*>& all) {
    return hears_goals() ? reasoner_.hashes.shuffled(all) : all;
  };
  const auto owners = [](const auto& holders, const auto& owner) {
    return transformed(holders, [&](const auto& each) { return std::invoke(owner, each); });
  };
  if (name(call) != ".drop_all_events") {
    c_.atomic = nullptr;
    note_all(c_.running);
    c_.running.clear();
    note_all(in_any_order(owners(c_.pending, &Pending::intention)));
    c_.pending.clear();
    note_all(in_any_order(c_.acting));
    c_.acting.clear();
    for (Event* event : c_.all_events()) {
      if (event->intention != nullptr) {
        remove_event(event);
      }
    }
    drop_events(c_.suspended_events,
                [](const Event* event) { return event->intention != nullptr; });
    std::erase_if(c_.timers, [&](const Errand& timer) {
      return timer.kind == Kind::Post && name(operand(timer.subject)) != "jag_shutting_down";
    });
  }
  if (name(call) != ".drop_all_intentions") {
    note_all(owners(c_.all_events(), &Event::intention));
    std::erase_if(c_.events, [&](const Event* event) {
      return name(call) == ".drop_all_events" || is_goal(event->trigger);
    });
    c_.atomic_event = nullptr;
    note_all(owners(c_.suspended_events, &Event::intention));
    c_.suspended_events.clear();
  }
  return true;
}

bool Cycle::suspend(Term call) {
  const Term reason = make("suspend_ia");
  const auto suspend_as = [&](Intention& intention, std::string_view key) {
    intention.is_suspended = true;
    hold(intention, make(key), reason, true);
  };
  if (!terms.is_compound(call)) {
    suspend_as(*c_.selected, "$suspended_itself");
    return false;
  }
  check(is_literal(part(call, 0)), call, "first argument must be a literal");
  GoalMatch match(*this, event("+!", part(call, 0)), &current());
  // The first goal that is met narrows the pattern, and the order of the rest shows only in
  // meta-events.
  const auto in_order = [&](const std::vector<Intention*>& all) {
    using Demand = HashOrder::Demand;
    const Demand demand = hears_goals()                      ? Demand::All
                          : terms.is_ground(match.trigger()) ? Demand::None
                                                             : Demand::First;
    return reasoner_.hashes.shuffled(
        filtered(all, [&](const Intention* each) { return match.may_be_in(each); }), demand);
  };
  for (Intention* intention : in_order(c_.acting)) {
    if (match.is_in(*intention)) {
      suspend_as(*intention, "$suspended");
    }
  }
  for (Intention* intention :
       in_order(transformed(c_.pending, [](const Pending& held) { return held.intention; }))) {
    if (match.is_in(*intention)) {
      intention->is_suspended = true;
      announce(event("+!", part(call, 0)), "suspended", reason);
      notify_listeners();
    }
  }
  for (Intention* intention : c_.all_running()) {
    if (match.is_in(*intention)) {
      remove_running(*intention);
      suspend_as(*intention, "$suspended");
    }
  }
  const bool suspends_itself = match.is_in(*c_.selected);
  if (suspends_itself) {
    suspend_as(*c_.selected, "$suspended_itself");
  }
  // Jason files an event under its text and a count that starts anew, so one can displace another.
  std::size_t filed = 0;
  for (Event* event : c_.all_events()) {
    Intention* const intention = event->intention;
    if (!match.fits(event->trigger) && (intention == nullptr || !match.is_in(*intention))) {
      continue;
    }
    remove_event(event);
    event->order = Event::Order::Fixed;
    event->number = filed++;
    std::erase_if(c_.suspended_events, [&](const Event* other) {
      return other->number == event->number && other->trigger == event->trigger &&
             terms.is_ground(event->trigger);
    });
    c_.suspended_events.push_back(event);
    if (is_new_goal(event->trigger)) {
      announce(event->trigger, "suspended", reason);
    }
    notify_listeners();
    if (intention != nullptr) {
      intention->reason = sees(Sights::Reasons) ? reason : Term{known::none};
      intention->is_suspended = true;
    }
  }
  return !suspends_itself;
}

bool Cycle::resume_goal(Term call) {
  check(is_literal(part(call, 0)), call, "first argument must be a literal");
  GoalMatch match(*this, event("+!", part(call, 0)), &current());
  const Term reason = make("resume_ia");
  const auto may_resume = [&](const Pending& held) {
    return held.intention->is_suspended && match.may_be_in(held.intention);
  };
  for (const Pending& held : in_hash_order(c_.pending, may_resume)) {
    Intention& intention = *held.intention;
    if (!intention.is_suspended || !match.is_in(intention)) {
      continue;
    }
    intention.is_suspended = false;
    announce_top(intention, "resumed", reason);
    if (!name(held.key).starts_with("$suspended")) {
      announce_top(intention, "waiting", intention.reason);
      continue;
    }
    // An atomic intention is left marked as waiting.
    c_.pending.erase(c_.pending.begin() + (find_pending(&intention, held.key) - c_.pending.data()));
    if (!contains(c_.acting, &intention)) {
      resume_running(intention);
    }
    if (name(held.key) == "$suspended_itself") {
      advance(top(intention));
    }
  }
  const auto may_fit = [&](const Event* event) { return match.may_fit(*event); };
  for (Event* event : in_hash_order(c_.suspended_events, may_fit)) {
    Intention* const intention = event->intention;
    if (!match.fits(event->trigger) && (intention == nullptr || !match.is_in(*intention))) {
      continue;
    }
    std::erase(c_.suspended_events, event);
    event->number = 0;
    if (intention == nullptr) {
      announce(event->trigger, "resumed", reason);
    } else {
      announce_top(*intention, "resumed", reason);
    }
    add_event(event);
    if (intention != nullptr) {
      intention->is_suspended = false;
    }
  }
  return true;
}

}  // namespace doxa::bdi::agentspeak
