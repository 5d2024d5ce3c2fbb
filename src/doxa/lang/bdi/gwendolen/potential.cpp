#include "doxa/lang/bdi/gwendolen/program.hpp"

namespace doxa::bdi::gwendolen {
namespace {

/// What an event or a deed is about.
Occurrence occurrence_in(const Names& names, const Terms& terms, Term event) {
  const Term name = terms.name(event);
  if (name == names.received) {
    return {terms.argument(event, 2) == names.tell ? Occurrence::Kind::Told
                                                   : Occurrence::Kind::Requested,
            terms.argument(event, 3)};
  }
  if (name == names.post || name == names.drop) {
    return {Occurrence::Kind::Goal, terms.argument(terms.argument(event, 0), 0)};
  }
  return {Occurrence::Kind::Belief, terms.argument(event, 0)};
}

Production production_of(const Names& names, Terms& terms, const Plan& plan) {
  using enum Occurrence::Kind;
  const Occurrence trigger = occurrence_in(names, terms, plan.trigger);
  Production production = guarded_by(terms, plan.guard, Belief);
  production.needs.push_back(trigger);
  const auto give = [&](Occurrence::Kind kind, Term term) {
    if (terms.is_variable(term) && term == trigger.term) {
      production.passes.emplace_back(trigger.kind, kind);
    } else {
      production.gives.push_back({kind, term});
    }
  };
  if (terms.name(plan.trigger) == names.post) {
    give(Pursuit, trigger.term);
  }
  for (const Term deed : terms.elements(plan.body)) {
    const Term name = terms.name(deed);
    const std::span<const Term> parts = terms.arguments(deed);
    if (name == names.add || name == names.post) {
      const Occurrence made = occurrence_in(names, terms, deed);
      give(made.kind, made.term);
    } else if (name == names.act) {
      give(Action, parts[0]);
      give(PlannedAction, parts[0]);
    } else if (name == names.send) {
      add_send(terms, parts[0], parts[1], parts[2], production);
    }
  }
  return production;
}

}  // namespace

Potential potential_of(const Program& program, Terms& terms) {
  using enum Occurrence::Kind;
  std::vector<Production> all = {{.passes = {{Percept, Belief}}}};
  for (const Term belief : program.beliefs) {
    all.front().gives.push_back({Belief, belief, no_term, !terms.is_ground(belief)});
  }
  for (const InitialGoal& initial : program.goals) {
    all.front().gives.push_back({Goal, terms.argument(initial.goal, 0)});
  }
  for (const Rule& rule : program.rules.all()) {
    // Every agent has the predefined rules, which are not worth reading for each.
    if (rule.location.source == nullptr) {
      all.front().gives.push_back({.term = rule.head, .is_universal = true});
    } else {
      all.push_back(bdi::production_of(terms, rule, Belief));
    }
  }
  for (const Plan& plan : program.plans) {
    all.push_back(production_of(program.names, terms, plan));
  }
  return {std::move(all)};
}

}  // namespace doxa::bdi::gwendolen
