// The phases of the cycle, and where a step begins and ends among them.

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {

Cycle::Cycle(const Program& program, Term local, const Context& context, Choices& choices)
    : Forms(context.terms),
      program_(program),
      context_(context),
      choices_(choices),
      state_(MentalState::unpack(*this, local)),
      c_(state_.circumstance),
      first_name_order_(state_.name_order),
      reasoner_(program, state_, context, choices, context.narrate ? &move_.output : nullptr) {
  if (!c_.timers.empty()) {
    c_.timers.front().is_oldest = true;
  }
}

Term Cycle::start(const Module& given) {
  for (const Term agent : context_.unborn) {
    take_notice({.force = make("$gone"), .content = agent});
  }
  if (!state_.is_present(*this, context_.self)) {
    state_.life = MentalState::Life::Unborn;
    return state_.pack(*this);
  }
  load({.beliefs = {given.beliefs.rbegin(), given.beliefs.rend()}});
  load({.beliefs = program_.main.beliefs, .goals = given.goals});
  load({.goals = program_.main.goals});
  // An environment's init() has ended before the first cycle, which cannot miss its percepts.
  state_.must_sense = java().acts && !java().has_session;
  if (program_.options.settings.requeues) {
    // Jason's plans for messages bring a belief. No plan wants its event, so that goes round for
    // ever.
    post(event("+",
               in_namespace(make("kqml"), make("clear_source_self", {known::nil, known::nil}))));
  }
  return state_.pack(*this);
}

std::optional<Move> Cycle::step(const Input& input) {
  // It reads one message in a cycle, at the start.
  move_.ignores_later_mail =
      (state_.phase != Phase::Sense || !state_.inbox.empty() || !input.mail.empty()) &&
      !can_tell_unread_mail();
  try {
    if (state_.is_killed && choices_.choose_order(2) == 0) {
      end_life();
      return finish();
    }
    if (perform_request()) {
      move_.leaves_input = true;
      return finish();
    }
    const bool has_input = !input.mail.empty() || input.percepts != no_term;
    misses_news_ = misses_news(input);
    const bool is_late = has_input && take_input(input);
    bool worked = run_phases() || reasoner_.java.is_unsettled();
    if (java().senses && state_.life == MentalState::Life::Alive) {
      worked = std::exchange(state_.has_looked, !worked) == worked || worked;
    }
    if ((move_.leaves_input || (misses_news_ && input.mail.empty())) && !has_acted_) {
      return std::nullopt;  // It is the same as if the input had come after this step.
    }
    if (!worked && !has_input && !c_.timers.empty() && !program_.options.timed) {
      return std::nullopt;
    }
    state_.must_sense =
        state_.must_sense || ((is_late || has_news()) && state_.phase == Phase::Sense);
    state_.percepts = late_percepts_ == no_term ? state_.percepts : late_percepts_;
    return finish();
  } catch (const JavaLink::Abandoned&) {
    return std::nullopt;
  } catch (Fault& fault) {
    fault.blame(
        fmt::format("in a plan of {} on line {}", name(context_.self), move_.location.line()),
        move_.location);
    throw;
  }
}

/// A step is a whole cycle, but input can come between its sensing and its deed, and percepts can
/// change between its looking at those and at its mail. Tells whether it misses any input so.
bool Cycle::take_input(const Input& input) {
  const bool is_alive = state_.life == MentalState::Life::Alive;
  const bool may_be_late =
      is_alive && state_.phase == Phase::Sense && !state_.must_sense && context_.interleaves_freely;
  const bool may_act = c_.has_running() || c_.has_event() || !c_.tasks.empty() ||
                       !c_.feedback.empty() || std::ranges::any_of(c_.timers, &Errand::is_result);
  if (may_be_late && may_act && choices_.choose_order(2) == 1) {
    move_.leaves_input = true;
    return true;
  }
  const bool has_both = input.percepts != no_term && !input.mail.empty() && state_.inbox.empty();
  if (may_be_late && has_both && choices_.choose_order(2) == 1) {
    late_percepts_ = input.percepts;
  } else if (input.percepts != no_term) {
    state_.percepts = input.percepts;
  }
  if (is_alive) {
    append_all(state_.inbox,
               transformed(input.mail, [&](const Letter& letter) { return letter.pack(terms); }));
  }
  return false;
}

/// Whether it can make a difference that a message is there, before its turn has come.
bool Cycle::can_tell_unread_mail() const {
  return state_.life != MentalState::Life::Alive || context_.agents_come_and_go ||
         c_.checks_conditions || has_sleep_plans();
}

/// Whether it has done anything.
bool Cycle::run_phases() {
  state_.must_sense = false;
  if (state_.life != MentalState::Life::Alive) {
    return run_timers();
  }
  if (state_.phase == Phase::Send) {
    act();
    return true;
  }
  const bool is_tidying =
      state_.phase != Phase::Sense || c_.selected != nullptr || c_.selected_event != nullptr;
  bool sensed = false;
  if (state_.phase == Phase::Sense) {
    if (run_timers()) {
      return true;
    }
    const std::vector<Term> goals = state_.goals(*this, true);
    sensed = sense();
    state_.phase = Phase::Deliberate;
    // What Java sees can change before the agent goes on.
    if (java().senses ? sensed || !can_sleep() : sensed && state_.goals(*this, true) != goals) {
      return true;
    }
  }
  if (state_.phase == Phase::Deliberate && (run_timers() || run_deliberation() || sensed)) {
    return true;
  }
  if (state_.phase == Phase::Collect && (run_timers() || run_collection())) {
    return true;
  }
  state_.phase = Phase::Sense;
  if (!c_.has_running() || c_.is_held_by_atomic()) {
    return is_tidying;
  }
  act();
  return true;
}

bool Cycle::sense() {
  bool perceived = perceive();
  perceived = (java().has_world && sense_in_java()) || perceived;
  const bool announced = announce_sleep();
  if (state_.inbox.empty()) {
    return perceived || announced;
  }
  survive([&] { read_message(); });
  return true;
}

/// Whether the step is to end here.
bool Cycle::run_deliberation() {
  state_.phase = Phase::Collect;
  c_.selected_event = nullptr;
  if (c_.tasks.empty() && (c_.atomic != nullptr || !c_.has_event())) {
    return false;
  }
  const std::vector<Term> goals = state_.goals(*this, true);
  bool adopted = false;
  survive([&] {
    run_tasks();
    adopted = deliberate();
  });
  return adopted || !c_.has_running() || c_.is_held_by_atomic() ||
         state_.goals(*this, true) != goals;
}

/// The same. Jason skips this phase if it has nothing to act on, goal conditions and all.
bool Cycle::run_collection() {
  state_.phase = Phase::Act;
  const bool has_arrival = await_result();
  const bool has_result = c_.has_feedback();
  const bool was_acting = std::exchange(c_.selected, nullptr) != nullptr;
  if (!has_result && !has_arrival && !c_.checks_conditions) {
    return false;
  }
  const auto has_unseen_mail = [&] {
    return !state_.inbox.empty() && !context_.is_alone && choices_.choose_order(2) == 1;
  };
  if (!has_result && !was_acting && !c_.has_running() && !has_unseen_mail()) {
    return has_arrival;
  }
  const std::vector<Term> goals = state_.goals(*this, true);
  bool survived = false;
  survive([&] {
    take_result();
    survived = true;
  });
  has_acted_ = has_acted_ || has_result;
  state_.phase = survived ? Phase::Act : Phase::Sense;
  const bool is_last = !c_.has_running() || c_.is_held_by_atomic();
  return !survived || ((has_result || has_arrival) && is_last) ||
         state_.goals(*this, true) != goals;
}

void Cycle::lose_everything() {
  tell([] { return "loses all its intentions and events to an exception in Jason"; });
  if (context_.narrate) {
    move_.story.back().is_setback = true;
  }
  move_.ignores_later_mail = false;
  state_.inbox.clear();
  c_.events.clear();
  c_.suspended_events.clear();
  c_.running.clear();
  c_.acting.clear();
  c_.pending.clear();
  c_.feedback.clear();
}

Move Cycle::finish() {
  for (const Term agent : std::exchange(reasoner_.missed, {})) {
    stop_agents(agent);
  }
  if (state_.name_order != first_name_order_) {
    notify_all("$order", terms.tuple(state_.name_order));
  }
  if (!sees(Sights::Selection)) {
    c_.selected_event = nullptr;
    c_.selected = state_.phase == Phase::Send ? c_.selected : nullptr;
  }
  drop_idle_errands();
  check_growth(c_.events.size() + c_.suspended_events.size() + c_.running.size() +
                   c_.acting.size() + c_.pending.size(),
               "intentions and events", context_);
  check_growth(state_.inbox.size(), "unread messages", context_);
  check_growth(c_.timers.size() + c_.listeners.size(), "timers and waits", context_);

  // The rest of a cycle in which nothing more can happen is skipped.
  const bool can_act = c_.has_running() && !c_.is_held_by_atomic();
  const bool can_collect = !c_.feedback.empty() || c_.selected != nullptr ||
                           std::ranges::any_of(c_.timers, &Errand::is_result) ||
                           (c_.checks_conditions && (c_.has_running() || !state_.inbox.empty()));
  if (!can_act &&
      (state_.phase == Phase::Act || (state_.phase == Phase::Collect && !can_collect))) {
    state_.phase = Phase::Sense;
  }
  if (state_.is_killed && state_.phase == Phase::Sense && (has_acted_ || is_asleep())) {
    end_life();
  }
  state_.neglects_timer = program_.options.fair && !program_.options.timed && !c_.timers.empty() &&
                          c_.timers.front().is_oldest;
  move_.ignores_later_mail = move_.ignores_later_mail && !can_tell_unread_mail();
  move_.sleeps = is_asleep() && !state_.must_sense;  // A letter to itself can be lost.
  move_.outcome = reasoner_.java.finish(move_.location);
  state_.free_unused_cells(*this);
  move_.local = state_.pack(*this);
  if (choices_.gap) {
    move_.gap = choices_.gap;
    move_.gap->location = move_.location;
  }
  return std::move(move_);
}

/// By Jason's own test.
bool Cycle::can_sleep() const {
  return state_.inbox.empty() && !c_.has_feedback() &&
         (c_.is_held_by_atomic() || (!c_.has_event() && !c_.has_running() && c_.tasks.empty()));
}

/// A sleeping agent of Jason's still runs a cycle now and then, so this is for when that changes
/// nothing.
bool Cycle::is_asleep() const {
  if (is_away()) {
    return true;
  }
  if (std::ranges::any_of(c_.timers, [](const Errand& timer) { return timer.left <= 0; })) {
    return false;
  }
  return state_.life != MentalState::Life::Alive ||
         (state_.phase == Phase::Sense && can_sleep() && c_.tasks.empty() && !has_news() &&
          (state_.has_looked || !java().senses) && state_.percepts == known::none &&
          c_.selected == nullptr && c_.selected_event == nullptr &&
          (state_.announced_sleep || !has_sleep_plans()));
}

bool Cycle::has_sleep_plans() const {
  const Term sleeping = event("+", make("jag_sleeping"));
  const Term awaking = event("+", make("jag_awaking"));
  return std::ranges::any_of(state_.library(terms, program_), [&](Term packed) {
    return part(packed, 1) == sleeping || part(packed, 1) == awaking;
  });
}

/// A plan for jag_sleeping that takes more than one cycle counts as work.
bool Cycle::announce_sleep() {
  if (!has_sleep_plans()) {
    return false;
  }
  const bool has_arrival = await_result();
  if (can_sleep() == state_.announced_sleep) {
    return has_arrival;
  }
  state_.announced_sleep = !state_.announced_sleep;
  post(event("+", make(state_.announced_sleep ? "jag_sleeping" : "jag_awaking")));
  return true;
}

/// For what Jason does, and one would not expect from its manual.
void Cycle::warn(std::string_view what_jason_does, std::string_view hint) {
  move_.warnings.push_back({Hazard::Kind::Warning, fmt::format("Jason 3.3 {}", what_jason_does),
                            std::string(hint), move_.location});
}

}  // namespace doxa::bdi::agentspeak
