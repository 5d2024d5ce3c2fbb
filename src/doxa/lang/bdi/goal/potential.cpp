#include "doxa/lang/bdi/goal/program.hpp"

namespace doxa::bdi::goal {
namespace {

void add_literals(const Terms& terms, Occurrence::Kind kind, Term literals, Production& to) {
  for (const Term literal : terms.arguments(literals)) {
    to.gives.push_back({kind, literal});
  }
}

void add_update(const Terms& terms, Term update, Production& to) {
  add_literals(terms, Occurrence::Kind::Belief, terms.argument(update, 1), to);
}

void add_action(const Program& program, Terms& terms, const Action& action, Production& to) {
  const std::span<const Term> parts = terms.arguments(action.term);
  const Term anything = terms.variable(0);
  switch (action.kind) {
    case Action::Kind::Update:
      add_update(terms, action.term, to);
      break;
    case Action::Kind::Adopt:
      add_literals(terms, Occurrence::Kind::Goal, action.term, to);
      break;
    case Action::Kind::Send:
    case Action::Kind::SendOnce: {
      const bool is_named =
          action.recipients == Recipients::Named && terms.kind(parts[0]) == TermKind::Atom;
      add_send(terms, is_named ? parts[0] : anything, parts[1], parts[2], to);
      to.gives.push_back(
          {Occurrence::Kind::Belief, terms.make(program.names.sent, {anything, anything})});
      break;
    }
    case Action::Kind::Specified:
    case Action::Kind::Print:
      to.gives.push_back({Occurrence::Kind::Action, action.term});
      to.gives.push_back({Occurrence::Kind::PlannedAction, action.term});
      for (const std::size_t index : action.specifications) {
        add_update(terms, program.specifications[index].update, to);
      }
      break;
    default:
      break;
  }
}

}  // namespace

Potential potential_of(const Program& program, Terms& terms) {
  using Kind = Occurrence::Kind;
  const Names& names = program.names;
  const Term anything = terms.variable(0);
  Production always{.gives = {{Kind::Belief, terms.make(names.me, {anything})},
                              {Kind::Belief, terms.make(names.agent, {anything})},
                              {Kind::Belief, terms.make(names.received, {anything, anything})}},
                    .passes = {{Kind::Goal, Kind::Pursuit}}};
  for (const Module& module : program.modules) {
    for (const Term belief : module.beliefs) {
      always.gives.push_back({Kind::Belief, belief, no_term, !terms.is_ground(belief)});
    }
    for (const Term goal : module.goals) {
      add_literals(terms, Kind::Goal, goal, always);
    }
  }
  std::vector<Production> all = {
      std::move(always),
      {.needs = {{Kind::Percept, anything}},
       .gives = {{Kind::Belief, terms.make(names.percept, {anything})}}}};
  for (const Rule& rule : program.belief_rules.all()) {
    all.push_back(production_of(terms, rule, Kind::Belief));
  }
  for (const Rule& rule : program.knowledge.all()) {
    all.push_back(production_of(terms, rule, Kind::Goal));
  }
  for (const ActionRule& rule : program.rules) {
    Production& production = all.emplace_back();
    for (const Term literal : required_literals(terms, rule.condition.query)) {
      const bool is_percept = terms.is(literal, names.percept, 1);
      production.needs.push_back(is_percept ? Occurrence{Kind::Percept, terms.argument(literal, 0)}
                                            : Occurrence{Kind::Belief, literal});
    }
    for (const Action& action : rule.actions) {
      add_action(program, terms, action, production);
    }
  }
  return {std::move(all)};
}

}  // namespace doxa::bdi::goal
