#include "doxa/lang/bdi/goal/lazy_search.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {

Term LazySearch::start(Term values, Term query) {
  return terms_.list(transformed(sides_of(terms_, query), [&](Term side) {
    std::vector<Term> found;
    expand(values, terms_.cons(side, known::nil), found);
    return terms_.list(found);
  }));
}

std::vector<LazySearch::Outcome> LazySearch::next(Term search, bool is_random) {
  for (; terms_.is_cons(search); search = terms_.argument(search, 1)) {
    std::vector<Term> stack = terms_.elements(terms_.argument(search, 0));
    std::ranges::reverse(stack);
    std::vector<Term> solved;
    while ((is_random || solved.empty()) && reach_solution(stack)) {
      solved.push_back(stack.back());
      stack.pop_back();
    }
    std::vector<Outcome> outcomes;
    for (std::size_t i = 0; i < solved.size(); ++i) {
      std::vector<Term> others = solved;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      others.insert(others.end(), stack.rbegin(), stack.rend());
      const Term later = terms_.argument(search, 1);
      outcomes.push_back({terms_.argument(solved[i], 0),
                          others.empty() ? later : terms_.cons(terms_.list(others), later)});
    }
    if (!outcomes.empty()) {
      return outcomes;
    }
  }
  return {};
}

bool LazySearch::reach_solution(std::vector<Term>& stack) {
  while (!stack.empty() && terms_.is_cons(terms_.argument(stack.back(), 1))) {
    const Term alternative = stack.back();
    stack.pop_back();
    spent_ += terms_.size(alternative);
    if (spent_ > queries_.allowance()) {
      throw Fault::cutoff(fmt::format("a query was given up after {} steps", queries_.allowance()),
                          {}, "if it does end, allow it more with --max-query-steps");
    }
    std::vector<Term> found;
    expand(terms_.argument(alternative, 0), terms_.argument(alternative, 1), found);
    stack.insert(stack.end(), found.rbegin(), found.rend());
  }
  return !stack.empty();
}

void LazySearch::expand(Term values, Term goals, std::vector<Term>& found) {
  Term goal = terms_.argument(goals, 0);
  const Term rest = terms_.argument(goals, 1);
  Term base = names_.belief;
  while (terms_.is(goal, names_.within, 2)) {
    base = terms_.argument(goal, 0);
    goal = terms_.argument(goal, 1);
  }
  const auto in_base = [&](Term part) { return terms_.make(names_.within, {base, part}); };
  const Term name = terms_.name(goal);
  if (name == known::conjunction && terms_.is_compound(goal)) {
    expand(values, terms_.list(transformed(terms_.arguments(goal), in_base), rest), found);
  } else if (name == known::disjunction) {
    for (const Term side : terms_.arguments(goal)) {
      expand(values, terms_.cons(in_base(side), rest), found);
    }
  } else if (terms_.is(goal, names_.next_rule, 4)) {
    try_rule(values, goal, rest, found);
  } else if (name <= known::last_goal || queries_.defines(name)) {
    append_all(found, queries_.solver(base).all(terms_.tuple({values, rest}), goal));
  } else {
    try_facts(values, base, goal, rest, found);
  }
}

std::vector<Rule> LazySearch::rules_for(Term literal) const {
  return filtered(queries_.rules().named(terms_.name(literal)), [&](const Rule& rule) {
    return terms_.arguments(rule.head).size() == terms_.arguments(literal).size();
  });
}

void LazySearch::try_facts(Term values, Term base, Term literal, Term rest,
                           std::vector<Term>& found) {
  Solver facts(terms_, {queries_.facts(base)}, queries_.allowance());
  append_all(found, facts.all(terms_.tuple({values, rest}), literal));
  if (const std::size_t count = rules_for(literal).size(); count > 0) {
    const Term place = terms_.make(
        names_.next_rule, {base, literal, position_term(terms_, 0), position_term(terms_, count)});
    found.push_back(normalise(terms_, terms_.tuple({values, terms_.cons(place, rest)})));
  }
}

void LazySearch::try_rule(Term values, Term place, Term rest, std::vector<Term>& found) {
  std::vector<Term> parts = terms_.copy_arguments(place);
  const Term literal = parts[1];
  const std::vector<Rule> rules = rules_for(literal);
  if (parts[3] != position_term(terms_, rules.size())) {
    throw Fault::error(
        fmt::format("MCAPL throws when a module adds rules for {} while a condition is using them",
                    signature_of(terms_, literal)),
        {}, "move these rules to the init module");
  }
  const std::size_t position = terms_.is_number(parts[2]) ? position_of(terms_, parts[2]) : ~0U;
  if (position >= rules.size()) {
    return;
  }
  const Term body = terms_.variable(terms_.variables(terms_.tuple({values, place, rest})));
  const Term entered =
      terms_.tuple({values, terms_.cons(terms_.make(names_.within, {parts[0], body}), rest)});
  const Term call = terms_.tuple({literal, body});
  if (const std::optional<Term> fitted =
          specialise(terms_, terms_.tuple({entered, call}), call,
                     terms_.tuple({rules[position].head, rules[position].body}))) {
    found.push_back(normalise(terms_, terms_.argument(*fitted, 0)));
  }
  // This stays after the last rule too, since that is where MCAPL finds any that were added.
  parts[2] = position_term(terms_, position + 1);
  found.push_back(terms_.tuple({values, terms_.cons(terms_.make(names_.next_rule, parts), rest)}));
}

}  // namespace doxa::bdi::goal
