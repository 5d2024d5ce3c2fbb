#include "doxa/lang/bdi/potential.hpp"

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

Production unlimited_production(Terms& terms) {
  const Term anything = terms.variable(0);
  Production production;
  for (const auto kind :
       {Occurrence::Kind::Belief, Occurrence::Kind::Goal, Occurrence::Kind::Pursuit,
        Occurrence::Kind::Action, Occurrence::Kind::PlannedAction}) {
    production.gives.push_back({kind, anything});
  }
  add_arrival(terms, anything, anything, anything, production);
  return production;
}

Potential unlimited_potential(Terms& terms) {
  return {{unlimited_production(terms)}, true};
}

std::vector<Term> required_literals(const Terms& terms, Term query) {
  std::vector<Term> literals;
  for (std::vector<Term> pending = {query}; !pending.empty();) {
    const Term goal = terms.core(pending.back());
    pending.pop_back();
    if (terms.name(goal) == known::conjunction) {
      append_all(pending, terms.arguments(goal));
    } else if (is_plain_literal(terms, goal)) {
      // The others are answered by the language, and not by facts.
      const std::string_view name = terms.characters(terms.name(goal));
      if (name.find_first_of(".$='") == std::string_view::npos && name != "true") {
        literals.push_back(goal);
      }
    }
  }
  return literals;
}

Production guarded_by(const Terms& terms, Term query, Occurrence::Kind kind) {
  return {.needs = transformed(required_literals(terms, query),
                               [&](Term literal) { return Occurrence{kind, literal}; })};
}

Production production_of(const Terms& terms, const Rule& rule, Occurrence::Kind kind) {
  Production production = guarded_by(terms, rule.body, kind);
  std::vector<Term> unbound =
      terms.is_ground(rule.head) ? std::vector<Term>() : variables_in(terms, rule.head);
  for (std::size_t i = 0; i < production.needs.size() && !unbound.empty(); ++i) {
    for (const Term variable : variables_in(terms, production.needs[i].term)) {
      std::erase(unbound, variable);
    }
  }
  production.gives.push_back({.kind = kind, .term = rule.head, .is_universal = !unbound.empty()});
  return production;
}

void add_arrival(const Terms& terms, Term receiver, Term force, Term content, Production& to) {
  using enum Occurrence::Kind;
  constexpr std::pair<std::string_view, Occurrence::Kind> forces[] = {
      {"tell", Told},         {"signal", Told},     {"achieve", Requested},
      {"perform", Requested}, {"ask", Question},    {"askOne", Question},
      {"askAll", Question},   {"askHow", Question}, {"tellHow", Lesson}};
  const bool is_known = terms.kind(force) == TermKind::Atom;
  for (const auto& [name, kind] : forces) {
    if (!is_known || terms.characters(force) == name) {
      to.gives.push_back({kind, content, receiver});
    }
  }
}

void add_send(Terms& terms, Term receiver, Term force, Term content, Production& to) {
  if (terms.kind(receiver) == TermKind::String) {
    receiver = terms.atom(terms.characters(receiver));
  }
  add_arrival(terms, receiver, force, content, to);
  to.gives.push_back(
      {Occurrence::Kind::Action, terms.make(terms.atom("send"), {content, receiver})});
  to.gives.push_back(
      {Occurrence::Kind::PlannedAction, planned_send(terms, receiver, force, content)});
}

}  // namespace doxa::bdi
