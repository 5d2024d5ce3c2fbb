// Two things listen to the queues: the plans for meta-events, and each .wait for an event or a
// condition. Both leave tasks for the start of the next deliberation. A condition is tested only
// when something in the queues moves.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

/// Jason looks for plans for meta-events after it has loaded a file, and after .add_plan.
void Cycle::listen_for_goals() {
  const auto is_meta = [&](Term packed) { return sign(plan(packed).trigger).starts_with('^'); };
  state_.hears_goals =
      state_.hears_goals || std::ranges::any_of(state_.library(terms, program_), is_meta);
}

/// Leads to ^!Goal[state(State)[reason(Reason)]].
void Cycle::announce(Term trigger, std::string_view state, Term reason) {
  if (!hears_goals() || !is_goal(trigger)) {
    return;
  }
  const Term why = make("reason", {reason == known::none ? terms.string("") : reason});
  const Term meta =
      event(sign(trigger).ends_with('!') ? "^!" : "^?",
            annotate(operand(trigger), {annotate(make("state", {make(state)}), {why})}));
  if (sees(Sights::NewPlans) || has_candidate(meta) || has_sleep_plans()) {
    c_.tasks.push_back({Kind::Announce, nullptr, normalise(terms, meta)});
  }
}

void Cycle::announce_end(Term trigger, std::string_view state) {
  if (!state.empty()) {
    announce(trigger, state);
  }
  announce(trigger, "finished");
}

void Cycle::announce_top(const Intention& intention, std::string_view state, Term reason) {
  if (hears_goals() && is_new_goal(top(intention).trigger)) {
    announce(top(intention).trigger, state, reason);
  }
  notify_listeners();
}

void Cycle::note_dropped(Intention& intention) {
  for (std::size_t level = intention.stack.size(); hears_goals() && level-- > 0;) {
    if (is_new_goal(intention.stack[level]->trigger)) {
      announce_end(intention.stack[level]->trigger, "dropped");
    }
  }
  // An atomic one is dropped as if it ran, and only its .wait takes it from the pending ones.
  if (const Pending* held = find_pending(&intention, no_term);
      held != nullptr && c_.atomic_is_waiting && name(held->key) == "$wait") {
    c_.tasks.push_back({Kind::Release, &intention, held->key});
  }
  std::erase_if(c_.listeners, [&](const Errand& each) { return each.intention == &intention; });
  drop_timers([&](const Errand& timer) {
    return timer.kind == Kind::TimeOut && timer.intention == &intention;
  });
  notify_listeners();
}

/// `trigger` is the event that has just been added, if one has.
void Cycle::notify_listeners(Term trigger) {
  for (std::size_t i = 0; i < c_.listeners.size();) {
    const Errand listener = c_.listeners[i];
    const Term call = listener.subject;
    const Term awaited = part(call, 0);
    std::optional<Term> met;
    if (!is_event(awaited)) {
      const std::vector<Term> solved = reasoner_.instances(call, awaited, 1);
      met = solved.empty() ? std::nullopt : std::optional(solved.front());
    } else if (trigger != no_term) {
      met = specialise(terms, call, awaited, trigger);
    }
    if (!met) {
      ++i;
      continue;
    }
    c_.listeners.erase(c_.listeners.begin() + static_cast<std::ptrdiff_t>(i));
    c_.tasks.push_back({Kind::Wake, listener.intention, terms.tuple({call, *met})});
  }
}

void Cycle::run_tasks() {
  while (!c_.tasks.empty()) {
    const Errand task = c_.tasks.front();
    c_.tasks.erase(c_.tasks.begin());
    if (task.kind == Kind::Deadline) {
      miss_deadline(task);
    } else if (task.kind == Kind::Release) {
      release(*task.intention, task.subject);
    } else if (task.kind != Kind::Announce) {
      wake(task);
    } else if (has_candidate(task.subject)) {
      const auto ordinary = std::ranges::find_if(
          c_.events, [&](const Event* other) { return !sign(other->trigger).starts_with('^'); });
      c_.events.insert(ordinary, c_.keep(Event{{task.subject}}));
      notify_listeners(task.subject);
    }
  }
}

}  // namespace doxa::bdi::agentspeak
