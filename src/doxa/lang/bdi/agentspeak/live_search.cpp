// Depth-first resolution with an explicit stack of choices, each with variables of its own:
//
//   (Whole, Goals)                       goals that are yet to be proved
//   $each(Whole, Goals, Shape, Answers)  an internal action, with its answers that are left
//   $next(Whole, Goals, Belief, Link)    a literal, with the belief that it is to try next
//
// Jason walks a linked list of beliefs with an iterator that has always fetched the next one
// (java.util.concurrent.LinkedBlockingDeque). So that one is tried even if it has gone meanwhile.
// Link says where to go on from it: $after while it is there; and once it has gone, $first if it
// was the first, $at(Belief) for the one that followed it, or known::none.

#include "doxa/lang/bdi/agentspeak/live_search.hpp"

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"

namespace doxa::bdi::agentspeak {

Term LiveSearch::of(Terms& terms, Term whole, Term goal) {
  return terms.tuple({terms.tuple({whole, terms.cons(goal, known::nil)})});
}

std::optional<Term> LiveSearch::next() {
  for (std::uint64_t steps = 0; !choices_.empty(); ++steps) {
    if (steps > reasoner_.context.bounds.query_steps / 100) {
      throw Fault::cutoff("the condition of a for loop was given up", {},
                          "if it does end, allow it more with --max-query-steps");
    }
    const Term choice = choices_.back();
    choices_.pop_back();
    if (is(choice, "$next", 4)) {
      try_belief(choice);
    } else if (is(choice, "$each", 4)) {
      const Term answers = part(choice, 3);
      if (part(answers, 1) != known::nil) {
        choices_.push_back(
            make("$each", {part(choice, 0), part(choice, 1), part(choice, 2), part(answers, 1)}));
      }
      const Term open = terms.tuple({part(choice, 0), part(choice, 1)});
      choices_.push_back(specialise(terms, open, part(choice, 2), part(answers, 0)).value_or(open));
    } else if (part(choice, 1) == known::nil) {
      return part(choice, 0);
    } else {
      expand(part(choice, 0), part(choice, 1));
    }
  }
  return std::nullopt;
}

void LiveSearch::expand(Term whole, Term goals) {
  const Term goal = part(goals, 0);
  const Term rest = part(goals, 1);
  const bool is_stored = is_literal(goal) && !terms.is_variable(terms.space(goal)) &&
                         !is_internal(goal) && name(goal) != "=.." && goal != make("true") &&
                         goal != make("false");
  if (terms.name(goal) == known::conjunction) {
    choices_.push_back(terms.tuple({whole, terms.list(terms.arguments(goal), rest)}));
  } else if (terms.name(goal) == known::disjunction) {
    for (std::size_t i = terms.arguments(goal).size(); i-- > 0;) {
      choices_.push_back(terms.tuple({whole, terms.cons(part(goal, i), rest)}));
    }
  } else if (!is_stored) {
    add_each(whole, goal, rest);
  } else {
    const Term literal = reasoner_.evaluated(goal);
    settle_ties(reasoner_, literal);
    if (const std::span<const Term> group = reasoner_.state.group_of(*this, literal);
        !group.empty()) {
      choices_.push_back(
          make("$next", {whole, terms.cons(literal, rest), group.front(), make("$after")}));
    }
  }
}

void LiveSearch::add_each(Term whole, Term goal, Term rest) {
  const Term shape = terms.tuple(variables_in(terms, goal));
  const std::vector<Term> answers = reasoner_.instances_in_order(shape, goal);
  if (!answers.empty()) {
    choices_.push_back(make("$each", {whole, rest, shape, terms.list(answers)}));
  }
}

void LiveSearch::try_belief(Term choice) {
  const Term goals = part(choice, 1);
  const Term link = part(choice, 3);
  Term belief = part(choice, 2);
  const std::span<const Term> group = reasoner_.state.group_of(*this, part(goals, 0));
  const auto place_of = [&](Term one) {
    return std::ranges::find(group, terms.bare(one), [&](Term each) { return terms.bare(each); });
  };
  auto following = name(link) == "$first" ? group.begin() : group.end();
  if (name(link) == "$at") {
    following = place_of(part(link, 0));
  } else if (name(link) == "$after" && place_of(belief) != group.end()) {
    following = place_of(belief) + 1;
    belief = *place_of(belief);
  }
  if (following != group.end()) {
    choices_.push_back(make("$next", {part(choice, 0), goals, *following, make("$after")}));
  }
  match(part(choice, 0), goals, belief);
}

/// `belief` has variables of its own.
void LiveSearch::match(Term whole, Term goals, Term belief) {
  const Term literal = part(goals, 0);
  const Term apart = shift(terms, belief, terms.variables(terms.tuple({whole, goals})));
  const Term then = is_rule(apart) ? terms.cons(part(apart, 1), part(goals, 1)) : part(goals, 1);
  const Term open = terms.tuple({whole, then});
  const std::vector<Term> found =
      is_rule(apart)
          ? reasoner_.instances(open, terms.make(known::unifies, {literal, part(apart, 0)}), 1)
          : reasoner_.matches(open, literal, belief);
  choices_.insert(choices_.end(), found.rbegin(), found.rend());
}

Term LiveSearch::without(const Forms& forms, const MentalState& state, Term search,
                         std::size_t index, Term remains, bool keeps_predicate) {
  Terms& terms = forms.terms;
  const Term gone = state.beliefs[index];
  const std::span<const Term> group = state.group_of(forms, gone);
  const bool is_emptied = group.size() == 1 && !keeps_predicate;
  Term link = known::none;
  if (&state.beliefs[index] == group.data()) {
    link = is_emptied ? link : forms.make("$first");
  } else if (&state.beliefs[index] != &group.back()) {
    link = forms.make("$at", {state.beliefs[index + 1]});
  }
  return terms.tuple(transformed(forms.parts(search), [&](Term choice) {
    std::vector<Term> fields = forms.parts(choice);
    if (!forms.is(choice, "$next", 4) || forms.compare_predicates(fields[2], gone) != 0) {
      return choice;
    }
    const std::string_view kind = forms.name(fields[3]);
    if (kind == "$after" && terms.bare(fields[2]) == terms.bare(gone)) {
      fields[2] = remains;
      fields[3] = link;
    } else if (kind == "$at" && terms.bare(forms.part(fields[3], 0)) == terms.bare(gone)) {
      fields[3] = link;
    } else if (kind == "$first" && is_emptied) {
      fields[3] = known::none;
    }
    return terms.make(terms.name(choice), fields);
  }));
}

}  // namespace doxa::bdi::agentspeak
