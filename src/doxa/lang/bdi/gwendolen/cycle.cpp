#include "doxa/lang/bdi/gwendolen/cycle.hpp"

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {

Move Cycle::step(const Input& input) {
  try {
    if (!state_.executes) {
      perceive(input);
      read_mail(input);
      move_.sleeps = !select_intention();
      if (move_.sleeps) {
        tell([] { return "falls asleep"; });
      } else {
        find_plan();
      }
      state_.executes = !move_.sleeps && !state_.current.empty();
      return finish();
    }
    state_.executes = false;
    locate();
    const Frame frame = state_.current.top(terms_);
    if (frame.deeds == known::nil) {
      tell([&] { return fmt::format("has no deed to execute for {}", spelt(frame.event)); });
    } else {
      execute(terms_.argument(frame.deeds, 0));
    }
    return finish();
  } catch (Fault& fault) {
    if (plan_ != nullptr) {
      fault.blame(fmt::format("in the plan for {} on line {}", plan_->location.text(),
                              plan_->location.line()),
                  move_.location);
    }
    throw;
  }
}

Move Cycle::resume(Term result) {
  const Frame frame = state_.current.top(terms_);
  if (result != no_term) {
    pop_and_bind(terms_.argument(terms_.argument(frame.deeds, 0), 0), result);
  } else if (is_goal_event(frame.event)) {
    push_event(names_.drop, terms_.argument(frame.event, 0));
  } else {
    pop(state_.current);
  }
  return finish();
}

Move Cycle::finish() {
  move_.local = state_.pack(terms_);
  return std::move(move_);
}

void Cycle::locate() {
  // A frame that has no plan yet is there because of the one below it.
  Intention rest = state_.current;
  while (!rest.empty() && !terms_.is_number(rest.top(terms_).plan)) {
    rest.pop(terms_);
  }
  if (!rest.empty()) {
    const Frame frame = rest.top(terms_);
    plan_ = &program_.plans[static_cast<std::size_t>(terms_.value(frame.plan))];
    const std::vector<Location>& deeds = plan_->deed_locations;
    const std::size_t index = deeds.size() - terms_.elements(frame.deeds).size();
    move_.location = deeds[index];
    Term body = plan_->body;
    for (std::size_t i = 0; i < index; ++i) {
      body = terms_.argument(body, 1);
    }
    const Term deed = terms_.argument(body, 0);
    move_.written = terms_.name(deed) == names_.act ? terms_.argument(deed, 0) : deed;
  }
}

void Cycle::pop(Intention& intention) {
  Frame frame = intention.top(terms_);
  // AJPF removes a goal by equality, and a plan with deeds has its own names for the variables.
  const bool can_forget = frame.deeds == known::nil || terms_.is_ground(frame.event);
  if (frame.deeds != known::nil) {
    frame.deeds = terms_.argument(frame.deeds, 1);
  }
  if (frame.deeds == known::nil) {
    intention.pop(terms_);
    if (can_forget && is_goal_event(frame.event)) {
      forget_goal(terms_.argument(frame.event, 0));
    }
    if (intention.empty()) {
      return;
    }
    frame = intention.top(terms_);
    need_whole(frame);
  }
  // The mark matters only while a frame has several deeds, and elsewhere would only add states.
  const bool has_several =
      frame.deeds != known::nil && terms_.argument(frame.deeds, 1) != known::nil;
  frame.mark = has_several ? known::yes : known::none;
  intention.replace_top(terms_, frame);
}

// As in AJPF, what this deed binds does not count for a goal that ends here.
void Cycle::pop_and_bind(Term part, Term instance) {
  pop(state_.current);
  state_.current.bind(terms_, part, instance);
}

void Cycle::push_event(Term name, Term goal) {
  state_.current.push(terms_, {.event = terms_.make(name, {goal})});
  check_growth(state_.current.height, "frames in one intention", context_);
}

void Cycle::forget_goal(Term goal) {
  state_.goals = set_without(terms_, state_.goals, normalise(terms_, goal));
}

void Cycle::enqueue(const Intention& intention) {
  state_.queue.push_back(normalise(terms_, intention.pack(terms_)));
}

void Cycle::enqueue_in_batch(Frame only, std::size_t first) {
  only.mark = order_ != nullptr && state_.queue.size() > first ? known::no : known::none;
  enqueue(Intention::of(terms_, only));
}

// An event without a plan only costs a cycle. If it kept its belief, every order in which such
// beliefs can come would be a state of its own.
Term Cycle::belief_event(Term change, Term belief) const {
  const Term event = terms_.make(change, {belief});
  const auto handles = [&](const Plan& plan) { return could_match(terms_, plan.trigger, event); };
  const bool keeps_all = order_ == nullptr && !is_eass();
  return keeps_all || std::ranges::any_of(program_.plans, handles) ? event : names_.unhandled;
}

bool Cycle::all_queued_suspended() const {
  return std::ranges::all_of(
      state_.queue, [&](Term queued) { return Intention::unpack(terms_, queued).suspended(); });
}

bool Cycle::is_goal_event(Term event) const {
  return terms_.is(event, names_.post, 1) || terms_.is(event, names_.drop, 1);
}

Term Cycle::bound(Term term, std::string_view role) const {
  if (terms_.is_variable(term)) {
    throw Fault::error(fmt::format("{} uses an unbound variable as {}", text(context_.self), role));
  }
  return term;
}

std::string Cycle::text(Term term) const {
  return text_of(terms_, term);
}

}  // namespace doxa::bdi::gwendolen
