// The phases of the cycle, sensing, and the queues of intentions.

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {

Term Cycle::start(const Module& given) {
  for (const Term agent : context_.unborn) {
    note_entry(make("absent", {agent}));
  }
  if (!state_.is_present(*this, context_.self)) {
    state_.life = MentalState::Life::Unborn;
    return state_.pack(*this);
  }
  load({.beliefs = {given.beliefs.rbegin(), given.beliefs.rend()}});
  load({.beliefs = program_.main.beliefs, .goals = given.goals});
  load({.goals = program_.main.goals});
  return state_.pack(*this);
}

std::optional<Move> Cycle::step(const Input& input) {
  try {
    for (const Letter& letter : input.mail) {
      if (letter.is_notice(terms)) {
        take_notice(letter);
      } else if (state_.life == MentalState::Life::Alive) {
        state_.inbox.push_back(letter.pack(terms));
      }
    }
    state_.percepts = input.percepts == no_term ? state_.percepts : input.percepts;
    const bool has_input = !input.mail.empty() || input.percepts != no_term;
    const bool worked = state_.life != MentalState::Life::Alive || run_phases();
    if (!worked && !has_input && !state_.timers.empty() && !program_.options.timed) {
      return std::nullopt;
    }
    return finish();
  } catch (Fault& fault) {
    fault.blame(
        fmt::format("in a plan of {} on line {}", name(context_.self), move_.location.line()),
        move_.location);
    throw;
  }
}

/// Whether it has done anything.
bool Cycle::run_phases() {
  using Phase = MentalState::Phase;
  const bool was_under_way = state_.phase != Phase::Sense;
  bool changed = false;
  if (state_.phase == Phase::Sense) {
    const std::vector<Term> goals = state_.goals(*this, true);
    changed = sense();
    state_.phase = Phase::Deliberate;
    if (changed && state_.goals(*this, true) != goals) {
      return true;
    }
  }
  if (state_.phase == Phase::Deliberate) {
    if (run_timers()) {
      return true;
    }
    state_.phase = Phase::Collect;
    const bool had_work = resume_waiters() || (!state_.events.empty() && !is_held_by_atomic());
    changed = deliberate() || changed;
    changed = end_goals([&](const Intention& each) { return satisfied_height(each); }) || changed;
    if (changed || (had_work && !next_intention())) {
      return true;
    }
  }
  if (state_.phase == Phase::Collect && collect_result()) {
    state_.phase = Phase::Act;
    return true;
  }
  state_.phase = Phase::Sense;
  if (!next_intention()) {
    return was_under_way;
  }
  act();
  return true;
}

Move Cycle::resume(Term result) {
  Intention& intention = state_.blocked.back();
  if (result != no_term) {
    intention.bind(terms, terms.core(operand_of(intention)), result);
  }
  intention.waiting =
      make("$result", {part(intention.waiting, 0), Terms::boolean(result != no_term)});
  // The step began before the action, and has already served the oldest timer or not.
  oldest_timer_ = state_.neglects_timer ? oldest_timer_ : no_term;
  return finish();
}

Move Cycle::finish() {
  reasoner_.current = nullptr;
  if (state_.life != MentalState::Life::Alive) {
    state_ = {.beliefs = state_.beliefs,
              .percepts = state_.percepts,
              .platform = state_.platform,
              .cells = state_.cells,
              .life = state_.life};
  }
  if (move_.action == no_term) {
    notice_waiters();
    drop_orphans();
  }
  drop_unowned_timers();
  check_growth(state_.events.size() + state_.running.size() + state_.blocked.size(),
               "intentions and events", context_);
  check_growth(state_.inbox.size(), "unread messages", context_);
  check_growth(state_.timers.size(), "timers", context_);

  const auto is_result = [&](const Timer& timer) { return awaits_result(timer); };
  if (state_.phase >= MentalState::Phase::Collect && !next_intention() &&
      (state_.phase == MentalState::Phase::Act || std::ranges::none_of(state_.timers, is_result))) {
    state_.phase = MentalState::Phase::Sense;
  }
  if (state_.phase == MentalState::Phase::Sense) {
    state_.rejected = known::none;
  }
  state_.neglects_timer = program_.options.fair && !program_.options.timed &&
                          !state_.timers.empty() && state_.timers.front().id == oldest_timer_;
  const auto is_due = [](const Timer& timer) { return timer.left <= 0; };
  move_.sleeps =
      state_.life != MentalState::Life::Alive ||
      (state_.phase == MentalState::Phase::Sense && std::ranges::none_of(state_.timers, is_due) &&
       !has_work() && (state_.announced_sleep || !has_sleep_plans()));
  state_.free_unused_cells(*this);
  move_.local = state_.pack(*this);
  if (choices_.gap) {
    move_.gap = choices_.gap;
    move_.gap->location = move_.location;
  }
  return std::move(move_);
}

bool Cycle::has_work() {
  const auto can_go_on = [&](const Intention& intention) {
    return name(intention.waiting) == "$ready" || satisfied_height(intention) > 0;
  };
  return !state_.inbox.empty() || state_.percepts != known::none || next_intention().has_value() ||
         (!state_.events.empty() && !is_held_by_atomic()) ||
         std::ranges::any_of(state_.blocked, can_go_on);
}

bool Cycle::sense() {
  const bool perceived = perceive();
  const bool announced = announce_sleep();
  if (state_.inbox.empty()) {
    return perceived || announced;
  }
  read_message();
  return true;
}

bool Cycle::perceive() {
  if (state_.percepts == known::none) {
    return false;
  }
  const Term percept = source("percept");
  const std::vector<Term> seen = parts(std::exchange(state_.percepts, known::none));
  for (const Term belief : std::vector(state_.beliefs)) {
    const auto same = [&](Term each) { return terms.bare(each) == terms.bare(belief); };
    if (contains(annotations(belief), percept) && std::ranges::none_of(seen, same)) {
      const Term gone = with_annotations(belief, {percept});
      state_.remove_belief(*this, gone);
      tell([&] { return fmt::format("no longer perceives {}", shown(gone)); });
      post({}, event("-", gone));
    }
  }
  for (const Term each : seen) {
    if (const Term added = state_.add_belief(*this, annotate(each, {percept})); added != no_term) {
      tell([&] { return fmt::format("perceives {}", shown(each)); });
      post({}, event("+", added));
    }
  }
  return true;
}

bool Cycle::has_sleep_plans() const {
  const Term sleeping = event("+", make("jag_sleeping"));
  const Term awaking = event("+", make("jag_awaking"));
  return std::ranges::any_of(state_.library(terms, program_), [&](Term packed) {
    return plan(packed).trigger == sleeping || plan(packed).trigger == awaking;
  });
}

/// As in Jason, a plan for jag_sleeping that takes more than one cycle counts as work.
bool Cycle::announce_sleep() {
  if (!has_sleep_plans() || has_work() != state_.announced_sleep) {
    return false;
  }
  state_.announced_sleep = !state_.announced_sleep;
  post({}, event("+", make(state_.announced_sleep ? "jag_sleeping" : "jag_awaking")));
  return true;
}

bool Cycle::is_held_by_atomic() const {
  const auto holds = [&](const Intention& intention) { return marks_of(intention).atomic; };
  return state_.holds_turn || std::ranges::any_of(state_.running, holds) ||
         std::ranges::any_of(state_.blocked, holds);
}

std::optional<std::size_t> Cycle::next_intention() const {
  const auto atomic = std::ranges::find_if(
      state_.running, [&](const Intention& intention) { return marks_of(intention).atomic; });
  if (atomic != state_.running.end()) {
    return static_cast<std::size_t>(atomic - state_.running.begin());
  }
  if (state_.running.empty() || (!state_.holds_turn && is_held_by_atomic())) {
    return std::nullopt;
  }
  return 0;
}

void Cycle::place(const Intention& intention) {
  if (intention.empty()) {
    return;
  }
  if (intention.locked || intention.suspended()) {
    state_.blocked.push_back(intention);
    if (!intention.locked) {
      announce(intention.top(terms).event, "waiting");
    }
  } else {
    (intention.top(terms).plan == known::none ? state_.events : state_.running)
        .push_back(intention);
  }
}

Term Cycle::apart(const Intention& intention, Term term) const {
  const Word used = std::max(terms.variables(intention.frames), terms.variables(intention.waiting));
  return shift(terms, normalise(terms, term), used);
}

bool Cycle::solve(Intention& intention, Term goal) {
  const std::vector<Term> solved = reasoner_.instances(intention.pack(terms), goal, 1);
  if (!solved.empty()) {
    intention = Intention::unpack(terms, solved.front());
  }
  return !solved.empty();
}

}  // namespace doxa::bdi::agentspeak
