// What Jason leaves to other threads happens by itself, some time: a timer. Unless Options::timed,
// it can run out in any cycle, and must when nothing else can happen.

#include <algorithm>
#include <cmath>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/goal_match.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::start_timer(Kind kind, Intention* intention, Term subject, Term duration) {
  double left = 0;
  if (program_.options.timed) {
    duration = reasoner_.concrete(duration);
    left = terms.is_number(duration) && std::isfinite(terms.value(duration))
               ? std::max(std::floor(terms.value(duration)), 0.0)
               : 0;
  }
  // A second timer for the same wait or goal can do nothing that the first could not. After !!,
  // each may end only one intention.
  const auto is_same = [&](const Errand& other) {
    return other.kind == kind && other.intention == intention && other.subject == subject &&
           other.left == left;
  };
  const auto enough = static_cast<std::ptrdiff_t>(
      intention == nullptr ? c_.live_intentions().size() + c_.events.size() : 1);
  if ((kind == Kind::TimeOut || kind == Kind::Deadline) && !has_sleep_plans() &&
      std::ranges::count_if(c_.timers, is_same) >= std::max<std::ptrdiff_t>(enough, 1)) {
    c_.timers.erase(std::ranges::find_if(c_.timers, is_same));
  }
  c_.timers.push_back({kind, intention, subject, left});
}

/// Most timers leave a task for the next deliberation, so they need run out only just before one.
/// Some reach into the queues themselves, and so also run out before each phase that fills those.
bool Cycle::may_run_out(const Errand& timer) const {
  if (timer.left > 0 || timer.kind == Kind::Perform || timer.is_result() || move_.leaves_input) {
    return false;
  }
  if (state_.phase == Phase::Deliberate || state_.life != MentalState::Life::Alive) {
    return true;
  }
  const bool is_direct =
      timer.kind == Kind::Post || timer.kind == Kind::GiveUp || timer.kind == Kind::Resume;
  if (program_.options.timed) {
    return false;
  }
  if (state_.phase == Phase::Sense) {
    return has_sleep_plans() ||
           (is_direct && (!state_.inbox.empty() || state_.percepts != known::none));
  }
  return is_direct && (c_.has_running() || !c_.acting.empty() || c_.checks_conditions);
}

/// Lets one timer run out, or none.
bool Cycle::run_timers() {
  const std::vector<std::size_t> due =
      filtered(indices_below<std::size_t>(c_.timers.size()),
               [&](std::size_t i) { return may_run_out(c_.timers[i]); });
  if (due.empty()) {
    return false;
  }
  const std::size_t choice = program_.options.timed ? 1 + choices_.choose_order(due.size())
                                                    : choices_.choose_order(1 + due.size());
  if (choice == 0) {
    return false;
  }
  if (!program_.options.timed && !context_.interleaves_freely) {
    choices_.gap = {Hazard::Kind::Cutoff,
                    "this scheduler lets a wait run out before other agents can get far",
                    "use --scheduler free, or --timed"};
  }
  Errand timer = c_.timers[due[choice - 1]];
  timer.is_oldest = false;
  c_.timers.erase(c_.timers.begin() + static_cast<std::ptrdiff_t>(due[choice - 1]));
  run_out(timer);
  return true;
}

/// The timer's thread queues the event first, and then wakes those that wait for it.
void Cycle::post_in_time(Term trigger) {
  tell([&] { return fmt::format("finds that it is time for {}", shown(trigger)); });
  const auto before = static_cast<std::ptrdiff_t>(c_.tasks.size());
  post(trigger);
  const std::vector<Errand> wakings(c_.tasks.begin() + before, c_.tasks.end());
  if (!wakings.empty() && !program_.options.timed && choices_.choose_order(2) == 1) {
    c_.tasks.erase(c_.tasks.begin() + before, c_.tasks.end());
    append_all(c_.timers, wakings);
  }
}

void Cycle::run_out(const Errand& timer) {
  switch (timer.kind) {
    case Kind::Stop:
      stop_agents(timer.subject);
      break;
    case Kind::Post:
      post_in_time(timer.subject);
      break;
    case Kind::Deliver:
      state_.inbox.push_back(timer.subject);
      break;
    case Kind::GiveUp:
      give_up_on_answers(timer);
      break;
    case Kind::Resume:
      tell([] { return "has the intention that gave up in its queue again"; });
      resume_running(*timer.intention, timer.subject);
      break;
    default: {
      std::erase(c_.listeners, Errand{Kind::Listen, timer.intention, timer.subject});
      // It may have run out before some of the tasks were left.
      const std::size_t later =
          program_.options.timed ? 0 : choices_.choose_order(c_.tasks.size() + 1);
      c_.tasks.insert(c_.tasks.end() - static_cast<std::ptrdiff_t>(later), timer);
    }
  }
}

/// Whether the timer can do nothing any more, or nothing that a later one could not.
bool Cycle::is_idle(const Errand& timer) {
  if (timer.kind == Kind::GiveUp) {
    return find_pending(nullptr, make("$ask", {timer.subject})) == nullptr;
  }
  if (program_.options.timed) {
    return false;
  }
  if (timer.kind == Kind::Deadline) {
    const GoalMatch match(*this, event("+!", part(timer.subject, 0)), nullptr);
    const auto is_own = [&](const Intention* each) {
      return timer.intention == nullptr || each == timer.intention;
    };
    const auto awaits_plan = [&](const Event* each) {
      return is_own(each->intention) && match.may_fit(*each);
    };
    return std::ranges::none_of(c_.all_events(), awaits_plan) &&
           std::ranges::none_of(c_.suspended_events, awaits_plan) &&
           std::ranges::none_of(state_.intentions(), [&](const Intention* each) {
             return is_own(each) && match.may_be_in(each);
           });
  }
  if (timer.kind != Kind::TimeOut ||
      find_pending(timer.intention, key_of_wait(timer.subject)) != nullptr) {
    return false;
  }
  const std::size_t arity = terms.arguments(timer.subject).size();
  return arity == 1 || std::ranges::none_of(program_.sights.waits, [&](Term other) {
           return terms.arguments(other).size() != arity &&
                  could_match(terms, part(key_of_wait(other), 0),
                              part(key_of_wait(timer.subject), 0));
         });
}

/// Jason never cancels a limit, and one that has nothing left to end still wakes the agent.
void Cycle::drop_timers(const std::function<bool(const Errand&)>& is_spent) {
  if (c_.timers.empty()) {
    return;
  }
  const Term no_goal = terms.tuple({known::none, known::none});
  for (Errand& timer : c_.timers) {
    const bool is_limit = timer.kind == Kind::TimeOut || timer.kind == Kind::Deadline;
    if (is_limit && has_sleep_plans() && is_spent(timer)) {
      timer = {Kind::Deadline, nullptr, no_goal, timer.left, timer.is_oldest};
    }
  }
  std::erase_if(c_.timers,
                [&](const Errand& timer) { return timer.subject != no_goal && is_spent(timer); });
}

void Cycle::drop_idle_errands() {
  if (c_.timers.empty() && c_.listeners.empty() && c_.tasks.empty()) {
    return;
  }
  const std::vector<Intention*> live = c_.live_intentions();
  const auto is_orphan = [&](const Errand& errand) {
    const bool reaches_out = errand.kind == Kind::Perform || errand.kind == Kind::Performing;
    const bool is_lost =
        errand.intention == nullptr ? errand.is_result() : !errand.intention->is_in(live);
    return is_lost && !reaches_out;
  };
  std::erase_if(c_.listeners, is_orphan);
  std::erase_if(c_.tasks, is_orphan);
  // In this order, since is_idle() lists the intentions anew.
  drop_timers(is_orphan);
  drop_timers([&](const Errand& timer) { return is_idle(timer); });
}

}  // namespace doxa::bdi::agentspeak
