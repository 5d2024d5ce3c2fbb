// What an intention can be `waiting` for:
//
//   $time                     .wait(T)
//   $until                    .wait(Event or Condition, ...)
//   $answer(Id, Replies)      .send with an answer argument
//   $join(Id, Due, Variables) its branches, whose lowest event is $branch(Id, Variables)

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::wait(Term call) {
  const Term awaited = part(call, 0);
  const bool is_time = terms.is_number(awaited) || terms.kind(awaited) == TermKind::Arithmetic;
  if (terms.is_variable(awaited) || is_string(awaited)) {
    throw Fault::error(".wait takes a time, a condition, or an event in braces");
  }
  current_.waiting = make(is_time ? "$time" : "$until");
  place(current_);
}

std::vector<Cycle::Timer> Cycle::timers() const {
  std::vector<Timer> found;
  for (const auto queue : {&Mind::blocked, &Mind::running, &Mind::events}) {
    for (std::size_t i = 0; i < (mind_.*queue).size(); ++i) {
      const Intention& intention = (mind_.*queue)[i];
      const std::string_view kind = name(intention.waiting);
      const std::size_t arity = terms.arguments(operand_of(intention)).size();
      if (kind == "$time" || (kind == "$until" && arity > 1) || (kind == "$answer" && arity > 4)) {
        found.push_back({queue, i, 0});
      }
      std::size_t height = intention.height;
      for (const Frame& frame : intention.all_frames(terms)) {
        if (sign(frame.event) == "+!" && has_annotation(part(frame.event, 1), "hard_deadline")) {
          found.push_back({queue, i, height});
        }
        --height;
      }
    }
  }
  return found;
}

/// Lets one timer run out, or none if there is anything else to do.
bool Cycle::run_timer() {
  const std::vector<Timer> all = timers();
  const std::size_t declines = has_work() || (!mind_.dozes && minds_rest()) ? 1 : 0;
  const std::size_t choice = choices_.choose(declines + all.size());
  if (all.empty() || choice < declines) {
    return false;
  }
  const Timer& timer = all[choice - declines];
  std::vector<Intention>& queue = mind_.*timer.queue;
  Intention intention = queue[timer.index];
  queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(timer.index));
  if (timer.height == 0) {
    time_out(intention);
    return true;
  }
  while (intention.height > timer.height) {
    intention.pop(terms);
  }
  fail(intention, "deadline_reached", part(intention.top(terms).event, 1));
  return true;
}

void Cycle::time_out(Intention intention) {
  const Term call = operand_of(intention);
  move_.location = program_.location_of(part(next_deed(intention), 2));
  tell([&] { return fmt::format("has waited long enough at {}", text(call)); });
  if (name(intention.waiting) == "$answer") {
    const bool asked_many = is_list(part(call, 0));
    end_question(intention, asked_many ? part(intention.waiting, 1) : make("timeout"));
  } else if (terms.arguments(call).size() == 2) {
    fail(intention, "wait_timeout");
  } else {
    end_wait(intention, part(call, 1));
  }
}

void Cycle::end_wait(Intention intention, Term elapsed) {
  if (const Term call = operand_of(intention); terms.arguments(call).size() == 3) {
    intention.bind(terms, part(call, 2), elapsed);
  }
  advance(intention);
  place(intention);
}

void Cycle::wake_on_event(Term trigger) {
  const auto awaits = [&](const Intention& intention) {
    const Term awaited = part(operand_of(intention), 0);
    return name(intention.waiting) == "$until" && is(awaited, "$event", 2) &&
           unifiable(terms, awaited, trigger);
  };
  for (Intention intention : extract(awaits)) {
    intention.bind(terms, part(operand_of(intention), 0), trigger);
    end_wait(intention, terms.number(0));
  }
}

void Cycle::wake_on_conditions() {
  for (std::size_t i = 0; i < mind_.blocked.size();) {
    Intention intention = mind_.blocked[i];
    const Term awaited = part(operand_of(intention), 0);
    if (name(intention.waiting) == "$until" && !is(awaited, "$event", 2) &&
        solve(intention, awaited)) {
      mind_.blocked.erase(mind_.blocked.begin() + static_cast<std::ptrdiff_t>(i));
      end_wait(intention, terms.number(0));
    } else {
      ++i;
    }
  }
}

void Cycle::fork(Term branches, bool needs_all) {
  const auto is_taken = [&](Term id) {
    return std::ranges::any_of(mind_.blocked, [&](const Intention& other) {
      return name(other.waiting) == "$join" && part(other.waiting, 0) == id;
    });
  };
  int number = 0;
  while (is_taken(terms.number(number))) {
    ++number;
  }
  const Term id = terms.number(number);
  const std::vector<Term> bodies = parts(branches);
  const Frame parent = current_.top(terms);
  for (const Term body : bodies) {
    const Term root = make("$branch", {id, variables_in(branches)});
    place(Intention::of(terms, {root, parent.plan, body, parent.mark}));
  }
  tell([&] { return fmt::format("starts {} branches", bodies.size()); });
  const Term remaining = terms.number(needs_all ? static_cast<double>(bodies.size()) : 1);
  current_.waiting = make("$join", {id, remaining, variables_in(branches)});
  place(current_);
}

/// `error` is empty if the branch has succeeded.
void Cycle::end_branch(Term event, std::string_view error) {
  const auto parent = std::ranges::find_if(mind_.blocked, [&](const Intention& intention) {
    return name(intention.waiting) == "$join" && part(intention.waiting, 0) == part(event, 0);
  });
  if (parent == mind_.blocked.end()) {
    return;
  }
  Intention intention = *parent;
  mind_.blocked.erase(parent);
  if (!error.empty()) {
    fail(intention, error);
    return;
  }
  for (std::size_t i = 0; i < terms.arguments(part(event, 1)).size(); ++i) {
    intention.bind(terms, part(part(intention.waiting, 2), i), part(part(event, 1), i));
  }
  const Term join = intention.waiting;
  const double remaining = terms.is_number(part(join, 1)) ? terms.value(part(join, 1)) - 1 : 0;
  if (remaining > 0) {
    intention.waiting = make("$join", {part(join, 0), terms.number(remaining), part(join, 2)});
  } else {
    advance(intention);
  }
  place(intention);
}

/// Drops the branches that no intention waits for any more.
void Cycle::drop_orphans() {
  for (bool dropped = true; dropped;) {
    std::vector<Term> awaited;
    for (const Intention& intention : mind_.blocked) {
      if (name(intention.waiting) == "$join") {
        awaited.push_back(part(intention.waiting, 0));
      }
    }
    dropped = !extract([&](const Intention& intention) {
                 const Term root = intention.all_frames(terms).back().event;
                 return name(root) == "$branch" && std::ranges::count(awaited, part(root, 0)) == 0;
               }).empty();
  }
}

}  // namespace doxa::bdi::agentspeak
