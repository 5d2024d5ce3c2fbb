// How deeds, plans and goals end: by success, or by failure.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::advance(Intention& intention, const std::vector<Term>& first) const {
  Frame frame = intention.top(terms);
  const Term rest = terms.is_cons(frame.deeds) ? part(frame.deeds, 1) : Term{known::nil};
  frame.deeds = terms.list(first, is_list(rest) ? rest : terms.cons(rest, known::nil));
  intention.replace_top(terms, frame);
  intention.waiting = known::none;
}

/// The deed keeps the values that its functions have had.
void Cycle::set_operand(Intention& intention, Term value) const {
  const Term step = next_deed(intention);
  advance(intention, {deed(sign(step), value, part(step, 2))});
}

void Cycle::proceed(Intention intention) {
  advance(intention);
  requeue(intention);
}

void Cycle::requeue(Intention intention) {
  const bool was_atomic = !intention.empty() && marks_of(intention).atomic;
  while (!intention.empty() && intention.top(terms).deeds == known::nil) {
    const Frame top = intention.top(terms);
    if (marks_of(top).condition != known::none && is_event(top.event)) {
      intention.waiting = make("$condition");
      break;
    }
    announce(top.event, "achieved");
    announce(top.event, "finished");
    leave_frame(intention);
  }
  // Jason has already given it the next turn by the time that it sees the atomic plan end.
  if (was_atomic && !intention.empty() && !marks_of(intention).atomic && !intention.locked &&
      !intention.suspended()) {
    state_.running.insert(state_.running.begin(), intention);
    state_.holds_turn = true;
  } else {
    place(intention);
  }
}

/// Returns from the top frame to its caller, if it has one.
void Cycle::leave_frame(Intention& intention) const {
  const Marks marks = marks_of(intention);
  intention.pop_to(terms, intention.height - std::min(marks.failed_frames + 1, intention.height));
  if (intention.empty()) {
    return;
  }
  if (marks.result != known::none) {
    intention.bind(terms, operand_of(intention), marks.result);
  }
  advance(intention);
}

/// The goal at `height` counts as achieved, and binds nothing. `turn` is the intention's place
/// among the running ones, which it keeps; any greater number puts it last.
void Cycle::succeed_at(Intention intention, std::size_t height, std::size_t turn) {
  intention.pop_to(terms, height);
  Frame top = intention.top(terms);
  tell([&] { return fmt::format("has done with {}", shown(operand(top.event))); });
  if (is(top.event, "$aside", 2)) {
    return;
  }
  announce(top.event, "achieved");
  announce(top.event, "finished");
  top.mark = Marks{.failed_frames = marks_of(top).failed_frames}.pack(*this);
  intention.replace_top(terms, top);
  leave_frame(intention);
  intention.locked = false;
  const std::size_t others = state_.running.size();
  requeue(intention);
  if (state_.running.size() > others && turn < others && !state_.holds_turn) {
    std::rotate(state_.running.begin() + static_cast<std::ptrdiff_t>(turn),
                state_.running.end() - 1, state_.running.end());
  }
}

/// Lets goals succeed in the queued intentions. `height_in` gives the height of one, or 0.
bool Cycle::end_goals(const std::function<std::size_t(const Intention&)>& height_in) {
  bool ended = false;
  for (const auto queue : {&MentalState::events, &MentalState::running, &MentalState::blocked}) {
    for (const Intention& intention : std::vector(state_.*queue)) {
      const std::size_t height = height_in(intention);
      const auto place = std::ranges::find(state_.*queue, intention);
      if (height == 0 || place == (state_.*queue).end()) {
        continue;
      }
      const auto turn = static_cast<std::size_t>(place - (state_.*queue).begin());
      state_.holds_turn = state_.holds_turn && (queue != &MentalState::running || turn > 0);
      (state_.*queue).erase(place);
      succeed_at(intention, height, queue == &MentalState::running ? turn : Reasoner::unlimited);
      ended = true;
    }
  }
  drop_orphans();
  return ended;
}

/// That of the lowest frame whose goal condition holds, or 0.
std::size_t Cycle::satisfied_height(const Intention& intention) {
  return intention.lowest(terms, [&](const Frame& frame) {
    const Term condition = marks_of(frame).condition;
    return condition != known::none && reasoner_.holds(condition);
  });
}

/// The goal at `height` fails as if it had had no plan.
void Cycle::fail_at(Intention intention, std::size_t height, const std::vector<Term>& details) {
  warn_of_forced_failure(intention, height);
  intention.pop_to(terms, height);
  Frame top = intention.top(terms);
  top.plan = known::none;
  intention.pop(terms);
  Marks marks = marks_of(top);
  marks.atomic = !intention.empty() && marks_of(intention).atomic;
  top.mark = marks.pack(*this);
  intention.push(terms, top);
  tell([&] { return fmt::format("gives up {}", shown(operand(top.event))); });
  find_failure_plan(intention, details);
}

std::vector<Term> Cycle::error_details(std::string_view error, std::string_view message) const {
  return {make("error", {make(error)}), make("error_msg", {terms.string(message)})};
}

/// The intention's next deed, or else its event, has failed. `details` starts with the error.
void Cycle::fail_with(const Intention& intention, std::vector<Term> details) {
  const Frame top = intention.top(terms);
  const bool is_event = top.plan == known::none;
  const Term culprit = is_event ? operand(top.event) : operand_of(intention);
  Intention caller = intention;
  if (is_event) {
    caller.pop(terms);
  }
  if (const Term site = caller.empty() ? Term{known::none} : part(next_deed(caller), 2);
      site != known::none) {
    details.push_back(make("code_src", {part(site, 0)}));
    details.push_back(make("code_line", {part(site, 1)}));
  }
  details.push_back(make("code", {apart(intention, deferred(culprit))}));
  tell([&] { return fmt::format("fails at {} ({})", shown(culprit), text(part(details[0], 0))); });
  find_failure_plan(intention, details);
}

/// Jason takes a plan for -b as the failure plan of a frame for +b or -b. Its search then ends, and
/// since that is no goal, so does the intention.
bool Cycle::stops_failure(const Frame& frame) const {
  const Marks marks = marks_of(frame);
  return marks.stops_failure || (sign(frame.event).size() == 1 &&
                                 has_candidate(event("-", operand(frame.event)), marks.scope));
}

/// Posts the failure of the nearest goal that has a failure plan; without one, drops the intention.
/// The frames that failed stay below the failure plan, since a program can see them.
void Cycle::find_failure_plan(Intention intention, const std::vector<Term>& details) {
  intention.waiting = known::none;
  intention.locked = false;
  const std::vector<Frame> frames = intention.all_frames(terms);
  const Marks top = marks_of(frames.front());
  const bool is_unplanned = frames.front().plan == known::none;
  announce(frames.front().event, "failed", details.empty() ? "" : name(part(details[0], 0)));

  const auto is_recovery = [&](std::size_t index) {
    return sign(frames[index].event) == "-!" || sign(frames[index].event) == "-?";
  };
  // A failure plan that fails hands the failure on to the goal below its own. One that does not
  // apply ends the intention.
  std::size_t index = 0;
  if (is_recovery(0)) {
    index = std::min(1 + top.failed_frames, frames.size());
    index = is_unplanned || marks_of(frames[index - 1]).stops_failure ? frames.size() : index;
    warn_of_failed_recovery(frames, index);
  }
  for (; index < frames.size(); ++index) {
    const Term trigger = frames[index].event;
    if (name(trigger) == "$branch") {
      fail_branch(trigger, details);
      return;
    }
    const bool is_goal = sign(trigger).size() == 2 && !sign(trigger).starts_with('^');
    const Term literal =
        is_recovery(index) ? with_annotations(operand(trigger), {}) : operand(trigger);
    const Term failure = event(sign(trigger).ends_with('!') ? "-!" : "-?", literal);
    if (!is_goal || !has_candidate(failure, top.scope)) {
      if (stops_failure(frames[index])) {
        break;
      }
      continue;
    }
    // A failure plan is tried again when a subgoal of it fails, and then starts where it did
    // before.
    const std::size_t left = is_recovery(index) ? index + 1 : (is_unplanned ? 1 : 0);
    const std::size_t failed =
        is_recovery(index) ? marks_of(frames[index]).failed_frames : index + 1 - left;
    intention.pop_to(terms, frames.size() - left);
    std::vector<Term> notes = details;
    if (is_recovery(index) && has_annotation(operand(trigger), "source")) {
      notes.push_back(annotation(operand(trigger), "source"));
    }
    post(intention, event(sign(failure), annotate(literal, notes)),
         {.atomic = top.atomic,
          .failed_frames = failed,
          .scope = top.scope,
          .number = top.number,
          .stops_failure = marks_of(frames[index]).stops_failure});
    return;
  }
  for (const Frame& frame : frames) {
    if (name(frame.event) == "$branch") {
      fail_branch(frame.event, {});
    }
    if (&frame != &frames.front()) {
      announce(frame.event, "failed");
    }
    announce(frame.event, "finished");
  }
  tell([] { return "drops the intention, since no failure plan applies"; });
}

}  // namespace doxa::bdi::agentspeak
