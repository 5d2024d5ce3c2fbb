// Events, and the choice of a plan for one.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::post(Intention intention, Term trigger) {
  if (intention.empty() && sign(trigger).size() == 1 && is_sure_to_be_ignored(trigger)) {
    notice_waiters(trigger);
  } else {
    post(intention, trigger, inherited_marks(intention));
  }
}

/// Only a goal that a deed posts can have a deadline.
void Cycle::post_goal(const Intention& intention, Term goal) {
  Marks marks = inherited_marks(intention);
  if (const Term deadline = annotation(goal, "hard_deadline");
      deadline != no_term && terms.is_compound(deadline)) {
    marks.deadline = start_timer(part(deadline, 0));
  }
  post(intention, event("+!", own(goal)), marks);
}

Marks Cycle::inherited_marks(const Intention& intention) const {
  const Marks caller = intention.empty() ? Marks() : marks_of(intention);
  return {.atomic = caller.atomic, .scope = caller.scope, .number = caller.number};
}

/// Such a change of belief would cost no cycle, so it need not be queued.
bool Cycle::is_sure_to_be_ignored(Term trigger) const {
  const auto may_bring_plans = [&](const Intention& intention) {
    return name(positive(operand(root_of(intention)))) == "kqml_received";
  };
  return !program_.gains_plans && state_.plans == known::none &&
         !has_candidate(trigger, known::nil) &&
         std::ranges::none_of(state_.intentions(), may_bring_plans) && !has_sleep_plans();
}

void Cycle::post(Intention intention, Term trigger, Marks marks) {
  trigger = apart(intention, trigger);
  const Term literal = operand(trigger);
  if (!intention.empty() && sign(trigger).size() > 1 && !terms.is_ground(literal)) {
    marks.result = literal;
  }
  intention.push(terms, {.event = trigger, .mark = marks.pack(*this)});
  place(intention);
  announce(trigger, "pending");
  notice_waiters(trigger);
}

/// Posts ^!Goal[state(State)], ahead of the ordinary events.
void Cycle::announce(Term trigger, std::string_view state, std::string_view reason) {
  if ((!program_.has_meta_plans && state_.plans == known::none) ||
      (sign(trigger) != "+!" && sign(trigger) != "+?")) {
    return;
  }
  const Term why = make("reason", {reason.empty() ? terms.string("") : make(reason)});
  const Term meta =
      event(sign(trigger) == "+!" ? "^!" : "^?",
            annotate(operand(trigger), {annotate(make("state", {make(state)}), {why})}));
  if (has_candidate(meta, known::nil)) {
    const auto ordinary = std::ranges::find_if(state_.events, [&](const Intention& other) {
      return !sign(other.top(terms).event).starts_with('^');
    });
    state_.events.insert(ordinary, Intention::of(terms, {.event = meta}));
  }
}

/// Whether anything has changed that a property can see.
bool Cycle::deliberate() {
  while (!state_.events.empty() && !is_held_by_atomic()) {
    auto chosen = std::ranges::find_if(
        state_.events, [&](const Intention& intention) { return marks_of(intention).atomic; });
    chosen = chosen == state_.events.end() ? state_.events.begin() : chosen;
    Intention intention = *chosen;
    state_.events.erase(chosen);
    const Frame top = intention.top(terms);
    if (top.plan != known::none) {  // An event for a sub-plan brings its plan along.
      place(intention);
      return true;
    }
    const bool is_goal = sign(top.event).size() > 1 && !sign(top.event).starts_with('^');
    if (sign(top.event).size() == 1 && intention.height == 1) {
      offer_to_subplans(top.event);
    }
    if (adopt_plan(intention)) {
      return true;
    }
    if (is_goal) {
      state_.rejected =
          sign(top.event) == "+!" ? normalise(terms, operand(top.event)) : Term{known::none};
      const bool is_relevant = has_candidate(top.event, marks_of(top).scope);
      fail(intention, is_relevant ? "no_applicable" : "no_relevant");
      return true;
    }
    // No plan wants this change of belief. That costs a cycle only if an intention waits for it.
    leave_frame(intention);
    if (!intention.empty()) {
      place(intention);
      break;
    }
  }
  return false;
}

bool Cycle::adopt_plan(const Intention& event) {
  reasoner_.current = &event;
  const std::vector<Intention> options = options_for(event);
  reasoner_.current = nullptr;
  if (options.empty()) {
    move_.location = {};
    return false;
  }
  Intention intention = options[choices_.choose(options.size())];
  settle_top(intention);
  drop_finished_caller(intention);
  check_growth(intention.height, "frames in one intention", context_);
  place(intention);
  announce(intention.top(terms).event, "executing");
  notice_waiters();
  return true;
}

std::vector<Intention> Cycle::options_for(const Intention& event) {
  const Frame top = event.top(terms);
  const bool has_selector = std::ranges::any_of(state_.beliefs, [&](Term belief) {
    return is(terms.bare(terms.head(belief)), "select__option", 4);
  });
  const Selection usual = program_.options.every_plan ? Selection::Any : Selection::First;
  const Selection selection = has_selector ? Selection::ByRule : usual;
  std::vector<Intention> options;
  for (Term scope = marks_of(top).scope;; scope = part(scope, 1)) {
    const bool is_library = !terms.is_cons(scope);
    const std::vector<Term> subplans = terms.elements(part(scope, 0));
    for (const Term written : is_library ? state_.library(terms, program_) : subplans) {
      const Plan candidate = plan(written);
      // The plans that are built in are only a fallback.
      if (!could_handle(candidate, top.event) ||
          (!options.empty() && (selection == Selection::First || is_built_in(candidate)))) {
        continue;
      }
      append_all(options, options_with(event, written, scope,
                                       is_built_in(candidate) ? Selection::First : selection));
    }
    if (is_library) {
      break;
    }
  }
  options.resize(program_.options.every_plan ? options.size()
                                             : std::min<std::size_t>(options.size(), 1));
  return options;
}

/// The event with this plan, if it applies. `scope` starts with the sub-plans among which it is.
std::vector<Intention> Cycle::options_with(const Intention& event, Term written, Term scope,
                                           Selection selection) {
  const Plan chosen = plan(apart(event, written));
  const Term trigger = event.top(terms).event;
  const Term subplans = part(chosen.extras, 1);
  Marks marks = marks_of(event);
  marks.atomic = marks.atomic || has_annotation(chosen.label, "atomic");
  marks.has_subplans = terms.is_cons(subplans);
  marks.scope = marks.has_subplans ? terms.cons(subplans, scope) : scope;
  marks.condition = part(chosen.extras, 0);
  Intention intention = event;
  intention.replace_top(
      terms, {trigger, terms.tuple({chosen.label, chosen.site}), chosen.body, marks.pack(*this)});

  move_.location = program_.location_of(chosen.site);
  const Term fits = terms.make(known::unifies, {operand(chosen.trigger), operand(trigger)});
  const Term goal = terms.make(known::conjunction, {fits, chosen.context});
  const Term asked = selection == Selection::ByRule ? deferred(pack(chosen)) : Term{known::none};
  const Term number = terms.is_number(marks.number) ? marks.number : terms.number(-1);
  const bool wants_all = selection == Selection::ByRule ||
                         (selection == Selection::Any && has_annotation(chosen.label, "all_unifs"));
  std::vector<Intention> options;
  for (const Term option : reasoner_.instances(terms.tuple({intention.pack(terms), trigger, asked}),
                                               goal, wants_all ? Reasoner::unlimited : 1)) {
    if (selection != Selection::ByRule ||
        reasoner_.holds(
            make("select__option", {part(option, 1), number, part(option, 2), known::nil}))) {
      options.push_back(Intention::unpack(terms, part(option, 0)));
    }
  }
  return options;
}

/// The trigger, the goal condition and the sub-plans keep the values that their variables have now,
/// whatever the body binds later.
void Cycle::settle_top(Intention& intention) {
  Frame top = intention.top(terms);
  Marks marks = marks_of(top);
  const Term kept = apart(intention, terms.tuple({top.event, marks.condition, marks.scope}));
  top.event = part(kept, 0);
  marks.condition = part(kept, 1);
  marks.scope = part(kept, 2);
  if (marks.number == known::none && program_.numbers_intentions) {
    marks.number = free_intention_number();
  }
  top.mark = marks.pack(*this);
  intention.replace_top(terms, top);

  move_.location = program_.location_of(part(top.plan, 1));
  context_.note_choice(move_.location);
  const auto words = [&] {
    const std::string what = fmt::format("{}{}", sign(top.event), shown(operand(top.event)));
    return move_.location.source == nullptr
               ? fmt::format("takes a plan for {}", what)
               : fmt::format("takes the plan on line {} for {}", move_.location.line(), what);
  };
  tell(words, true);
}

/// A frame need not stay under its last deed, and so a loop has finitely many states. Jason drops
/// it when a goal recurs. Nothing can tell if it also goes after a change of belief, or when a
/// failure plan tries its goal again.
void Cycle::drop_finished_caller(Intention& intention) {
  const std::vector<Frame> frames = intention.all_frames(terms);
  Marks marks = marks_of(frames.front());
  const bool is_recovery = sign(frames[0].event) == "-!" || sign(frames[0].event) == "-?";
  if (frames.size() < 2 || is_recovery || part(frames[1].deeds, 1) != known::nil) {
    return;
  }
  const Marks caller = marks_of(frames[1]);
  const std::string_view kind = sign(frames[1].event);
  const bool same_goal =
      sign(frames[0].event).size() == 2 && kind.size() == 2 &&
      compare_predicates(operand(frames[0].event), operand(frames[1].event)) == 0;
  const bool recurs = same_goal && kind.starts_with('+');
  const std::size_t dropped = std::min(1 + caller.failed_frames, frames.size() - 1);
  const auto is_plain = [&](const Frame& frame) {
    const Marks its = marks_of(frame);
    return its.condition == known::none && !its.has_subplans && its.deadline == known::none;
  };
  const bool is_unseen = ((same_goal && kind.starts_with('-')) || kind.size() == 1) &&
                         std::ranges::all_of(std::span(frames).subspan(1, dropped), is_plain);
  if (!recurs && !is_unseen) {
    return;
  }

  // What the caller would have got now goes straight to the caller's caller.
  if (marks.result != known::none) {
    solve(intention, terms.make(known::unifies, {operand(part(frames[1].deeds, 0)), marks.result}));
  }
  Frame top = intention.top(terms);
  marks = marks_of(top);
  intention.pop(terms);
  marks.result = marks_of(intention).result;
  marks.stops_failure = marks_of(frames[dropped]).stops_failure || stops_failure(frames[1]);
  intention.pop_to(terms, intention.height - dropped);
  if (recurs) {
    announce(frames[1].event, "achieved");
    announce(frames[1].event, "finished");
    marks.atomic = has_annotation(part(top.plan, 0), "atomic") ||
                   (!intention.empty() && marks_of(intention).atomic);
    const bool is_same = unifiable(terms, terms.bare(operand(frames[1].event)), operand(top.event));
    marks.deadline = marks.deadline == known::none && is_same ? caller.deadline : marks.deadline;
  }
  top.mark = marks.pack(*this);
  intention.push(terms, top);
}

bool Cycle::could_handle(const Plan& plan, Term trigger) const {
  const Term wanted = operand(plan.trigger);
  const Term given = operand(trigger);
  if (part(plan.trigger, 0) != part(trigger, 0)) {
    return false;
  }
  if (terms.is_variable(positive(wanted))) {
    return terms.is_variable(terms.space(wanted)) || terms.space(wanted) == terms.space(given);
  }
  return terms.is_variable(terms.space(wanted))
             ? compare_predicates(terms.core(wanted), terms.core(given)) == 0
             : compare_predicates(wanted, given) == 0;
}

bool Cycle::has_candidate(Term trigger, Term scope) const {
  const auto handles = [&](Term packed) { return could_handle(plan(packed), trigger); };
  const auto has_handler = [&](Term level) {
    return std::ranges::any_of(terms.elements(level), handles);
  };
  return std::ranges::any_of(terms.elements(scope), has_handler) ||
         std::ranges::any_of(state_.library(terms, program_), handles);
}

Term Cycle::free_intention_number() const {
  std::vector<Term> used;
  for (const Intention& intention : state_.intentions()) {
    used.push_back(marks_of(intention).number);
    if (is(root_of(intention), "$aside", 2)) {
      used.push_back(part(root_of(intention), 0));
    }
  }
  std::size_t number = 1;
  while (contains(used, count(number))) {
    ++number;
  }
  return count(number);
}

/// A change of belief from outside also goes to each intention that has a sub-plan for it. The
/// sub-plan runs beside that intention, on a frame for $aside(its number, its latest trigger).
void Cycle::offer_to_subplans(Term trigger) {
  if (!program_.numbers_intentions) {
    return;
  }
  const auto offer = [&](const Intention& owner, const Frame& frame) {
    const Marks marks = marks_of(frame);
    const std::vector<Frame> frames = owner.all_frames(terms);
    const Frame& latest = frames[frames.front().plan == known::none ? 1 : 0];
    const Marks shared{.scope = marks.scope, .condition = marks.condition};
    Intention aside = Intention::of(
        terms, {make("$aside", {marks.number, latest.event}), frame.plan,
                terms.cons(plain_deed(make("true"), known::none), known::nil), shared.pack(*this)});
    aside.push(terms, {.event = apart(aside, trigger)});
    for (const Term written : terms.elements(part(marks.scope, 0))) {
      if (!could_handle(plan(written), trigger)) {
        continue;
      }
      if (std::vector<Intention> options =
              options_with(aside, written, marks.scope, Selection::First);
          !options.empty()) {
        settle_top(options.front());
        state_.events.push_back(options.front());
        return true;
      }
    }
    return false;
  };
  for (const Intention& owner : state_.intentions()) {
    for (const Frame& frame : owner.all_frames(terms)) {
      if (marks_of(frame).has_subplans && frame.plan != known::none && offer(owner, frame)) {
        break;
      }
    }
  }
}

}  // namespace doxa::bdi::agentspeak
