// What an intention can be `waiting` for. The first argument is its timer, or known::none.
//
//   $time(Timer)                      .wait(Time)
//   $until(Timer)                     .wait(Event or Condition, ...)
//   $ready                            the next cycle, since that event or condition has come
//   $answer(Timer, Thread, Replies)   .send with an answer argument
//   $result(Timer, Success)           the result of an action
//   $condition                        its goal condition
//   $join(none, ...)                  its branches: see fork_join.cpp
//
// Unless Options::timed, a timer can run out in any cycle, and must when nothing else can happen.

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

/// Returns known::none for a negative time, which never runs out.
Term Cycle::start_timer(Term duration, Term event) {
  if (program_.options.timed) {
    duration = reasoner_.concrete(duration);
  }
  if (terms.is_number(duration) && terms.value(duration) < 0) {
    return known::none;
  }
  std::size_t id = 0;
  while (count(id) == oldest_timer_ || contains(state_.timers, count(id), &Timer::id)) {
    ++id;
  }
  const double left =
      program_.options.timed && terms.is_number(duration) && std::isfinite(terms.value(duration))
          ? std::floor(terms.value(duration))
          : 0;
  state_.timers.push_back({count(id), left, event});
  return count(id);
}

void Cycle::drop_unowned_timers() {
  if (state_.timers.empty()) {
    return;
  }
  std::vector<Term> owned;
  for (const Intention& intention : state_.intentions()) {
    owned.push_back(part(intention.waiting, 0));
    for (const Frame& frame : intention.all_frames(terms)) {
      owned.push_back(marks_of(frame).deadline);
    }
  }
  std::erase_if(state_.timers, [&](const Timer& timer) {
    return timer.event == known::none && !contains(owned, timer.id);
  });
}

bool Cycle::awaits_result(const Timer& timer) const {
  return std::ranges::any_of(state_.blocked, [&](const Intention& intention) {
    return name(intention.waiting) == "$result" && part(intention.waiting, 0) == timer.id;
  });
}

/// Lets one timer run out, or none.
bool Cycle::run_timers() {
  drop_unowned_timers();
  std::vector<Timer> due = state_.timers;
  std::erase_if(due, [&](const Timer& timer) { return timer.left > 0 || awaits_result(timer); });
  if (due.empty()) {
    return false;
  }
  const std::size_t choice =
      program_.options.timed ? 1 + choices_.choose(due.size()) : choices_.choose(1 + due.size());
  if (choice == 0) {
    return false;
  }
  if (!program_.options.timed && !context_.interleaves_freely) {
    choices_.gap = {Hazard::Kind::Cutoff,
                    "this scheduler lets a wait run out before other agents can get far",
                    "use --scheduler free, or --timed"};
  }
  const Timer timer = due[choice - 1];
  std::erase_if(state_.timers, [&](const Timer& other) { return other.id == timer.id; });
  run_out(timer);
  return true;
}

void Cycle::run_out(const Timer& timer) {
  if (is(timer.event, "$stop", 1)) {
    stop_agents(part(timer.event, 0));
    return;
  }
  if (timer.event != known::none) {
    tell([&] { return fmt::format("finds that it is time for {}", shown(timer.event)); });
    post({}, timer.event);
    return;
  }
  const auto deadline_height = [&](const Intention& intention) {
    std::size_t height = intention.height;
    for (const Frame& frame : intention.all_frames(terms)) {
      if (marks_of(frame).deadline == timer.id) {
        break;
      }
      --height;
    }
    return height;
  };
  const auto owns = [&](const Intention& intention) {
    return part(intention.waiting, 0) == timer.id || deadline_height(intention) > 0;
  };
  state_.holds_turn = state_.holds_turn && !state_.running.empty() && !owns(state_.running.front());
  for (const Intention& intention : state_.extract(owns)) {
    if (const std::size_t height = deadline_height(intention); height > 0) {
      fail_at(intention, height, error_details("deadline_reached"));
    } else {
      time_out(intention);
    }
  }
}

void Cycle::time_out(Intention intention) {
  const Term call = operand_of(intention);
  move_.location = program_.location_of(part(next_deed(intention), 2));
  tell([&] { return fmt::format("has waited long enough at {}", shown(call)); });
  const std::size_t arity = terms.arguments(call).size();
  if (name(intention.waiting) == "$answer") {
    // Unlike an answer, this need not fit.
    const Term replies = is_list(part(call, 0)) ? part(intention.waiting, 2) : make("timeout");
    intention.bind(terms, part(call, 3), replies);
  } else if (name(intention.waiting) == "$until" && arity == 2) {
    fail_with(intention, error_details("wait_timeout", "timeout in .wait"));
    return;
  } else if (name(intention.waiting) == "$until") {
    intention.bind(terms, part(call, 2), part(call, 1));
  }
  advance(intention);
  place(intention);
}

/// Takes in the result of one action, or of none. Tells whether that has ended any goal.
bool Cycle::collect_result() {
  std::vector<Timer> due = state_.timers;
  std::erase_if(due, [&](const Timer& timer) { return !awaits_result(timer); });
  const std::size_t choice = program_.options.timed ? 1 : choices_.choose(1 + due.size());
  if (due.empty() || choice == 0) {
    return false;
  }
  const Term id = due[choice - 1].id;
  std::erase_if(state_.timers, [&](const Timer& timer) { return timer.id == id; });
  const Intention intention =
      state_.extract([&](const Intention& each) { return part(each.waiting, 0) == id; }).front();
  move_.location = program_.location_of(part(next_deed(intention), 2));
  if (part(intention.waiting, 1) != known::yes) {
    fail(intention, "action_failed");
    return true;
  }
  tell([&] { return fmt::format("learns that {} is done", shown(operand_of(intention))); });
  proceed(intention);
  return part(intention.top(terms).deeds, 1) == known::nil || !next_intention();
}

void Cycle::wait(Term call) {
  std::vector<Term> arguments = parts(call);
  const auto is_time = [&](Term term) {
    return terms.is_number(term) ||
           (terms.kind(term) == TermKind::Arithmetic && terms.is_ground(term));
  };
  if (is_time(arguments[0])) {
    current_.waiting = make("$time", {start_timer(arguments[0])});
    place(current_);
    return;
  }
  const Term trigger = trigger_from(*this, arguments[0]);
  if (terms.is_variable(arguments[0]) || (is_string(arguments[0]) && trigger == no_term) ||
      (arguments.size() > 1 && !is_time(arguments[1]))) {
    fail(current_, "wrong_arguments");
    return;
  }
  if (trigger == no_term && solve(current_, arguments[0])) {
    proceed();
    return;
  }
  if (is_string(arguments[0])) {
    arguments[0] = apart(current_, trigger);
    set_operand(current_, terms.make(terms.name(call), arguments));
  }
  current_.waiting =
      make("$until", {arguments.size() > 1 ? start_timer(arguments[1]) : Term{known::none}});
  place(current_);
}

void Cycle::schedule(Term call) {
  const std::optional<double> delay = delay_in(plain_text(part(call, 0)));
  const Term trigger = trigger_from(*this, part(call, 1));
  if (!delay || trigger == no_term) {
    fail(current_, "wrong_arguments");
    return;
  }
  start_timer(terms.number(*delay), normalise(terms, trigger));
  proceed();
}

/// Marks as ready the intentions that wait for this event, or for a condition that now holds.
void Cycle::notice_waiters(Term trigger) {
  for (std::size_t i = 0, count = state_.blocked.size(); count > 0; --count) {
    Intention intention = state_.blocked[i];
    const Term awaited = part(operand_of(intention), 0);
    const bool is_over =
        name(intention.waiting) == "$until" &&
        (is_event(awaited) ? trigger != no_term && intention.bind(terms, awaited, trigger)
                           : solve(intention, awaited));
    if (!is_over) {
      ++i;
      continue;
    }
    if (const Term call = operand_of(intention); terms.arguments(call).size() == 3) {
      const auto timer = std::ranges::find(state_.timers, part(intention.waiting, 0), &Timer::id);
      const Term elapsed =
          program_.options.timed && timer != state_.timers.end()
              ? calculate(terms, make("-"), std::array{part(call, 1), terms.number(timer->left)})
              : reasoner_.random.draw(part(call, 1));
      intention.bind(terms, part(call, 2), elapsed);
    }
    intention.waiting = make("$ready");
    state_.blocked.erase(state_.blocked.begin() + static_cast<std::ptrdiff_t>(i));
    state_.blocked.push_back(intention);
  }
}

bool Cycle::resume_waiters() {
  std::vector<Intention> ready =
      state_.extract([&](const Intention& each) { return name(each.waiting) == "$ready"; });
  for (Intention& intention : ready) {
    advance(intention);
    place(intention);
  }
  return !ready.empty();
}

}  // namespace doxa::bdi::agentspeak
