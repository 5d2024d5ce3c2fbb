// An action goes to a pool of threads. It takes effect at any time after it is asked for, and its
// result comes back at any time after that; the agent's other intentions go on meanwhile.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::request_action(Term action) {
  Intention& intention = *c_.selected;
  current().unifier.call = action;
  note_wait(intention, action);
  note_action(action);
  if (!contains(c_.acting, &intention)) {
    c_.acting.push_back(&intention);
  }
  announce_top(intention, "waiting", make("action", {action}));
  if (java().acts) {
    act_in_java(intention, action);
    return;
  }
  if (program_.options.actions_fail) {
    tell([&] { return fmt::format("tries {} without an environment", shown(action)); });
    c_.feedback.push_back({Kind::Fail, &intention, make("noenv")});
    return;
  }
  const bool is_all_that_happens = context_.is_alone && can_sleep() && c_.tasks.empty() &&
                                   c_.timers.empty() && !sees(Sights::Selection) &&
                                   !has_sleep_plans();
  const Term site = part(next_deed(current()), 2);
  c_.timers.push_back(
      {Kind::Perform, &intention, terms.tuple({normalise(terms, terms.core(action)), site})});
  const bool is_instant = program_.options.instant_actions || program_.options.timed;
  if (is_instant || is_all_that_happens) {
    perform(c_.timers.back());
    state_.must_sense = is_instant;
  } else {
    tell([&] { return fmt::format("asks to do {}", shown(action)); });
  }
}

/// Lets one action take effect, or none.
bool Cycle::perform_request() {
  const std::vector<std::size_t> requests =
      filtered(indices_below<std::size_t>(c_.timers.size()),
               [&](std::size_t i) { return c_.timers[i].kind == Kind::Perform; });
  const std::size_t choice = choices_.choose_order(1 + requests.size());
  if (choice > 0) {
    perform(c_.timers[requests[choice - 1]]);
  }
  return choice > 0;
}

void Cycle::perform(Errand& request) {
  request.kind = Kind::Performing;
  move_.action = part(request.subject, 0);
  move_.location = program_.location_of(part(request.subject, 1));
}

Move Cycle::resume(Term result) {
  const auto request = std::ranges::find(c_.timers, Kind::Performing, &Errand::kind);
  if (request == c_.timers.end()) {
    return finish();
  }
  // The step began before the action, and has already served the oldest timer or not.
  c_.timers.front().is_oldest = state_.neglects_timer;
  const Errand done{result == no_term ? Kind::Fail : Kind::Succeed, request->intention};
  if (result != no_term && contains(c_.acting, done.intention) && !done.intention->stack.empty()) {
    Unifier& unifier = top(*done.intention).unifier;
    unifier.bind(terms, terms.core(unifier.call), result);
  }
  c_.timers.erase(request);
  (program_.options.timed ? c_.feedback : c_.timers).push_back(done);
  return finish();
}

/// Lets results come back, up to one that the agent will look at. Tells whether any has.
bool Cycle::await_result() {
  const std::size_t before = c_.feedback.size();
  while (!c_.has_feedback()) {
    const std::vector<std::size_t> coming =
        filtered(indices_below<std::size_t>(c_.timers.size()),
                 [&](std::size_t i) { return c_.timers[i].is_result(); });
    const std::size_t choice = choices_.choose_order(1 + coming.size());
    if (choice == 0) {
      break;
    }
    const auto result = c_.timers.begin() + static_cast<std::ptrdiff_t>(coming[choice - 1]);
    c_.feedback.push_back({result->kind, result->intention, result->subject});
    c_.timers.erase(result);
  }
  return c_.feedback.size() > before;
}

/// Checks the goal conditions, and takes in the first result that an intention still waits for. It
/// need not be the result of the action that the intention waits for now.
void Cycle::take_result() {
  for (end_satisfied_goals(); c_.has_feedback(); end_satisfied_goals()) {
    if (!select_result()) {
      return;
    }
    const Errand result = c_.feedback.front();
    c_.feedback.erase(c_.feedback.begin());
    if (result.intention == nullptr || !release_acting(*result.intention)) {
      await_result();
      continue;
    }
    Intention& intention = *result.intention;
    const Term action = intention.stack.empty() ? Term{known::none} : top(intention).unifier.call;
    if (!intention.stack.empty()) {
      locate(top(intention));
    }
    if (result.kind == Kind::Fail) {
      // Java gives (message, reason).
      const bool is_bare = result.subject == make("noenv");
      const Term message = part(result.subject, 0);
      std::vector<Term> details =
          error_details("action_failed", is_bare              ? "no environment configured!"
                                         : is_string(message) ? plain_text(message)
                                                              : "");
      if (const Term reason = is_bare ? result.subject : part(result.subject, 1);
          reason != known::none) {
        details.push_back(reason);
      }
      fail(intention, details, "action_failed");
      c_.atomic = c_.atomic_is_waiting ? c_.atomic : nullptr;
      return;
    }
    tell([&] { return fmt::format("learns that {} is done", shown(action)); });
    proceed(intention);
    clear_finished(intention);
    for (std::size_t level = intention.stack.size(); level-- > 0;) {
      announce(intention.stack[level]->trigger, "executing", make("action_executed", {action}));
    }
    return;
  }
}

}  // namespace doxa::bdi::agentspeak
