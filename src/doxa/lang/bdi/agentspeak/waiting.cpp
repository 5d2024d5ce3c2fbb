// .wait and .at. An intention that waits is pending under a key that says what for. Its listener
// and its timer are objects of their own, which wake whatever they find under that key; so one that
// is left over from an earlier wait can end a later one.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// In milliseconds. As a power of two, it has every whole number among its random fractions.
constexpr double longest_delay = 0x1p31;

/// The milliseconds in "now +3 seconds".
std::optional<double> delay_in(std::string_view text) {
  const auto skip = [&](std::string_view word) {
    const bool is_there = text.starts_with(word);
    text.remove_prefix(is_there ? word.size() : 0);
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return is_there;
  };
  int amount = 0;
  if (!skip("now") || !skip("+")) {
    return std::nullopt;
  }
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  if (error != std::errc()) {
    return std::nullopt;
  }
  skip(text.substr(0, static_cast<std::size_t>(end - text.data())));
  constexpr std::pair<std::string_view, double> units[] = {
      {"second", 1e3}, {"minute", 60e3}, {"hour", 3600e3}, {"day", 86400e3}};
  for (const auto& [unit, length] : units) {
    if (text == unit.substr(0, 1) || text.starts_with(unit)) {
      return amount * length;
    }
  }
  return amount;
}

}  // namespace

bool Cycle::wait(Term call) {
  std::vector<Term> arguments = parts(call);
  const auto is_time = [&](Term term) {
    return terms.is_number(term) ||
           (terms.kind(term) == TermKind::Arithmetic && terms.is_ground(term));
  };
  Unifier& unifier = current().unifier;
  const bool is_pause = is_time(arguments[0]);
  if (is_pause) {
    arguments.resize(1);
  } else if (const Term trigger = trigger_from(*this, arguments[0]); trigger != no_term) {
    arguments[0] = is_string(arguments[0]) ? unifier.apart(terms, trigger) : trigger;
  } else if (is_string(arguments[0])) {
    throw JavaException();
  } else if (solve(unifier, arguments[0])) {
    return true;
  }
  const Term limit = arguments.size() > 1 ? arguments[1] : is_pause ? arguments[0] : no_term;
  if (limit != no_term && !is_time(limit)) {
    throw JavaException();
  }
  unifier.call = terms.make(terms.name(call), arguments);
  const Term kept = normalise(terms, unifier.call);
  const Errand listener{Kind::Listen, c_.selected, kept};
  if (!is_pause && !contains(c_.listeners, listener)) {
    c_.listeners.push_back(listener);
  }
  if (limit != no_term && (!terms.is_number(limit) || terms.value(limit) > -1)) {
    start_timer(Kind::TimeOut, c_.selected, kept, limit);
  }
  const Term awaited = part(kept, 0);
  const Term why = is_pause            ? make("time", {awaited})
                   : is_event(awaited) ? operand(awaited)
                                       : awaited;
  hold(*c_.selected, key_of_wait(kept), annotate(make("wait", {c_.selected->number}), {why}));
  return false;
}

Term Cycle::key_of_wait(Term call) const {
  const Term awaited = part(call, 0);
  return make("$wait", {normalise(terms, is_event(awaited) ? operand(awaited) : awaited)});
}

/// The task is about a call of .wait that has reached its limit, or about (that call, the call as
/// what it waited for has bound it).
void Cycle::wake(const Errand& task) {
  const bool is_timeout = task.kind == Kind::TimeOut;
  const Term call = is_timeout ? task.subject : part(task.subject, 0);
  if (task.intention == nullptr || !release(*task.intention, key_of_wait(call))) {
    return;
  }
  Intention& intention = *task.intention;
  const bool is_running = c_.atomic == &intention || contains(c_.running, &intention);
  if ((is_running && !intention.is_atomic()) || intention.stack.empty()) {
    return;
  }
  IntendedMeans& means = top(intention);
  locate(means);
  const Term suspended = make("$suspended");
  const Term why = make(fmt::format("suspended-{}", text(intention.number)));
  if (is_timeout) {
    tell([&] { return fmt::format("has waited long enough at {}", shown(call)); });
  }
  if (is_timeout && terms.arguments(call).size() == 2) {
    if (intention.is_suspended) {
      spoil_plan(means);
      hold(intention, suspended, why, true);
      return;
    }
    fail(intention, error_details("wait_timeout", "timeout in .wait"), "wait_timeout");
    return;
  }
  Unifier& unifier = means.unifier;
  if (!is_timeout && name(unifier.call) == ".wait") {
    unifier.bind(terms, part(unifier.call, 0), part(part(task.subject, 1), 0));
  }
  if (is(unifier.call, ".wait", 3) && terms.arguments(call).size() == 3) {
    solve(unifier, terms.make(known::unifies, {part(unifier.call, 2), elapsed(call, task)}));
  }
  advance(means);
  if (intention.is_suspended) {
    hold(intention, suspended, why, true);
  } else {
    resume_running(intention);
  }
}

/// The time that a .wait reports. The agent can be held up for any time before it reads the clock.
Term Cycle::elapsed(Term call, const Errand& task) {
  const Term limit = part(call, 1);
  if (!program_.options.timed) {
    const Term delay = reasoner_.random.draw(terms.number(longest_delay));
    return task.kind == Kind::TimeOut ? calculate(terms, make("+"), std::array{delay, limit})
                                      : delay;
  }
  double left = 0;
  for (const Errand& timer : c_.timers) {
    const bool is_own =
        timer.kind == Kind::TimeOut && timer.intention == task.intention && timer.subject == call;
    left = is_own && task.kind == Kind::Wake ? timer.left : left;
  }
  return calculate(terms, make("-"), std::array{limit, terms.number(left)});
}

bool Cycle::schedule(Term call) {
  const Term time = part(call, 0);
  if (!is_string(time)) {
    throw JavaException();
  }
  const std::optional<double> delay = delay_in(plain_text(time));
  if (!delay) {
    const bool is_relative = plain_text(time).starts_with("now");
    throw Refusal{
        error_details("internal_action",
                      fmt::format("The time parameter ('{}') of the internal action 'at' {}!",
                                  is_relative ? text(time) : plain_text(time),
                                  is_relative ? "did not parse correctly" : "is not implemented"))};
  }
  const Term trigger = trigger_from(*this, part(call, 1));
  if (trigger == no_term) {
    throw Fault::error("the second argument of .at is no event", {},
                       "Jason would fail later, and drop all of the agent's intentions");
  }
  doubt_names(trigger);
  start_timer(Kind::Post, nullptr, normalise(terms, trigger), terms.number(*delay));
  return true;
}

}  // namespace doxa::bdi::agentspeak
