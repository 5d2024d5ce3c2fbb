// What Java code can ask of an agent. These only read it:
//
//   first(F), solutions(F)         a list of instances of the formula
//   beliefs, beliefs_in_order      a list
//   candidates(L), namesakes(L)    the beliefs that may fit L; the first in their order
//   mail, events, intentions       a list of letters, or of views (java_views.hpp)
//   selected                       the view of the intention at work, or none
//
// These change it, and most answer true or false. From another thread they come as notices:
//
//   believe(L), disbelieve(L), abolish(L)                  with their events
//   store(L), store_last(L), discard(L), discard_all(L)    without
//   post(Trigger), perceive(List), send(Letter), deliver(Letter)
//   keep_mail(List, N)             in place of its first N letters
//   succeed(Ticket, Instance), fail(Ticket, Message, Reason)
//   question(Request), return(Result)   see java_deeds.cpp
//   later(Request)                 when it next perceives

#include <algorithm>
#include <ranges>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/belief_order.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/java_views.hpp"
#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {

std::optional<Term> answer_reading(Reasoner& reasoner, Term request) {
  Terms& terms = reasoner.terms;
  const MentalState& state = reasoner.state;
  const Circumstance& c = state.circumstance;
  const std::string_view kind = reasoner.name(request);
  const Term subject = reasoner.part(request, 0);
  // Their variables must not be taken for any that Java holds.
  const auto list = [&](const auto& items) {
    constexpr Word first_variable = 256;
    return shift(terms, terms.list(items), std::max(first_variable, terms.variables(request)));
  };
  const auto views = [&](const auto& items) {
    return list(transformed(items, [&](const auto* each) { return view_of(reasoner, *each); }));
  };
  if (kind == "first" || kind == "solutions") {
    const Term formula = normalise(terms, subject);
    return list(kind == "first" ? reasoner.instances(formula, formula, 1)
                                : reasoner.instances_in_order(formula, formula));
  }
  if (kind == "beliefs") {
    return list(state.beliefs);
  }
  if (kind == "beliefs_in_order") {
    settle_ties(reasoner, terms.variable(0));
    return list(
        beliefs_in_hash_order(reasoner, state.beliefs, terms.variable(0), reasoner.choices));
  }
  if (kind == "candidates" || kind == "namesakes") {
    if (kind == "candidates") {
      settle_ties(reasoner, normalise(terms, subject));
    }
    return list(state.group_of(reasoner, subject));
  }
  if (kind == "mail") {
    return terms.list(state.inbox);
  }
  if (kind == "events") {
    if (contains(c.events, Event::Order::Tied, &Event::order)) {
      reasoner.doubt("the program shows Java code events that Jason may hold in another order");
    }
    return views(c.events);
  }
  if (kind == "intentions") {
    return views(c.running);
  }
  if (kind == "selected") {
    return c.selected == nullptr ? Term{known::none} : view_of(reasoner, *c.selected);
  }
  return std::nullopt;
}

JavaLink::Changes Cycle::changes_by_java() {
  return [this](Term request) { return obey(request); };
}

Term Cycle::obey(Term request) {
  const std::string_view kind = name(request);
  const Term subject = normalise(terms, part(request, 0));
  bool has_effect = true;
  if (kind == "perceive") {
    return count(perceive_from_java(subject));
  }
  if (kind == "succeed" || kind == "fail") {
    take_answer(request);
  } else if (kind == "later") {
    c_.requests.push_back({Kind::Deliver, nullptr, subject});
    check_growth(c_.requests.size(), "changes that it has yet to perceive", context_);
  } else if (kind == "post") {
    tell([&] { return fmt::format("gets the event {} from Java", text(subject)); });
    post(subject);
  } else if (kind == "send") {
    has_effect = send_from_java(Letter::unpack(terms, subject));
  } else if (kind == "deliver") {
    state_.inbox.push_back(subject);
  } else if (kind == "keep_mail") {
    std::vector<Term> kept =
        transformed(terms.elements(subject), [&](Term each) { return normalise(terms, each); });
    append_all(kept, state_.inbox | std::views::drop(natural(part(request, 1))));
    state_.inbox = kept;
  } else if (kind == "question" || kind == "return") {
    state_.thread = is_away() ? request : state_.thread;
  } else if (!take_artifact_event(request)) {
    has_effect = revise_from_java(kind, subject);
  }
  return make(has_effect ? "true" : "false");
}

bool Cycle::revise_from_java(std::string_view kind, Term literal) {
  if (kind == "abolish") {
    return abolish(make(".abolish", {literal}));
  }
  if (kind == "discard_all") {
    const std::span<const Term> group = state_.group_of(*this, literal);
    const auto first = static_cast<std::size_t>(group.data() - state_.beliefs.data());
    for (std::size_t left = group.size(); left > 0; --left) {
      take_annotations(first, terms.head(state_.beliefs[first]), false);
    }
    return !group.empty();
  }
  const bool removes = kind == "disbelieve" || kind == "discard";
  if (kind == "discard" && !find_belief(literal)) {
    return false;
  }
  const Term changed =
      removes ? remove_belief(literal, nullptr) : add_belief(literal, kind == "store_last");
  if (changed != no_term && !removes) {
    tell([&] { return fmt::format("now believes {}", shown(literal)); });
  }
  if (changed != no_term && kind.ends_with("believe")) {
    post(event(removes ? "-" : "+", changed));
  }
  return changed != no_term;
}

/// Returns the number of changes.
std::size_t Cycle::perceive_from_java(Term list) {
  const std::vector<Term> before = state_.beliefs;
  state_.percepts = make_set(terms, terms.elements(list));
  perceive();
  const auto missing = [](const std::vector<Term>& some, const std::vector<Term>& others) {
    return filtered(some, [&](Term belief) { return !contains(others, belief); }).size();
  };
  return missing(before, state_.beliefs) + missing(state_.beliefs, before);
}

bool Cycle::send_from_java(const Letter& letter) {
  try {
    dispatch(letter.receiver, letter);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace doxa::bdi::agentspeak
