// The second step of a cycle: MCAPL's stage D, which executes the top deed of the current
// intention.

#include <algorithm>

#include "doxa/lang/bdi/gwendolen/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {

void Cycle::execute(Term deed) {
  const Term name = terms_.name(deed);
  const std::span<const Term> parts = terms_.arguments(deed);
  if (name == names_.post) {
    bound(terms_.argument(parts[0], 0), "a goal");
    if (terms_.name(parts[0]) == names_.achieve) {
      achieve(parts[0]);
    } else {
      perform(parts[0]);
    }
  } else if (name == names_.drop) {
    drop_goal(parts[0]);
  } else if (name == names_.add) {
    add_belief(normalise(terms_, bound(parts[0], "a belief")),
               parts.size() > 1 || state_.current.top(terms_).event == names_.perceived);
  } else if (name == names_.remove) {
    remove_beliefs(parts[0]);
  } else if (name == names_.wait || name == names_.wait_not) {
    wait(parts[0], name == names_.wait_not);
  } else if (name == names_.send) {
    send(parts);
  } else if (name == names_.act) {
    move_.action = normalise(terms_, bound(parts[0], "an action"));
  } else if (name == names_.null) {
    tell([] { return "has finished a perform goal"; });
    pop(state_.current);
  } else {
    state_.current.locked = name == names_.lock;
    tell([&] { return state_.current.locked ? "locks its intention" : "unlocks its intention"; });
    pop(state_.current);
  }
  check_growth(state_.queue.size(), "intentions", context_);
}

void Cycle::achieve(Term goal) {
  const Term belief = terms_.argument(goal, 0);
  if (const auto believed = reasoner().solver().first(belief)) {
    tell([&] { return fmt::format("has achieved {}", text(*believed)); });
    pop_and_bind(belief, *believed);
    const auto pursues = [&](Term queued) {
      return std::ranges::any_of(Intention::unpack(terms_, queued).all_frames(terms_),
                                 [&](const Frame& frame) {
                                   return is_goal_event(frame.event) &&
                                          unifiable(terms_, terms_.argument(frame.event, 0), goal);
                                 });
    };
    if (std::ranges::none_of(state_.queue, pursues)) {
      forget_goal(goal);
    }
    return;
  }
  const std::vector<Term> held = filtered(
      terms_.arguments(state_.goals), [&](Term other) { return unifiable(terms_, goal, other); });
  if (!held.empty()) {
    tell([&] {
      return fmt::format("already has the goal {}, and goes on without it", text(belief));
    });
    pop_and_bind(goal, held[first_of(terms_, held, order_)]);
    return;
  }
  tell([&] { return fmt::format("sets out to achieve {}", text(belief)); });
  state_.goals = set_with(terms_, state_.goals, normalise(terms_, goal));
  push_event(names_.post, detached(goal));
}

// A plan for the goal binds no `_` of the deed, so any value will do when the goal is tested again.
Term Cycle::detached(Term goal) const {
  if (terms_.is_ground(goal) || plan_ == nullptr) {
    return goal;
  }
  const std::vector<Term> body = terms_.elements(plan_->body);
  const Term deed = body[body.size() - terms_.elements(state_.current.top(terms_).deeds).size()];
  const Word unused = terms_.variables(state_.current.pack(terms_));
  const auto rebuilt = [&](const auto& self, Term written, Term actual) -> Term {
    if (terms_.is_variable(written)) {
      return contains(plan_->named_variables, written) ? actual : shift(terms_, actual, unused);
    }
    std::vector<Term> parts = terms_.copy_arguments(actual);
    if (terms_.kind(actual) != TermKind::Structure ||
        !terms_.is(written, terms_.name(actual), parts.size())) {
      return actual;
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = self(self, terms_.argument(written, i), parts[i]);
    }
    return terms_.make(terms_.name(actual), parts);
  };
  return rebuilt(rebuilt, terms_.argument(deed, 0), goal);
}

void Cycle::perform(Term goal) {
  tell([&] { return fmt::format("sets out to perform {}", text(terms_.argument(goal, 0))); });
  state_.goals = set_with(terms_, state_.goals, normalise(terms_, goal));
  Frame frame = state_.current.top(terms_);
  const Term later = terms_.argument(frame.deeds, 1);
  frame.deeds = terms_.cons(names_.null, later);
  frame.mark = later == known::nil ? known::none : known::yes;
  state_.current.replace_top(terms_, frame);
  push_event(names_.post, goal);
}

void Cycle::drop_goal(Term goal) {
  tell([&] { return fmt::format("drops the goal {}", text(terms_.argument(goal, 0))); });
  forget_goal(goal);
  std::optional<std::vector<Term>> ended = cut_back(state_.current, goal);
  for (const Term each : ended ? *ended : drop_in_others(goal)) {
    forget_goal(each);
  }
}

// As in AJPF, only the last intention that is cut back gives up its other goals.
std::vector<Term> Cycle::drop_in_others(Term goal) {
  std::vector<Term> ended;
  const Term posting = terms_.make(names_.post, {goal});
  for (const Term queued : std::exchange(state_.queue, {})) {
    Intention other = Intention::unpack(terms_, queued);
    const Term deeds = other.top(terms_).deeds;
    if (auto goals = cut_back(other, goal)) {
      ended = std::move(*goals);
      other.waiting = known::none;
    } else if (terms_.name(goal) == names_.perform && deeds != known::nil &&
               unifiable(terms_, terms_.argument(deeds, 0), posting)) {
      pop(other);
    }
    if (!other.empty()) {
      enqueue(other);
    }
  }
  pop(state_.current);
  return ended;
}

std::optional<std::vector<Term>> Cycle::cut_back(Intention& intention, Term goal) {
  const Term posting = terms_.make(names_.post, {goal});
  const std::size_t height = intention.lowest(
      terms_, [&](const Frame& frame) { return unifiable(terms_, frame.event, posting); });
  if (height == 0) {
    return std::nullopt;
  }
  std::vector<Term> goals;
  for (const Frame& frame : intention.all_frames(terms_)) {
    if (is_goal_event(frame.event)) {
      goals.push_back(terms_.argument(frame.event, 0));
    }
  }
  intention.pop_to(terms_, height);
  need_whole(intention.top(terms_));
  intention.pop(terms_);
  if (!intention.empty()) {
    need_whole(intention.top(terms_));
    pop(intention);
  }
  return goals;
}

void Cycle::add_belief(Term belief, bool is_percept) {
  const bool is_new = !reasoner().solver().holds(belief);
  tell([&] {
    return fmt::format("{} {}", is_new ? "comes to believe" : "already believes", text(belief));
  });
  if (is_percept && !set_contains(terms_, state_.beliefs, belief)) {
    state_.perceived = set_with(terms_, state_.perceived, belief);
  }
  pop(state_.current);
  state_.beliefs = set_with(terms_, state_.beliefs, belief);
  resume_waiters(belief);
  if (is_new) {
    enqueue_event(belief_event(names_.add, belief));
  }
}

void Cycle::remove_beliefs(Term pattern) {
  std::vector<Term> kept;
  std::vector<Term> removed;
  // The loss of a percept spares a belief that the agent has since made its own.
  const bool is_spared = state_.current.top(terms_).event == names_.perceived &&
                         !set_contains(terms_, state_.perceived, pattern);
  for (const Term belief : terms_.arguments(state_.beliefs)) {
    const bool may_match =
        !is_spared && (terms_.name(belief) == terms_.name(pattern) || terms_.is_variable(pattern) ||
                       terms_.is_variable(belief));
    (may_match && unifiable(terms_, pattern, belief) ? removed : kept).push_back(belief);
  }
  state_.beliefs = terms_.tuple(kept);
  for (const Term belief : removed) {
    tell([&] { return fmt::format("stops believing {}", text(belief)); });
    state_.perceived = set_without(terms_, state_.perceived, belief);
    enqueue_event(belief_event(names_.remove, pattern));
  }
  if (removed.empty()) {
    tell([&] { return fmt::format("has no belief {} to remove", text(pattern)); });
  } else {
    state_.current.bind(terms_, pattern, removed[first_of(terms_, removed, order_)]);
  }
  pop(state_.current);
  resume_waiters(pattern);
}

// A deed resumes only other intentions; perception also resumes the current one.
void Cycle::resume_waiters(Term belief, bool also_current) {
  Intention& current = state_.current;
  if (also_current && current.suspended() && unifiable(terms_, current.waiting, belief)) {
    current.waiting = known::none;
  }
  for (Term& queued : state_.queue) {
    Intention other = Intention::unpack(terms_, queued);
    if (other.suspended() && unifiable(terms_, other.waiting, belief)) {
      other.waiting = known::none;
      queued = normalise(terms_, other.pack(terms_));
    }
  }
}

void Cycle::wait(Term belief, bool for_absence) {
  const std::optional<Term> believed = reasoner().solver().first(belief);
  if (believed.has_value() != for_absence) {
    tell([&] {
      return fmt::format("need not wait for {}{}", for_absence ? "~" : "",
                         text(believed.value_or(belief)));
    });
    // A locked intention tries again although it is suspended. It stays so, on what it first
    // awaited.
    Intention& current = state_.current;
    if (current.suspended()) {
      current.waiting = shift(terms_, current.waiting, terms_.variables(current.pack(terms_)));
    }
    pop_and_bind(belief, believed.value_or(belief));
    return;
  }
  tell([&] { return fmt::format("waits for {}{}", for_absence ? "~" : "", text(belief)); });
  state_.current.waiting = belief;
  if (all_queued_suspended()) {
    enqueue(std::exchange(state_.current, {}));
    move_.sleeps = !is_eass();
  }
  sort_queue();
}

// The order decides which of several intentions goes first when one belief resumes them all, so it
// follows AJPF's: by rows on the stack, of which a split frame has two, then by the top event's
// text.
void Cycle::sort_queue() {
  const auto rank = [&](Term queued) {
    const Intention intention = Intention::unpack(terms_, queued);
    std::pair<std::size_t, std::string> key;
    if (!intention.suspended()) {
      return key;
    }
    for (const Frame& frame : intention.all_frames(terms_)) {
      key.first += frame.mark == known::yes ? 2 : 1;
    }
    const Term event = intention.top(terms_).event;
    const Term name = terms_.name(event);
    if (is_goal_event(event)) {
      key.second = (name == names_.post ? "+!" : "x!") + text(terms_.argument(event, 0));
    } else if (name == names_.received) {
      const Letter letter = Letter::unpack(terms_, event);
      key.second = fmt::format("+<{},{},{}>", unquoted(terms_, letter.sender),
                               names_.number_of(letter.force), text(letter.content));
    } else {
      key.second = (name == names_.add ? "+" : "x") + text(terms_.argument(event, 0));
    }
    return key;
  };
  auto ranked =
      transformed(state_.queue, [&](Term queued) { return std::pair(rank(queued), queued); });
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.first < b.first; });
  need_ranks(transformed(
      ranked, [](const auto& each) { return std::pair(each.first.first, each.second); }));
  for (auto next = ranked.begin(); next != ranked.end(); ++next) {
    const std::size_t rows = next->first.first;
    std::vector<Term> events;
    for (auto peer = next;
         order_ != nullptr && rows > 0 && peer != ranked.end() && peer->first.first == rows;
         ++peer) {
      events.push_back(Intention::unpack(terms_, peer->second).top(terms_).event);
    }
    const auto first = next + static_cast<std::ptrdiff_t>(first_of(terms_, events, order_));
    std::rotate(next, first, first + 1);
    state_.queue[next - ranked.begin()] = next->second;
  }
}

void Cycle::send(std::span<const Term> parts) {
  Letter letter{context_.self, terms_.atom(unquoted(terms_, parts[0])), parts[1],
                normalise(terms_, parts[2])};
  move_.letters.push_back(letter);
  move_.addressee = parts[0];
  pop(state_.current);
  if (program_.stores_sent_messages) {
    letter.force = terms_.number(names_.number_of(letter.force));
    state_.sent = set_with(terms_, state_.sent, letter.pack(terms_));
  }
  enqueue_event(names_.sent);
}

}  // namespace doxa::bdi::gwendolen
