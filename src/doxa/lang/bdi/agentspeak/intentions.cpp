// The internal actions that drop, end and suspend goals.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

std::size_t Cycle::height_of_goal(const Intention& intention, Term goal) const {
  return intention.lowest(terms, [&](const Frame& frame) {
    return sign(frame.event) == "+!" && unifiable(terms, goal, operand(frame.event));
  });
}

/// Its arguments become annotations of the failure.
void Cycle::fail_deed(Term call) {
  std::vector<Term> details = error_details("ia_failed", "fail");
  for (const Term note : terms.arguments(call)) {
    if (is(note, "error", 1) || is(note, "error_msg", 1)) {
      details[is(note, "error", 1) ? 0 : 1] = note;
    } else {
      details.push_back(note);
    }
  }
  fail_with(current_, details);
}

void Cycle::discard(const Intention& intention) {
  for (const Frame& frame : intention.all_frames(terms)) {
    announce(frame.event, "dropped");
    announce(frame.event, "finished");
  }
}

void Cycle::drop(Term call) {
  const bool takes_events = name(call) != ".drop_intention";
  const bool takes_intentions = name(call) != ".drop_event";
  const auto is_dropped = [&](const Intention& intention) {
    return std::ranges::any_of(intention.all_frames(terms), [&](const Frame& frame) {
      return (frame.plan == known::none ? takes_events : takes_intentions) &&
             sign(frame.event) == "+!" && unifiable(terms, part(call, 0), operand(frame.event));
    });
  };
  if (terms.is_compound(call)) {
    warn_of_open_pattern(call);
    for (const Intention& intention : state_.extract(is_dropped)) {
      discard(intention);
    }
  }
  if (!terms.is_compound(call) || is_dropped(current_)) {
    discard(current_);
  } else {
    proceed();
  }
}

/// As in Jason, the current intention stays.
void Cycle::drop_all(Term call) {
  const bool takes_events = name(call) != ".drop_all_intentions";
  const bool takes_intentions = name(call) != ".drop_all_events";
  const auto is_dropped = [&](const Intention& intention) {
    const bool is_event = intention.top(terms).plan == known::none;
    return (is_event && takes_events) || (takes_intentions && (!is_event || intention.height > 1));
  };
  for (const Intention& intention : state_.extract(is_dropped)) {
    discard(intention);
  }
  if (takes_intentions) {
    std::erase_if(state_.timers, [&](const Timer& timer) { return is_event(timer.event); });
  }
  proceed();
}

void Cycle::succeed_goal(Term call) {
  const auto height_in = [&](const Intention& intention) {
    return height_of_goal(intention, part(call, 0));
  };
  warn_of_open_pattern(call);
  end_goals(height_in);
  if (const std::size_t height = height_in(current_); height > 0) {
    succeed_at(current_, height, Reasoner::unlimited);
  } else {
    proceed();
  }
}

void Cycle::fail_goal(Term call) {
  const auto height_in = [&](const Intention& intention) {
    return height_of_goal(intention, part(call, 0));
  };
  warn_of_open_pattern(call);
  std::vector<Term> announce_later;
  // A goal that is still an event becomes its own failure, and keeps its place in the queue.
  for (Intention& intention : state_.events) {
    if (Frame top = intention.top(terms); height_in(intention) == intention.height) {
      announce_later.push_back(top.event);
      top.event = event("-!", operand(top.event));
      Marks marks = marks_of(top);
      marks.deadline = known::none;
      top.mark = marks.pack(*this);
      intention.replace_top(terms, top);
    }
  }
  for (const Term trigger : announce_later) {
    announce(trigger, "failed");
  }
  std::vector<Intention> pursuers = state_.extract(height_in);
  pursuers.push_back(current_);
  for (const Intention& intention : pursuers) {
    if (const std::size_t height = height_in(intention); height > 0) {
      fail_at(intention, height, {});
    } else {
      proceed(intention);
    }
  }
}

/// Ends a goal of the current intention, or of the one beside which it runs a sub-plan.
void Cycle::done(Term call) {
  const Term root = root_of(current_);
  const bool is_aside = is(root, "$aside", 2);
  Term trigger = is_aside ? part(root, 1) : current_.top(terms).event;
  trigger = terms.is_compound(call) ? event("+!", part(call, 0)) : trigger;
  const auto height_in = [&](const Intention& intention) {
    return intention.lowest(
        terms, [&](const Frame& frame) { return unifiable(terms, trigger, frame.event); });
  };
  if (is_aside) {
    end_goals([&](const Intention& owner) {
      return marks_of(owner).number == part(root, 0) ? height_in(owner) : 0;
    });
  } else if (const std::size_t height = height_in(current_); height > 0) {
    const Term number = marks_of(current_).number;
    state_.extract([&](const Intention& other) {
      return is(root_of(other), "$aside", 2) && part(root_of(other), 0) == number;
    });
    succeed_at(current_, height, Reasoner::unlimited);
  } else {
    proceed();
  }
}

/// Jason binds the pattern to the first goal that it meets, and so passes over those that differ.
/// It looks at the blocked intentions first, in an order that a program cannot know.
Term Cycle::first_goal_met(Term pattern, bool among_locked) {
  std::vector<Term> instances;
  const auto look_at = [&](const Intention& intention) {
    for (const Frame& frame : intention.all_frames(terms)) {
      if (const auto instance = specialise(terms, pattern, event("+!", pattern), frame.event)) {
        instances.push_back(*instance);
        return;
      }
    }
  };
  for (const Intention& intention : state_.blocked) {
    if (intention.locked || !among_locked) {
      look_at(intention);
    }
  }
  std::vector<Intention> later = state_.running;
  later.push_back(current_);
  append_all(later, state_.events);
  for (std::size_t i = 0; i < later.size() && instances.empty() && !among_locked; ++i) {
    look_at(later[i]);
  }
  instances = sorted_set(instances);
  return instances.empty() ? pattern : instances[choices_.choose(instances.size())];
}

/// .suspend and .resume. A branch pursues the goals of its parent too.
void Cycle::suspend(Term call) {
  const bool locks = name(call) == ".suspend";
  const Term goal = first_goal_met(part(call, 0), !locks);
  current_.bind(terms, part(call, 0), goal);
  const auto changes = [&](const Intention& intention) {
    const Intention* holder = &intention;
    for (std::size_t level = 0; holder != nullptr && level <= state_.blocked.size(); ++level) {
      if (height_of_goal(*holder, goal) > 0) {
        return intention.locked != locks;
      }
      holder = parent_of(root_of(*holder));
    }
    return false;
  };
  const bool locks_itself = locks && (!terms.is_compound(call) || changes(current_));
  const std::vector<Intention> changing =
      terms.is_compound(call) ? filtered(state_.intentions(), changes) : std::vector<Intention>();
  for (Intention intention :
       state_.extract([&](const Intention& each) { return contains(changing, each); })) {
    intention.locked = locks;
    announce(intention.top(terms).event, locks ? "suspended" : "resumed");
    place(intention);
  }
  if (locks_itself) {
    announce(current_.top(terms).event, "suspended");
    advance(current_);
    current_.locked = true;
    place(current_);
  } else {
    proceed();
  }
}

}  // namespace doxa::bdi::agentspeak
