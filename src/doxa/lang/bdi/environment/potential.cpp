#include <algorithm>

#include "doxa/lang/bdi/environment/script.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::env {
namespace {

void add_letter(const Terms& terms, Term packed, Production& to) {
  const Letter letter = Letter::unpack(terms, packed);
  add_arrival(terms, letter.receiver, letter.force, letter.content, to);
}

void add_effects(const Terms& terms, const Effects& effects, Production& to) {
  for (const Effect& effect : effects) {
    if (effect.kind == Effect::Kind::Add) {
      to.gives.push_back({Occurrence::Kind::Fact, effect.term});
    } else if (effect.kind == Effect::Kind::Send) {
      add_letter(terms, effect.term, to);
    }
    for (const Effects& branch : effect.branches) {
      add_effects(terms, branch, to);
    }
  }
}

/// Whether the guard asks for an agent or a group that this system lacks.
bool is_for_nobody(const Script& script, Terms& terms, Term guard) {
  const Term name = terms.atom(membership_name);
  return std::ranges::any_of(required_literals(terms, guard), [&](Term literal) {
    return terms.is(literal, name, 2) &&
           std::ranges::none_of(script.rules.named(name), [&](const Rule& member) {
             return could_match(terms, literal, member.head);
           });
  });
}

/// The agent or group that a percept rule names, or else its variable for any agent.
Term recipients_of(Terms& terms, const Clause& percept) {
  for (const Term literal : required_literals(terms, percept.guard)) {
    if (terms.is(literal, terms.atom(membership_name), 2) &&
        terms.argument(literal, 1) == percept.head) {
      return terms.argument(literal, 0);
    }
  }
  return percept.head;
}

}  // namespace

Potential potential_of(const Script& script, Terms& terms) {
  using enum Occurrence::Kind;
  std::vector<Production> all(1);
  for (const Term fact : script.facts) {
    all.front().gives.push_back({Fact, fact});
  }
  for (const Rule& rule : script.rules.all()) {
    all.push_back(production_of(terms, rule, Fact));
  }
  for (const auto* clauses : {&script.starts, &script.actions, &script.messages, &script.turns}) {
    for (const Clause& clause : *clauses) {
      if (is_for_nobody(script, terms, clause.guard)) {
        continue;
      }
      Production& production = all.emplace_back(guarded_by(terms, clause.guard, Fact));
      if (clauses == &script.actions) {
        production.needs.push_back({Action, terms.argument(clause.head, 1)});
      }
      add_effects(terms, clause.effects, production);
    }
  }
  for (const Clause& clause : script.percepts) {
    all.emplace_back(guarded_by(terms, clause.guard, Fact))
        .gives.push_back({Percept, clause.shown, recipients_of(terms, clause)});
  }
  for (const InputClause& input : script.inputs) {
    Production& production = all.emplace_back(guarded_by(terms, input.guard, Fact));
    for (const Term item : input.items) {
      if (input.are_letters) {
        add_letter(terms, item, production);
      } else {
        production.gives.push_back({Fact, item});
      }
    }
  }
  return {std::move(all)};
}

}  // namespace doxa::bdi::env
