// Ends goals from outside their plans: by .succeed_goal, .fail_goal, .done, a goal condition or a
// deadline.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/goal_match.hpp"
#include "doxa/lang/bdi/folding.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// What ending a goal has made of an intention.
enum Ending : int { Untouched, GoesOn, Recovers, Over };

/// As Java's iterator does, which has fetched the next item before a visit can change the queue.
template <typename T, typename Visit>
void walk(const std::vector<T*>& queue, const Visit& visit) {
  std::unordered_set<T*> seen;
  const auto fetch = [&] {
    const auto next =
        std::ranges::find_if(queue, [&](T* each) { return seen.insert(each).second; });
    return next == queue.end() ? nullptr : *next;
  };
  for (T* item = fetch(); item != nullptr;) {
    visit(std::exchange(item, fetch()));
  }
}

}  // namespace

bool Cycle::end_goal(Term call) {
  check(is_literal(part(call, 0)), call, "first argument must be a literal");
  GoalMatch match(*this, event("+!", part(call, 0)), &current());
  match.fails = name(call) == ".fail_goal";
  end_everywhere(match);
  return true;
}

void Cycle::end_satisfied_goals() {
  if (!c_.checks_conditions) {
    return;
  }
  GoalMatch match(*this);
  try {
    end_everywhere(match);
  } catch (const JavaException&) {
    match.has_met_condition = true;
  }
  const auto has_condition = [&](const IntendedMeans* means) {
    const Term condition = part(plan(means->plan).extras, 0);
    return condition != known::none && condition != make("false");
  };
  c_.checks_conditions = match.has_met_condition ||
                         std::ranges::any_of(state_.intentions(), [&](const Intention* each) {
                           return std::ranges::any_of(each->stack, has_condition);
                         });
}

/// The deadline is of (Goal, the height of its caller), or of (Goal, known::none) after !!.
void Cycle::miss_deadline(const Errand& deadline) {
  GoalMatch match(*this, event("+!", part(deadline.subject, 0)), nullptr);
  const bool is_due = part(deadline.subject, 1) == known::none ||
                      (match.may_be_in(deadline.intention) &&
                       deadline.intention->stack.size() >= natural(part(deadline.subject, 1)));
  if (!is_due) {
    return;
  }
  match.fails = true;
  match.details = error_details("deadline_reached");
  try {
    end_everywhere(match);
  } catch (const JavaException&) {
    return;  // Jason only prints it, and leaves the other intentions alone.
  }
}

void Cycle::end_everywhere(GoalMatch& match) {
  const Term reason = make("suceed_internal_action");  // As Jason spells it.
  const auto visit = [&](Event* event, const auto& remove) {
    if (const int ending = end_in(event->intention, match); ending != Untouched) {
      remove();
      if (ending == GoesOn) {
        resume_running(*event->intention, reason);
      }
      match.reset();
    } else if (match.fits(event->trigger)) {
      end_in_event(event, match);
      match.reset();
    }
  };
  // With an atomic one, Jason walks a copy of the queue.
  const std::vector<Event*> events = c_.all_events();
  walk(c_.atomic_event == nullptr ? c_.events : events,
       [&](Event* event) { visit(event, [&] { remove_event(event); }); });
  const auto may_fit = [&](const Event* event) { return match.may_fit(*event); };
  for (Event* event : in_hash_order(c_.suspended_events, may_fit)) {
    visit(event, [&] {
      drop_events(c_.suspended_events, [&](const Event* each) { return each == event; });
    });
  }
  const std::vector<Intention*> running = c_.all_running();
  walk(c_.atomic == nullptr ? c_.running : running, [&](Intention* intention) {
    if (end_in(intention, match) > GoesOn) {
      drop_running(*intention);
      match.reset();
    }
  });
  end_in(c_.selected, match);
  match.reset();

  const auto may_be_in = [&](const Intention* intention) { return match.may_be_in(intention); };
  for (const bool is_acting : {true, false}) {
    const std::vector<Intention*> held =
        is_acting ? c_.acting
                  : transformed(c_.pending, [](const Pending& each) { return each.intention; });
    for (Intention* intention : in_hash_order(held, may_be_in)) {
      if (const int ending = end_in(intention, match); ending != Untouched) {
        is_acting ? release_acting(*intention) : release(*intention);
        if (ending == GoesOn) {
          resume_running(*intention, reason);
        }
        match.reset();
      }
    }
  }
}

/// A goal that fails while it is still an event becomes its own failure, and keeps its place.
void Cycle::end_in_event(Event* event, GoalMatch& match) {
  tell([&] {
    return fmt::format("{} {}", match.fails ? "gives up" : "has done with",
                       shown(operand(event->trigger)));
  });
  if (match.fails) {
    announce(event->trigger, "failed", make("drop_by_fail_goal"));
    event->trigger = Forms::event("-!", operand(event->trigger));
    return;
  }
  remove_event(event);
  announce_end(event->trigger, "achieved");
  if (Intention* const intention = event->intention) {
    advance(top(*intention));
    clear_finished(*intention);
    add_running(*intention);
  }
}

/// Takes off the lowest intended means that fits, and all above it. Of the branches of a fork, only
/// the first to lose a goal below the fork is told so; and none is, once they have all joined.
IntendedMeans* Cycle::pop_goal(Intention& intention, GoalMatch& match) {
  need_goal_order(intention, match.trigger());
  // What lies below a folded frame is unknown. That is harmless only if all of it ends at once.
  const auto is_folded_atomic = [&](const IntendedMeans* each) {
    return each->is_atomic && is_folded(*each);
  };
  const bool sees_below = match.fails || (&intention == c_.selected &&
                                          std::ranges::any_of(intention.stack, is_folded_atomic));
  bool is_lost = false;
  IntendedMeans* lowest = nullptr;
  for (std::size_t level = intention.stack.size(); level-- > 0;) {
    if (const IntendedMeans& means = *intention.stack[level]; match.fits(means)) {
      is_lost = is_folded(means) && (is_lost || sees_below || means.is_thinned);
      while (intention.stack.size() > level) {
        lowest = &pop(intention);
      }
    }
  }
  if (lowest != nullptr && match.fails && has_folded(intention)) {
    is_lost = is_lost || is_folded(top(intention)) || top(intention).is_thinned ||
              !unifiable(terms, top(intention).unifier.call, operand(match.trigger()));
  }
  if (is_lost) {
    throw needs_whole_stack("ends a goal in the middle of a loop", context_);
  }
  if (lowest != nullptr && intention.fork != nullptr &&
      intention.stack.size() < intention.fork_point) {
    if (intention.fork->unfinished <= 0) {
      intention.stack.clear();
      return nullptr;
    }
    intention.fork->unfinished = 0;
  }
  return lowest;
}

int Cycle::end_in(Intention* intention, GoalMatch& match) {
  const IntendedMeans* const ended = intention == nullptr ? nullptr : pop_goal(*intention, match);
  if (ended == nullptr) {
    return Untouched;
  }
  tell([&] {
    return fmt::format("{} {}", match.fails ? "gives up" : "has done with",
                       shown(operand(ended->trigger)));
  });
  if (!match.fails) {
    if (intention->owner != nullptr) {
      return Over;
    }
    announce_end(ended->trigger, "achieved");
    const bool goes_on = !intention->stack.empty();
    if (goes_on && intention != c_.selected) {
      advance(top(*intention));
    }
    clear_finished(*intention);
    return goes_on ? GoesOn : Over;
  }

  announce(ended->trigger, "failed", make("drop_by_fail_goal"));
  if (intention->stack.empty()) {
    warn(
        "throws an exception when the lowest goal of an intention is made to fail, and runs no "
        "failure plan for it",
        "make it a subgoal of another goal");
  } else if (intention == c_.selected && has_acted_) {
    warn("lets an intention that makes its own goal fail go on after that goal", "use .fail");
  }
  const Recovery recovery = find_recovery(*intention, {match.trigger()}, top(*intention).scope);
  if (!recovery.request) {
    announce_end(ended->trigger);
    note_failure(ended->trigger, {}, no_term);
    give_up(intention, ended->trigger, "is made to fail, and no failure plan applies");
    return Over;
  }
  Request failure = *recovery.request;
  failure.trigger = event(sign(failure.trigger), annotate(operand(failure.trigger), match.details));
  post_failure(failure, intention, {}, no_term, known::none);
  return Recovers;
}

/// Ends a goal of the current intention, or of the one whose sub-plan it runs. If there is none,
/// the intention is lost.
bool Cycle::done(Term call) {
  Intention& intention = *c_.selected;
  Term trigger = current().trigger;
  if (terms.is_compound(call)) {
    check(is_literal(part(call, 0)), call, "first argument must be a literal");
    trigger = event("+!", part(call, 0));
  } else if (intention.owner != nullptr) {
    const auto ending = std::find_if(intention.stack.rbegin(), intention.stack.rend(),
                                     [&](const IntendedMeans* means) {
                                       return plan(means->plan).label == make("artificial_plan");
                                     });
    if (intention.stack.rend() - ending < 2) {
      return false;
    }
    trigger = (*(ending + 1))->trigger;
  }
  GoalMatch match(*this, trigger, nullptr);
  if (end_in(&intention, match) == Untouched) {
    return false;
  }
  if (Intention* const owner = intention.owner) {
    match.reset();
    if (end_in(owner, match) == GoesOn) {
      drop_intention(*owner);
      add_running(*owner);
    }
    return false;
  }
  for (const Circumstance::Placed& placed : c_.all_intentions()) {
    if (Intention& copy = *placed.intention; copy.owner == &intention) {
      if (std::erase(c_.running, &copy) == 0 && !release(copy)) {
        release_acting(copy);
      }
    }
  }
  return true;
}

}  // namespace doxa::bdi::agentspeak
