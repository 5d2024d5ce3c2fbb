// How a module chooses its next rule. The order alone decides for how many solutions a rule runs:
// MCAPL makes no difference between if and forall.

#include <algorithm>

#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/goal/lazy_search.hpp"

namespace doxa::bdi::goal {

Term Cycle::question(const MentalState& state, const ActionRule& rule, Term pattern) const {
  const auto progress = state.progress.find(state.running);
  Term asked = terms_.tuple({pattern, rule.condition});
  if (progress != state.progress.end() && progress->second.inherited != empty_set) {
    std::vector<Term> values(rule.names.size(), known::none);
    Word variables = 0;
    for (const Term binding : terms_.arguments(progress->second.inherited)) {
      const auto name = std::ranges::find(rule.names, terms_.argument(binding, 0));
      if (name != rule.names.end()) {
        values[name - rule.names.begin()] = shift(terms_, terms_.argument(binding, 1), variables);
        variables += terms_.variables(binding);
      }
    }
    asked = instantiate(terms_, asked, terms_.tuple(values));
  }
  return terms_.tuple(
      {terms_.argument(asked, 0), with_strict_bindings(program_.names, terms_.argument(asked, 1))});
}

void Cycle::intend(MentalState state, std::size_t rule, Term values) {
  state.intention = {state.running, rule, 0, normalise(terms_, values)};
  state.acted = false;
  offer(std::move(state));
}

bool Cycle::choose_one(MentalState& state) {
  bool applies = false;
  for (const std::size_t index : program_.copies[state.running].rules) {
    const ActionRule& rule = program_.rules[index];
    bool may_fail = false;
    for (const Term values :
         blaming(rule, rule.location, [&] { return enabled_instances(state, rule, may_fail); })) {
      intend(state, index, values);
    }
    applies = applies || !may_fail;
    if (applies && !program_.module_of(state.running).is_random()) {
      break;
    }
  }
  state.pass_is_over = true;
  return !applies;
}

std::vector<Term> Cycle::enabled_instances(MentalState& state, const ActionRule& rule,
                                           bool& may_fail) {
  const Action& first = rule.actions.front();
  std::vector<Term> found;
  const auto consider = [&](Term values) {
    spend();
    state.acted = false;
    if (!first.specification ||
        !ways_to(state.mind, first, instantiate(terms_, first.term, values)).empty()) {
      found.push_back(values);
    }
  };
  if (rule.kind == ActionRule::Kind::ListAll) {
    const std::vector<Term> all = listings(state, rule);
    std::ranges::for_each(all, consider);
    // In another order of its elements, the list may fail the precondition.
    may_fail = found.size() < all.size();
    return found;
  }
  const bool is_random = program_.module_of(state.running).is_random();
  const Term asked = question(state, rule, rule.kept);
  Queries queries(program_, context_, state.mind);
  for (const Term side : sides_of(terms_, terms_.argument(asked, 1))) {
    Solver solver = queries.solver();
    const Ref values = solver.bindings().argument(solver.bindings().fresh(asked), 0);
    for (bool solved = solver.solve({side, values.base}); solved;
         solved = (is_random || found.empty()) && solver.next()) {
      consider(solver.bindings().resolve(values));
    }
    if (!found.empty()) {
      break;
    }
  }
  may_fail = found.empty();
  return found;
}

bool Cycle::choose_next(MentalState& state) {
  const Module& module = program_.module_of(state.running);
  Progress& progress = state.progress[state.running];
  if (!progress.is_in_pass()) {
    progress.pending = positions(terms_, program_.copies[state.running].rules.size());
  }
  if (progress.search != known::nil) {
    const std::size_t index = std::exchange(progress.rule, 0);
    if (follow_search(state, index, std::exchange(progress.search, known::nil), true)) {
      return false;
    }
  }
  if (module.is_random() && terms_.is_cons(progress.pending)) {
    // Any rule may come next, even one that does not apply yet and so loses its turn.
    const std::vector<Term> pending = terms_.elements(progress.pending);
    for (const Term position : pending) {
      progress.pending =
          terms_.list(filtered(pending, [&](Term each) { return each != position; }));
      if (!start_rule(state, position)) {
        offer(state);
      }
    }
    return false;
  }
  while (terms_.is_cons(progress.pending)) {
    const Term position = terms_.argument(progress.pending, 0);
    progress.pending = terms_.argument(progress.pending, 1);
    if (start_rule(state, position)) {
      return false;
    }
  }
  progress.pending = known::none;
  state.pass_is_over = true;
  return true;
}

bool Cycle::start_rule(const MentalState& state, Term position) {
  const std::size_t index = program_.copies[state.running].rules[position_of(terms_, position)];
  const ActionRule& rule = program_.rules[index];
  return blaming(rule, rule.location, [&] {
    if (rule.kind == ActionRule::Kind::ListAll) {
      for (const Term values : listings(state, rule)) {
        intend(state, index, values);
      }
      return true;
    }
    const Term asked = question(state, rule, rule.kept);
    Queries queries(program_, context_, state.mind);
    return follow_search(
        state, index,
        LazySearch(queries).start(terms_.argument(asked, 0), terms_.argument(asked, 1)), false);
  });
}

bool Cycle::follow_search(const MentalState& state, std::size_t index, Term search, bool has_run) {
  const ActionRule& rule = program_.rules[index];
  Queries queries(program_, context_, state.mind);
  const std::vector<LazySearch::Outcome> outcomes = blaming(rule, rule.location, [&] {
    return LazySearch(queries).next(search, program_.module_of(state.running).is_random());
  });
  if (has_run && !outcomes.empty() && rule.kind == ActionRule::Kind::If) {
    warn("runs an if rule for more than one solution", rule.location,
         "in MCAPL the orders linearall and randomall run every rule like forall");
  }
  for (const LazySearch::Outcome& outcome : outcomes) {
    MentalState next = state;
    next.progress[state.running].search = outcome.rest;
    next.progress[state.running].rule = outcome.rest == known::nil ? 0 : index;
    intend(std::move(next), index, outcome.values);
  }
  return !outcomes.empty();
}

}  // namespace doxa::bdi::goal
