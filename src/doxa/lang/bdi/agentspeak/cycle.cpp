// The phases of the cycle, sensing, and the queues of intentions.

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

#include <algorithm>
#include <utility>

namespace doxa::bdi::agentspeak {

Term Cycle::start(const Module& given) {
  for (const Term agent : context_.unborn) {
    note_entry(make("absent", {agent}));
  }
  if (!mind_.is_present(*this, context_.self)) {
    mind_.life = MentalState::Life::Unborn;
    return mind_.pack(*this);
  }
  load({.beliefs = {given.beliefs.rbegin(), given.beliefs.rend()}});
  load({.beliefs = program_.main.beliefs, .goals = given.goals});
  load({.goals = program_.main.goals});
  return mind_.pack(*this);
}

std::optional<Move> Cycle::step(const Input& input) {
  try {
    for (const Letter& letter : input.mail) {
      if (letter.is_notice(terms)) {
        take_notice(letter);
      } else if (mind_.life == MentalState::Life::Alive) {
        mind_.inbox.push_back(letter.pack(terms));
      }
    }
    mind_.percepts = input.percepts == no_term ? mind_.percepts : input.percepts;
    const bool has_input = !input.mail.empty() || input.percepts != no_term;
    const bool worked = mind_.life != MentalState::Life::Alive || run_phases();
    if (!worked && !has_input && !mind_.timers.empty() && !program_.options.timed) {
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
  const bool was_under_way = mind_.phase != Phase::Sense;
  bool changed = false;
  if (mind_.phase == Phase::Sense) {
    const std::vector<Term> goals = mind_.goals(*this, true);
    changed = sense();
    mind_.phase = Phase::Deliberate;
    if (changed && mind_.goals(*this, true) != goals) {
      return true;
    }
  }
  if (mind_.phase == Phase::Deliberate) {
    if (run_timers()) {
      return true;
    }
    mind_.phase = Phase::Collect;
    const bool had_work = resume_waiters() || (!mind_.events.empty() && !is_held_by_atomic());
    changed = deliberate() || changed;
    changed = end_goals([&](const Intention& each) { return satisfied_height(each); }) || changed;
    if (changed || (had_work && !next_intention())) {
      return true;
    }
  }
  if (mind_.phase == Phase::Collect && collect_result()) {
    mind_.phase = Phase::Act;
    return true;
  }
  mind_.phase = Phase::Sense;
  if (!next_intention()) {
    return was_under_way;
  }
  act();
  return true;
}

Move Cycle::resume(Term result) {
  Intention& intention = mind_.blocked.back();
  if (result != no_term) {
    intention.bind(terms, terms.core(operand_of(intention)), result);
  }
  intention.waiting =
      make("$result", {part(intention.waiting, 0), Terms::boolean(result != no_term)});
  // The step began before the action, and has already served the oldest timer or not.
  oldest_timer_ = mind_.neglects_timer ? oldest_timer_ : no_term;
  return finish();
}

Move Cycle::finish() {
  reasoner_.current = nullptr;
  if (mind_.life != MentalState::Life::Alive) {
    mind_ = {.beliefs = mind_.beliefs,
             .percepts = mind_.percepts,
             .platform = mind_.platform,
             .cells = mind_.cells,
             .life = mind_.life};
  }
  if (move_.action == no_term) {
    notice_waiters();
    drop_orphans();
  }
  drop_unowned_timers();
  check_growth(mind_.events.size() + mind_.running.size() + mind_.blocked.size(),
               "intentions and events", context_);
  check_growth(mind_.inbox.size(), "unread messages", context_);
  check_growth(mind_.timers.size(), "timers", context_);

  const auto is_result = [&](const Timer& timer) { return awaits_result(timer); };
  if (mind_.phase >= MentalState::Phase::Collect && !next_intention() &&
      (mind_.phase == MentalState::Phase::Act || std::ranges::none_of(mind_.timers, is_result))) {
    mind_.phase = MentalState::Phase::Sense;
  }
  if (mind_.phase == MentalState::Phase::Sense) {
    mind_.rejected = known::none;
  }
  mind_.neglects_timer = program_.options.fair && !program_.options.timed &&
                         !mind_.timers.empty() && mind_.timers.front().id == oldest_timer_;
  const auto is_due = [](const Timer& timer) { return timer.left <= 0; };
  move_.sleeps =
      mind_.life != MentalState::Life::Alive ||
      (mind_.phase == MentalState::Phase::Sense && std::ranges::none_of(mind_.timers, is_due) &&
       !has_work() && (mind_.dozes || !minds_rest()));
  mind_.free_unused_cells(*this);
  move_.local = mind_.pack(*this);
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
  return !mind_.inbox.empty() || mind_.percepts != known::none || next_intention().has_value() ||
         (!mind_.events.empty() && !is_held_by_atomic()) ||
         std::ranges::any_of(mind_.blocked, can_go_on);
}

bool Cycle::sense() {
  const bool perceived = perceive();
  const bool announced = announce_rest();
  if (mind_.inbox.empty()) {
    return perceived || announced;
  }
  read_message();
  return true;
}

bool Cycle::perceive() {
  if (mind_.percepts == known::none) {
    return false;
  }
  const Term percept = source("percept");
  const std::vector<Term> seen = parts(std::exchange(mind_.percepts, known::none));
  for (const Term belief : std::vector(mind_.beliefs)) {
    const auto same = [&](Term each) { return terms.bare(each) == terms.bare(belief); };
    if (std::ranges::count(annotations(belief), percept) > 0 && std::ranges::none_of(seen, same)) {
      const Term gone = with_annotations(belief, {percept});
      mind_.remove_belief(*this, gone);
      tell([&] { return fmt::format("no longer perceives {}", shown(gone)); });
      post({}, event("-", gone));
    }
  }
  for (const Term each : seen) {
    if (const Term added = mind_.add_belief(*this, annotate(each, {percept})); added != no_term) {
      tell([&] { return fmt::format("perceives {}", shown(each)); });
      post({}, event("+", added));
    }
  }
  return true;
}

bool Cycle::minds_rest() const {
  const Term sleeping = event("+", make("jag_sleeping"));
  const Term awaking = event("+", make("jag_awaking"));
  return std::ranges::any_of(mind_.library(terms, program_), [&](Term packed) {
    return plan(packed).trigger == sleeping || plan(packed).trigger == awaking;
  });
}

/// As in Jason, a plan for jag_sleeping that takes more than one cycle counts as work.
bool Cycle::announce_rest() {
  if (!minds_rest() || has_work() != mind_.dozes) {
    return false;
  }
  mind_.dozes = !mind_.dozes;
  post({}, event("+", make(mind_.dozes ? "jag_sleeping" : "jag_awaking")));
  return true;
}

bool Cycle::is_held_by_atomic() const {
  const auto holds = [&](const Intention& intention) { return marks_of(intention).atomic; };
  return mind_.holds_turn || std::ranges::any_of(mind_.running, holds) ||
         std::ranges::any_of(mind_.blocked, holds);
}

std::optional<std::size_t> Cycle::next_intention() const {
  const auto atomic = std::ranges::find_if(
      mind_.running, [&](const Intention& intention) { return marks_of(intention).atomic; });
  if (atomic != mind_.running.end()) {
    return static_cast<std::size_t>(atomic - mind_.running.begin());
  }
  if (mind_.running.empty() || (!mind_.holds_turn && is_held_by_atomic())) {
    return std::nullopt;
  }
  return 0;
}

void Cycle::place(const Intention& intention) {
  if (intention.empty()) {
    return;
  }
  if (intention.locked || intention.suspended()) {
    mind_.blocked.push_back(intention);
    if (!intention.locked) {
      announce(intention.top(terms).event, "waiting");
    }
  } else {
    (intention.top(terms).plan == known::none ? mind_.events : mind_.running).push_back(intention);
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
