// A round takes in percepts and messages, and runs the event module and then main. A step goes on
// until something has an effect or the round ends, along every alternative that a random order or a
// precondition allows.

#include "doxa/lang/bdi/goal/cycle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

/// A step may do as many pieces of work as a query has steps, divided by this.
constexpr std::uint64_t query_steps_per_task = 50;

}  // namespace

Term Cycle::initial() {
  std::vector<Term> agent_facts = {terms_.make(program_.names.me, {context_.self})};
  for (const Term name : context_.agents) {
    agent_facts.push_back(terms_.make(program_.names.agent, {name}));
  }
  MentalState state{.mind = {.beliefs = make_set(terms_, agent_facts)}};
  open(state, program_.init.value_or(*program_.main));
  return state.pack(terms_, program_);
}

std::vector<Move> Cycle::step(Term local, const Input& input) {
  const MentalState start = MentalState::unpack(terms_, program_, local);
  if (start.phase == Phase::Stopped) {
    return {Move{.local = local, .sleeps = true}};
  }
  for (std::vector<Letter>& mail : inboxes(input.mail)) {
    MentalState state = start;
    if (state.phase != Phase::Sensing || sense(state, {input.percepts, std::move(mail)})) {
      open_.push_back(std::move(state));
    }
  }
  for (; !open_.empty(); open_.pop_front()) {
    try {
      do {
        spend();
      } while (advance(open_.front()));
    } catch (const Fault& fault) {
      if (fault.hazard().kind != Hazard::Kind::Fault) {
        throw;
      }
      gap_ = gap_.value_or(fault.hazard());  // The other alternatives are still real.
    }
  }
  if (moves_.empty()) {
    throw Fault(gap_.value());
  }
  moves_.front().gap = gap_;
  moves_.front().warnings = warnings_;
  return std::move(moves_);
}

bool Cycle::advance(MentalState& state) {
  if (state.phase == Phase::Sensed) {
    const Mind before = state.mind;
    reviser_.drop_achieved(state.mind);
    if (!goes_on(before, state, "finds a goal achieved", {})) {
      return false;
    }
    state.phase = Phase::Running;
    const bool runs_event = program_.event && program_.init && state.running != program_.init;
    return resume(state, runs_event ? *program_.event : state.running);
  }
  if (state.intention) {
    return perform(state);
  }
  if (state.pass_is_over) {
    return end_pass(state);
  }
  return program_.module_of(state.running).tries_all() ? choose_next(state) : choose_one(state);
}

bool Cycle::sense(MentalState& state, const Input& input) {
  const bool has_news =
      !input.mail.empty() || (input.percepts != no_term && input.percepts != state.mind.percepts);
  if (!has_news && state.drowsy) {
    fall_asleep(state);
    return false;
  }
  const Mind before = state.mind;
  state.drowsy = !has_news && !state.acted;
  state.phase = Phase::Sensed;
  if (has_news) {
    reviser_.take_in(state.mind, input);
  }
  return goes_on(before, state, "takes in its percepts and messages", {});
}

/// On waking it does a whole round before it looks at what has woken it.
void Cycle::fall_asleep(const MentalState& state) {
  MentalState asleep = state;
  asleep.phase = Phase::Sensed;
  Context unseen = context_;
  unseen.narrate = false;
  unseen.plan_log = nullptr;
  bool has_work = true;
  bool stays_as_it_is = false;
  try {
    const std::vector<Move> next =
        Cycle(program_, company_, unseen).step(asleep.pack(terms_, program_), {});
    has_work = std::ranges::any_of(next, [&](const Move& move) {
      Mind after = MentalState::unpack(terms_, program_, move.local).mind;
      after.entered = state.mind.entered;
      return after != state.mind || move.action != no_term || move.recorded != no_term ||
             !move.letters.empty();
    });
    stays_as_it_is = !has_work && next.size() == 1 && !next[0].gap &&
                     next[0].local == state.pack(terms_, program_);
  } catch (const Fault&) {
    has_work = true;  // It meets the fault if it is ever woken.
  }
  if (has_work) {
    warn("falls asleep although a rule applies", program_.modules[*program_.main].location,
         "MCAPL keeps an agent awake only for news, or if a round ends with print or a specified "
         "action in a linear or random order");
  }
  Move move = told(has_work ? "falls asleep" : "has nothing to do, and waits", {});
  move.sleeps = true;
  finish(asleep, std::move(move));

  // An internal action wakes all agents. Nothing here tells when, so any moment is tried.
  const bool has_internal = contains(program_.specifications, true, &Specification::internal);
  if (!stays_as_it_is && company_.with_internal_actions > (has_internal ? 1U : 0U)) {
    finish(asleep, told("is woken by another agent's internal action", {}));
    if (has_work && !context_.interleaves_freely) {
      gap_ =
          Fault::cutoff(fmt::format("this scheduler does not try each moment at which an internal "
                                    "action can wake {}",
                                    text_of(terms_, context_.self)),
                        {}, "give --scheduler free")
              .hazard();
    }
  }
}

bool Cycle::end_round(MentalState& state) {
  const Location& where = program_.module_of(state.running).location;
  state.phase = Phase::Sensing;
  state.running = *program_.main;
  finish(state, told("ends its round", where));
  return false;
}

bool Cycle::goes_on(const Mind& before, const MentalState& now, std::string text,
                    const Location& where) {
  if (now.mind == before) {
    return true;
  }
  finish(now, told(std::move(text), where));
  return false;
}

void Cycle::spend() {
  if (++work_ > context_.bounds.query_steps / query_steps_per_task) {
    throw Fault::cutoff(
        fmt::format("{} tries too many rules in one step", text_of(terms_, context_.self)), {},
        "if it does end, allow it more with --max-query-steps");
  }
}

void Cycle::offer(MentalState state) {
  if (offered_.insert(state.pack(terms_, program_)).second) {
    open_.push_back(std::move(state));
  }
}

void Cycle::finish(MentalState state, Move move) {
  // After an action that ends the round, the next begins whatever came before.
  if (state.acted &&
      (state.phase == Phase::Sensing || (state.pass_is_over && state.running == program_.main &&
                                         state.open == std::vector{state.running}))) {
    state.drowsy = false;
  }
  move.local = state.pack(terms_, program_);
  const auto or_none = [](Term action) { return action == no_term ? Term{known::none} : action; };
  std::vector<Term> key = {move.local, or_none(move.action), or_none(move.recorded),
                           Terms::boolean(move.sleeps)};
  for (const Letter& letter : move.letters) {
    key.push_back(letter.pack(terms_));
  }
  if (finished_.insert(terms_.tuple(key)).second) {
    moves_.push_back(std::move(move));
  }
}

Move Cycle::told(std::string text, const Location& where) const {
  Move move;
  if (context_.narrate) {
    move.story.push_back({{}, std::move(text), where});
  }
  return move;
}

void Cycle::warn(std::string_view what, const Location& where, std::string hint) {
  std::string message = fmt::format("{} {}", text_of(terms_, context_.self), what);
  if (!contains(warnings_, message, &Hazard::message)) {
    warnings_.push_back({Hazard::Kind::Warning, std::move(message), std::move(hint), where});
  }
}

}  // namespace doxa::bdi::goal
