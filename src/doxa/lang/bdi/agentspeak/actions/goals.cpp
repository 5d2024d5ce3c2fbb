// The internal actions by which an agent looks at its goals and intentions.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"

namespace doxa::bdi::agentspeak {
namespace {

Term number_of(const Call& call, const Intention& intention) {
  const Reasoner& reasoner = call.reasoner;
  if (reasoner.program.sights.has(Sights::Arithmetic) && reasoner.context.agents.size() > 1) {
    call.reasoner.doubt("the program uses the number of an intention, which other agents affect");
  }
  return intention.number;
}

bool is_for_goal(const Call& call, const Request& request) {
  return unifiable(call.terms, call.event("+!", call[0]), request.trigger);
}

bool pursues_goal(const Call& call, const Intention& intention) {
  return std::ranges::any_of(intention.stack,
                             [&](const IntendedMeans* means) { return is_for_goal(call, *means); });
}

HashOrder::Demand demand_of(const Call& call) {
  return call.terms.is_ground(call.goal) ? HashOrder::Demand::None : call.reasoner.hashes.demand;
}

void give_goal(Call& call, Term goal, const Intention* intention) {
  if (intention == nullptr || call.arity() == 1) {
    call.give({{0, call.apart(goal)}});
  } else {
    call.give({{0, call.apart(goal)}, {1, number_of(call, *intention)}});
  }
}

/// .desire and .intend. The selected event counts until the next deliberation.
void held_goals(Call& call) {
  call.check(call.is_formula(0), "first argument must be a literal or variable");
  const Circumstance& c = call.reasoner.state.circumstance;
  const bool is_desire = call.is_named(".desire");
  if (is_desire) {
    const auto fits = [&](const Event* event) {
      return event != nullptr && is_for_goal(call, *event);
    };
    std::vector<Event*> events = {c.selected_event};
    append_all(events, c.all_events());
    append_all(events,
               call.reasoner.hashes.shuffled(filtered(c.suspended_events, fits), demand_of(call)));
    for (const Event* event : filtered(events, fits)) {
      give_goal(call, call.operand(event->trigger), event->intention);
    }
  }
  const auto counts = [&](const Intention& intention) {
    return (is_desire || !intention.is_suspended) && pursues_goal(call, intention);
  };
  for (const auto& [intention, place] : listed_intentions(call.reasoner, counts, demand_of(call))) {
    for (std::size_t level = intention->stack.size(); level-- > 0;) {
      const IntendedMeans& means = *intention->stack[level];
      if (is_for_goal(call, means)) {
        // The caller's own bindings reach into its trigger.
        const bool is_caller = means.unifier.call != known::none && intention == c.selected &&
                               level + 1 == intention->stack.size();
        give_goal(call, is_caller ? means.unifier.goal : call.operand(means.trigger), intention);
      }
    }
  }
}

/// In a context, that is still the one that acted last, if any has in the cycle before.
const Intention* current_intention(const Call& call) {
  const Circumstance& c = call.reasoner.state.circumstance;
  return c.selected != nullptr || c.selected_event == nullptr ? c.selected
                                                              : c.selected_event->intention;
}

Term state_of(const Call& call, const Intention& intention, Place place) {
  if (place == Place::SuspendedEvent || (place == Place::Pending && intention.is_suspended)) {
    return call.make("suspended");
  }
  if (place != Place::Action && place != Place::Pending) {
    return call.make("running");
  }
  return call.annotate(
      call.make("waiting"),
      {call.make(place == Place::Action ? "action" : "reason", {intention.reason})});
}

/// .intention(Id, State, Stack, current)
void list_intentions(Call& call) {
  const auto give = [&](const Intention& intention, Place place) {
    const Term state = state_of(call, intention, place);
    const Term stack = call.arity() > 2 ? stack_term(call.reasoner, intention) : Term{known::nil};
    const Term both = call.apart(std::vector{state, stack});
    call.give({{0, number_of(call, intention)},
               {1, call.part(both, 0)},
               {2, call.part(call.part(both, 1), 0)}});
  };
  if (call[3] == call.make("current")) {
    if (const Intention* intention = current_intention(call)) {
      give(*intention, Place::Selected);
    }
    return;
  }
  const auto may_fit = [&](const Intention& intention) {
    return !call.terms.is_number(call[0]) || call[0] == intention.number;
  };
  for (const auto& [intention, place] :
       listed_intentions(call.reasoner, may_fit, demand_of(call))) {
    give(*intention, place);
  }
}

void give_current_intention(Call& call) {
  if (const Intention* intention = current_intention(call)) {
    call.offer(0, call.apart(call.make("intention", {number_of(call, *intention),
                                                     stack_term(call.reasoner, *intention)})));
  }
}

/// It answers for the first intention that it finds, and for no other.
void suspended_goal(Call& call) {
  call.check(call.is_literal(call[0]), "first argument must be a literal");
  const Circumstance& c = call.reasoner.state.circumstance;
  const auto pursues = [&](const Intention* intention) { return pursues_goal(call, *intention); };
  std::vector<Intention*> held = filtered(c.acting, pursues);
  const bool acts = !held.empty();
  if (!acts) {
    held = filtered(transformed(c.pending, [](const Pending& each) { return each.intention; }),
                    pursues);
  }
  if (held.empty()) {
    return;
  }
  const Intention& intention =
      *call.reasoner.hashes.shuffled(held, HashOrder::Demand::First).front();
  const IntendedMeans& means =
      **std::find_if(intention.stack.rbegin(), intention.stack.rend(),
                     [&](const IntendedMeans* each) { return is_for_goal(call, *each); });
  const Term both = call.apart(
      std::vector{call.operand(means.trigger), acts ? call.make("act") : intention.reason});
  call.give({{0, call.part(both, 0)}, {1, call.part(call.part(both, 1), 0)}});
}

constexpr Query goal_table[] = {
    {".desire", 1, 2, held_goals},         {".intend", 1, 2, held_goals},
    {".intention", 2, 4, list_intentions}, {".current_intention", 1, 1, give_current_intention},
    {".suspended", 2, 2, suspended_goal},
};

}  // namespace

constinit const std::span<const Query> goal_queries = goal_table;

}  // namespace doxa::bdi::agentspeak
