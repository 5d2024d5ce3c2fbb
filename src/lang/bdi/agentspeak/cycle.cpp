#include "doxa/lang/bdi/agentspeak/cycle.hpp"

#include <algorithm>
#include <utility>

namespace doxa::bdi::agentspeak {

Term Cycle::start(std::span<const Term> beliefs, std::span<const Term> goals) {
  for (std::size_t i = beliefs.size(); i-- > 0;) {
    const Term added = mind_.add_belief(*this, own(inquiry_.evaluated(beliefs[i])));
    if (added != no_term) {
      post({}, event("+", added));
    }
  }
  for (const Term goal : goals) {
    post({}, event("+!", own(inquiry_.evaluated(goal))));
  }
  return mind_.pack(terms);
}

Move Cycle::step(const Input& input) {
  try {
    if (!std::exchange(mind_.acts_next, false) && !mind_.stopped) {
      for (const Letter& letter : input.mail) {
        take_in(letter);
      }
      if (mind_.stopped) {
        return finish();
      }
      bool changed = perceive(input.percepts);
      if (run_timer()) {
        return finish();
      }
      changed = read_message() || changed;
      changed = announce_rest() || changed;
      wake_on_conditions();
      changed = deliberate() || changed;
      clear_finished();
      if (changed) {
        mind_.acts_next = next_intention().has_value();
        return finish();
      }
    }
    act();
    if (move_.action == no_term) {
      return finish();
    }
    move_.local = mind_.pack(terms);
    return std::move(move_);
  } catch (Fault& fault) {
    fault.blame(
        fmt::format("in a plan of {} on line {}", name(context_.self), move_.location.line()),
        move_.location);
    throw;
  }
}

Move Cycle::resume(Term result) {
  current_ = mind_.running.back();
  mind_.running.pop_back();
  move_.location = program_.location_of(part(next_deed(current_), 2));
  if (result == no_term) {
    fail(current_, "action_failed");
  } else {
    current_.bind(terms, bare(operand_of(current_)), result);
    proceed();
  }
  return finish();
}

Move Cycle::finish() {
  inquiry_.current = nullptr;
  if (mind_.stopped) {
    mind_ = {.beliefs = mind_.beliefs, .rules = mind_.rules, .stopped = true};
  }
  clear_finished();
  wake_on_conditions();
  clear_finished();
  check_growth(mind_.events.size() + mind_.running.size() + mind_.blocked.size(),
               "intentions and events", context_);
  check_growth(mind_.inbox.size(), "unread messages", context_);
  const bool will_doze = !mind_.dozes && minds_rest();
  move_.sleeps = mind_.stopped || (!has_work() && !will_doze && timers().empty());
  move_.local = mind_.pack(terms);
  return std::move(move_);
}

bool Cycle::has_work() const {
  return !mind_.inbox.empty() || !mind_.events.empty() || next_intention().has_value();
}

std::optional<std::size_t> Cycle::next_intention() const {
  const auto atomic = [&](const Intention& intention) { return is_atomic(intention); };
  if (const auto found = std::ranges::find_if(mind_.running, atomic);
      found != mind_.running.end()) {
    return static_cast<std::size_t>(found - mind_.running.begin());
  }
  const auto holds_others = [&](const Intention& intention) {
    return is_atomic(intention) && name(intention.waiting) != "$join";
  };
  if (mind_.running.empty() || std::ranges::any_of(mind_.blocked, holds_others) ||
      std::ranges::any_of(mind_.events, atomic)) {
    return std::nullopt;
  }
  return 0;
}

bool Cycle::perceive(Term percepts) {
  if (percepts == no_term) {
    return false;
  }
  const Term source = make("source", {make("percept")});
  const std::vector<Term> seen = parts(percepts);
  const std::vector<Term> before = mind_.beliefs;
  for (const Term belief : before) {
    const auto same = [&](Term percept) { return bare(percept) == bare(belief); };
    if (std::ranges::count(annotations(belief), source) > 0 && std::ranges::none_of(seen, same)) {
      const Term gone = with_annotations(belief, {source});
      mind_.remove_belief(*this, gone);
      tell([&] { return fmt::format("no longer perceives {}", text(bare(gone))); });
      post({}, event("-", gone));
    }
  }
  for (const Term percept : seen) {
    if (const Term added = mind_.add_belief(*this, annotate(percept, {source})); added != no_term) {
      tell([&] { return fmt::format("perceives {}", text(percept)); });
      post({}, event("+", added));
    }
  }
  return before != mind_.beliefs;
}

bool Cycle::minds_rest() const {
  const Term sleeping = event("+", make("jag_sleeping"));
  const Term awaking = event("+", make("jag_awaking"));
  return std::ranges::any_of(mind_.library(terms, program_), [&](Term plan) {
    return part(plan, 1) == sleeping || part(plan, 1) == awaking;
  });
}

bool Cycle::announce_rest() {
  const Term sleeping = event("+", make("jag_sleeping"));
  const Term awaking = event("+", make("jag_awaking"));
  const auto is_dozing = [&](const Intention& intention) {
    return intention.all_frames(terms).back().event == sleeping;
  };
  const bool rests = mind_.dozes ? mind_.inbox.empty() && mind_.events.empty() &&
                                       std::ranges::all_of(mind_.running, is_dozing)
                                 : !has_work();
  if (rests == mind_.dozes || !minds_rest()) {
    return false;
  }
  mind_.dozes = rests;
  post({}, rests ? sleeping : awaking);
  return true;
}

/// Whether anything has changed that a property can see.
bool Cycle::deliberate() {
  const auto atomic = [&](const Intention& intention) { return is_atomic(intention); };
  if (std::ranges::any_of(mind_.running, atomic)) {
    return false;
  }
  while (!mind_.events.empty()) {
    auto chosen = std::ranges::find_if(mind_.events, atomic);
    chosen = chosen == mind_.events.end() ? mind_.events.begin() : chosen;
    Intention intention = *chosen;
    mind_.events.erase(chosen);
    if (adopt_plan(intention)) {
      return true;
    }
    const Term trigger = intention.top(terms).event;
    if (sign(trigger).size() > 1) {
      fail(intention, has_candidate(trigger) ? "no_applicable" : "no_relevant", part(trigger, 1));
      return true;
    }
    // A change of belief that no plan wants. Only one that an intention waits for costs a cycle.
    intention.pop(terms);
    if (!intention.empty()) {
      place(intention);
      break;
    }
  }
  return false;
}

bool Cycle::adopt_plan(const Intention& event) {
  const Term trigger = event.top(terms).event;
  const bool has_selector = !program_.rules.named(make("select__option")).empty();
  const bool wants_all = program_.options.every_plan || has_selector;
  Term selected = no_term;
  std::vector<Term> options;
  for (const Term written : mind_.library(terms, program_)) {
    if (!could_handle(written, trigger)) {
      continue;
    }
    const Term plan = shift(written, terms.variables(event.frames));
    move_.location = program_.location_of(part(plan, 4));
    // The plans that are built in are only a fallback.
    if (!options.empty() && (!wants_all || is_built_in(plan))) {
      break;
    }
    const Term fits = terms.make(known::unifies, {part(part(plan, 1), 1), part(trigger, 1)});
    const Term goal = terms.make(known::conjunction, {fits, part(plan, 2)});
    for (const Term option : inquiry_.instances(with_plan(event, plan).pack(terms), goal, 1)) {
      options.push_back(option);
      if (has_selector && selected == no_term && is_selected(trigger, plan)) {
        selected = option;
      }
    }
  }
  if (has_selector && !options.empty()) {
    options = {selected == no_term ? options.front() : selected};
  }
  if (options.empty()) {
    move_.location = {};
    return false;
  }
  const Intention intention = Intention::unpack(terms, options[choices_.choose(options.size())]);
  check_growth(intention.height, "frames in one intention", context_);
  move_.location = program_.location_of(part(intention.top(terms).plan, 1));
  context_.note_choice(move_.location);
  tell([&] {
    const Term handled = intention.top(terms).event;
    const std::string what = fmt::format("{}{}", sign(handled), text(bare(part(handled, 1))));
    return move_.location.source == nullptr
               ? fmt::format("takes a plan for {}", what)
               : fmt::format("takes the plan on line {} for {}", move_.location.line(), what);
  });
  place(intention);
  return true;
}

/// Asks the rule select__option(Event, Intention, Plan, Unifier).
bool Cycle::is_selected(Term trigger, Term plan) {
  return inquiry_.holds(make("select__option", {trigger, known::nil, plan, known::nil}));
}

Intention Cycle::with_plan(Intention event, Term plan) const {
  const Term trigger = event.top(terms).event;
  const bool is_own_atomic = has_annotation(part(plan, 0), "atomic");
  event.pop(terms);
  // A finished frame need not stay under a tail call, and so a loop has finitely many states.
  if (!event.empty() && event.top(terms).deeds == known::nil) {
    const Frame caller = event.top(terms);
    const std::string_view kind = sign(caller.event);
    const bool recurs = sign(trigger) == "+!" && kind.ends_with('!') &&
                        compare_predicates(part(caller.event, 1), part(trigger, 1)) == 0 &&
                        !has_annotation(part(caller.event, 1), "hard_deadline");
    if (recurs || ((kind == "+" || kind == "-") && (caller.mark != known::yes || is_own_atomic))) {
      event.pop(terms);
    }
  }
  const bool atomic = is_own_atomic || (!event.empty() && is_atomic(event));
  event.push(terms, {trigger, terms.tuple({part(plan, 0), part(plan, 4)}), part(plan, 3),
                     atomic ? known::yes : known::none});
  return event;
}

bool Cycle::could_handle(Term plan, Term trigger) const {
  const Term wanted = part(plan, 1);
  return part(wanted, 0) == part(trigger, 0) &&
         (terms.is_variable(bare(part(wanted, 1))) ||
          compare_predicates(part(wanted, 1), part(trigger, 1)) == 0);
}

bool Cycle::has_candidate(Term trigger) const {
  return std::ranges::any_of(mind_.library(terms, program_),
                             [&](Term plan) { return could_handle(plan, trigger); });
}

void Cycle::post(Intention intention, Term trigger) {
  const bool atomic = !intention.empty() && is_atomic(intention);
  intention.push(terms, {.event = trigger, .mark = atomic ? known::yes : known::none});
  place(intention);
  wake_on_event(trigger);
}

void Cycle::place(const Intention& intention) {
  if (intention.empty()) {
    return;
  }
  if (intention.locked || intention.suspended()) {
    mind_.blocked.push_back(intention);
  } else {
    (intention.top(terms).plan == known::none ? mind_.events : mind_.running).push_back(intention);
  }
}

void Cycle::clear_finished() {
  // Ending a branch may add an intention, so this goes by index.
  for (std::size_t i = 0; i < mind_.running.size(); ++i) {  // NOLINT(modernize-loop-convert)
    Intention intention = mind_.running[i];
    Term last = known::none;
    while (!intention.empty() && intention.top(terms).deeds == known::nil) {
      last = intention.top(terms).event;
      intention.pop(terms);
    }
    mind_.running[i] = intention;
    if (name(last) == "$branch") {
      end_branch(last, {});
    }
  }
  std::erase_if(mind_.running, [](const Intention& intention) { return intention.empty(); });
  drop_orphans();
}

/// Unwinds to the nearest goal that has a failure plan. Without one, the intention is dropped.
void Cycle::fail(Intention intention, std::string_view error, Term culprit) {
  std::vector<Term> details{make("error", {make(error)}), make("error_msg", {terms.string("")})};
  if (culprit == no_term) {
    const Term site = part(next_deed(intention), 2);
    culprit = operand_of(intention);
    details.push_back(make("code_src", {part(site, 0)}));
    details.push_back(make("code_line", {part(site, 1)}));
  }
  details.push_back(make("code", {culprit}));
  tell([&] { return fmt::format("fails at {} ({})", text(bare(culprit)), error); });
  intention.waiting = known::none;
  intention.locked = false;
  // A failure plan that does not apply ends the intention.
  const bool searches = intention.top(terms).plan != known::none ||
                        !sign(intention.top(terms).event).starts_with('-');
  for (bool is_top = true; !intention.empty(); is_top = false) {
    const Term trigger = intention.top(terms).event;
    intention.pop(terms);
    if (name(trigger) == "$branch") {
      end_branch(trigger, error);
      return;
    }
    // As in Jason, a failure plan is tried again if a subgoal of it fails, but not if it fails.
    const std::string_view kind = sign(trigger);
    if (searches && kind.size() == 2 && (kind[0] == '+' || !is_top)) {
      const Term failure = event(kind[1] == '!' ? "-!" : "-?", annotate(part(trigger, 1), details));
      if (has_candidate(failure)) {
        post(intention, failure);
        return;
      }
    }
  }
  tell([] { return "drops the intention, since no failure plan applies"; });
}

}  // namespace doxa::bdi::agentspeak
