#include "doxa/lang/bdi/goal/program.hpp"

namespace doxa::bdi::goal {
namespace {

using Kind = Occurrence::Kind;

void add_changes(const Terms& terms, Term changes, Production& to) {
  for (const Term change : terms.arguments(changes)) {
    if (!terms.is(change, known::negation, 1)) {
      to.gives.push_back({Kind::Belief, change});
    }
  }
}

void add_message(const Names& names, const Action& action, Production& to) {
  Terms& terms = names.terms;
  const Term anything = terms.variable(0);
  const Term force = terms.argument(action.term, 1);
  const Term content = terms.argument(action.term, 2);
  add_send(terms, anything, force, content, to);
  to.gives.push_back({Kind::Belief, terms.make(names.sent, {anything})});
  if (force != names.ask) {  // The sender may get it too.
    to.gives.push_back({force == names.tell ? Kind::Belief : Kind::Goal, content});
  }
}

void add_action(const Program& program, const Terms& terms, const Action& action, Production& to) {
  if (action.kind == Action::Kind::Update) {
    add_changes(terms, action.term, to);
  } else if (action.kind == Action::Kind::Adopt) {
    to.gives.push_back({Kind::Goal, action.term});
  } else if (action.is_message()) {
    add_message(program.names, action, to);
  } else if (action.kind == Action::Kind::Specified || action.kind == Action::Kind::Print) {
    to.gives.push_back({Kind::PlannedAction, action.term});
    to.gives.push_back({Kind::Action, action.term});
  }
  if (action.specification) {
    // The head is what is done, even if the call does not fit it.
    const Specification& specification = program.specifications[*action.specification];
    if (variables_in(terms, specification.head) != terms.copy_arguments(specification.head)) {
      to.gives.push_back({Kind::Action, specification.head});
    }
    add_changes(terms, specification.changes, to);
  }
}

/// The percepts that a condition cannot do without. One that rules may derive is not among them.
void add_needed_percepts(const Names& names, const Rules& rules, Term condition, Production& to) {
  const Terms& terms = names.terms;
  const std::span<const Term> parts = terms.arguments(condition);
  if (terms.name(condition) == known::conjunction) {
    for (const Term part : parts) {
      add_needed_percepts(names, rules, part, to);
    }
  } else if (terms.is(condition, names.within, 2) && parts[0] == names.percept &&
             rules.named(terms.name(parts[1])).empty()) {
    to.needs.push_back({Kind::Percept, parts[1]});
  }
}

}  // namespace

Potential potential_of(const Program& program, Terms& terms) {
  const Names& names = program.names;
  const Term anything = terms.variable(0);
  const Occurrence any_percept{Kind::Belief, terms.make(names.percept, {anything})};
  Production always{.gives = {{Kind::Belief, terms.make(names.me, {anything})},
                              {Kind::Belief, terms.make(names.agent, {anything})},
                              {Kind::Belief, terms.make(names.received, {anything, anything})}},
                    .passes = {{Kind::Goal, Kind::Pursuit}}};
  Rules rules = program.knowledge.first();
  for (const Module& module : program.modules) {
    for (const Term fact : module.facts) {
      always.gives.push_back({Kind::Belief, fact, no_term, !terms.is_ground(fact)});
    }
    for (const Term literals : module.goals) {
      for (const Term literal : terms.arguments(literals)) {
        always.gives.push_back({Kind::Goal, literal});
      }
    }
    for (const Rule& rule : module.role == Role::Init ? std::vector<Rule>() : module.clauses) {
      rules.add(terms, rule);
    }
  }
  std::vector<Production> all = {{.needs = {{Kind::Percept, anything}}, .gives = {any_percept}}};
  for (const Rule& rule : rules.all()) {
    all.push_back(production_of(terms, rule, Kind::Belief));
    all.push_back(production_of(terms, rule, Kind::Goal));
    if (required_literals(terms, rule.body).empty()) {
      always.gives.push_back({Kind::Belief, terms.make(names.percept, {rule.head})});
    }
  }
  all.push_back(std::move(always));
  for (const ActionRule& rule : program.rules) {
    Production& production = all.emplace_back();
    if (rule.kind != ActionRule::Kind::ListAll) {
      production = guarded_by(terms, rule.condition, Kind::Belief);
      add_needed_percepts(names, rules, rule.condition, production);
    }
    for (const Action& action : rule.actions) {
      add_action(program, terms, action, production);
    }
  }
  return {std::move(all)};
}

}  // namespace doxa::bdi::goal
