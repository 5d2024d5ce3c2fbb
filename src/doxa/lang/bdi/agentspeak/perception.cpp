// Brings the beliefs up to date with the percepts. Jason first removes those that have gone, and
// then adds the new ones, each in the order of a hash table. That order shows in three places, and
// each branches only when it has to: the waits that listen, the events, and the beliefs of one
// predicate (see tied_beliefs.cpp).

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

bool Cycle::perceive() {
  if (state_.percepts == known::none) {
    return false;
  }
  const Term percept = source("percept");
  std::vector<Term> added = parts(std::exchange(state_.percepts, known::none));
  std::vector<Term> gone;
  for (const Term belief : state_.beliefs) {
    const auto same = [&](Term each) { return terms.bare(each) == terms.bare(belief); };
    if (contains(annotations(belief), percept) && !is_property(belief) &&
        std::erase_if(added, same) == 0) {
      gone.push_back(belief);
    }
  }

  terms.watch().note_order(added);
  std::size_t first = c_.events.size();
  for (const Term belief : in_order_for_listeners("-", gone)) {
    take_annotations(*find_belief(belief), with_annotations(belief, {percept}), false);
    tell([&] { return fmt::format("no longer perceives {}", shown(belief)); });
    // The event has neither the negation nor the namespace.
    if (has_candidate(event("-", belief)) || !c_.listeners.empty() || hears_goals()) {
      post(event("-", with_annotations(positive(belief), {percept})));
    }
  }
  tie_events(first);

  first = c_.events.size();
  std::vector<Term> fresh;
  for (const Term each : in_order_for_listeners("+", added)) {
    if (!find_belief(each)) {
      fresh.push_back(terms.bare(each));
    }
    if (const Term change = add_belief(annotate(each, {percept})); change != no_term) {
      tell([&] { return fmt::format("perceives {}", shown(each)); });
      post(event("+", change));
    }
  }
  tie_events(first);
  for (const Term belief : state_.beliefs) {
    const auto is_namesake = [&](Term other) { return compare_predicates(belief, other) == 0; };
    if (const std::vector<Term> tie = filtered(fresh, is_namesake); tie.size() > 1) {
      state_.ties.push_back(terms.tuple(tie));
      std::erase_if(fresh, is_namesake);
    }
  }
  state_.ties = sorted(state_.ties);
  return true;
}

/// .perceive. The step ends first, since the world can have changed since the cycle began.
bool Cycle::look_again(Term call) {
  if (java().senses) {
    throw Fault::cutoff("doxa does not support .perceive in an agent that perceives through Java");
  }
  if (std::exchange(state_.thread, known::none) != call) {
    state_.thread = call;
    return break_off();
  }
  perceive();
  return true;
}

/// A wait is tested after each change, so those that it can notice come in any order.
std::vector<Term> Cycle::in_order_for_listeners(std::string_view sign, std::vector<Term> percepts) {
  if (c_.listeners.empty() || percepts.size() < 2) {
    return percepts;
  }
  std::vector<Term> watched;
  for (const Errand& listener : c_.listeners) {
    const Term awaited = part(listener.subject, 0);
    if (!is_event(awaited) || Forms::sign(awaited) == sign) {
      watched.push_back(is_event(awaited) ? operand(awaited) : awaited);
    }
  }
  const auto watches = [&](Term formula, Term literal) {
    const std::function<bool(Term)> fits = [&](Term each) {
      const Term symbol = terms.name(each);
      const bool holds_formula =
          symbol == known::conjunction || symbol == known::disjunction || symbol == known::negation;
      if (holds_formula) {
        return std::ranges::any_of(terms.arguments(each), fits);
      }
      const auto is_namesake = [&](Term inner) { return name(inner) == name(positive(literal)); };
      return is_plain_literal(terms, positive(each)) && !is_internal(each)
                 ? could_match(terms, each, literal)
                 : terms.is_variable(positive(each)) ||
                       !subterms_if(terms, each, is_namesake).empty();
    };
    return fits(formula);
  };
  std::vector<Term> rules = filtered(state_.beliefs, [&](Term each) { return is_rule(each); });
  for (std::size_t i = 0; i < watched.size(); ++i) {
    std::erase_if(rules, [&](Term rule) {
      const bool is_used = watches(watched[i], part(rule, 0));
      if (is_used) {
        watched.push_back(part(rule, 1));
      }
      return is_used;
    });
  }
  const auto is_watched = [&](Term literal) {
    return std::ranges::any_of(watched, [&](Term formula) { return watches(formula, literal); });
  };
  std::vector<Term> ordered = in_hash_order(percepts, is_watched);
  append_all(ordered, filtered(percepts, std::not_fn(is_watched)));
  return ordered;
}

void Cycle::tie_events(std::size_t first) {
  for (std::size_t i = first; c_.events.size() > first + 1 && i < c_.events.size(); ++i) {
    c_.events[i]->order = i == first ? Event::Order::First : Event::Order::Tied;
  }
}

/// Brings one of the tied events at the head of the queue to the front, and frees it. One that no
/// plan wants now could have come earlier and been discarded; that is decided only if a plan wants
/// it later. False if all of them have been discarded.
bool Cycle::untie_events() {
  using Order = Event::Order;
  if (c_.events.front()->order == Order::Fixed) {
    return true;
  }
  const auto end = std::find_if(c_.events.begin() + 1, c_.events.end(), [](const Event* event) {
    return event->order == Order::Fixed || event->order == Order::First;
  });
  std::vector<Event*> tied(c_.events.begin(), end);
  c_.events.erase(c_.events.begin(), end);
  const std::vector<Event*> wanted = filtered(tied, [&](const Event* event) {
    return program_.options.settings.requeues || has_option(*event);
  });
  const bool may_be_over = std::ranges::all_of(
      wanted, [](const Event* event) { return event->order == Order::Doubtful; });
  const std::size_t choice = choices_.choose(wanted.size() + (may_be_over ? 1 : 0));
  if (choice == wanted.size()) {
    return false;
  }
  std::erase(tied, wanted[choice]);
  for (Event* event : tied) {
    const bool is_certain = contains(wanted, event) && event->order != Order::Doubtful;
    event->order = is_certain ? Order::Tied : Order::Doubtful;
  }
  if (tied.size() == 1 && tied.front()->order == Order::Tied) {
    tied.front()->order = Order::Fixed;
  }
  wanted[choice]->order = Order::Fixed;
  tied.insert(tied.begin(), wanted[choice]);
  c_.events.insert(c_.events.begin(), tied.begin(), tied.end());
  return true;
}

}  // namespace doxa::bdi::agentspeak
