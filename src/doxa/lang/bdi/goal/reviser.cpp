#include "doxa/lang/bdi/goal/reviser.hpp"

#include <fmt/core.h>

#include "doxa/lang/bdi/intention.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {

bool Reviser::believes(const Mind& mind, Term literals) const {
  return Queries(program_, context_, mind)
      .solver()
      .holds(terms_.make(known::conjunction, terms_.arguments(literals)));
}

void Reviser::take_in(Mind& mind, const Input& input) const {
  if (input.percepts != no_term) {
    mind.percepts = input.percepts;
  }
  for (const Letter& letter : input.mail) {
    const Term message = names_.with_mood(letter.force, terms_.bare(letter.content));
    mind.messages =
        set_with(terms_, mind.messages,
                 normalise(terms_, terms_.make(names_.received, {letter.sender, message})));
  }
  for (const Letter& letter : input.mail) {
    if (letter.sender == context_.self) {
      hear_own(mind, letter.force, letter.content);
    }
  }
  drop_achieved(mind);
}

/// A message changes the receiver's model of the sender, and its model of itself is its own mind.
void Reviser::hear_own(Mind& mind, Term force, Term content) const {
  if (force == names_.tell) {
    add_belief(mind, content);
  } else {
    const Term literals = terms_.tuple({content});
    if (force == names_.achieve && !set_contains(terms_, mind.conjunctions, literals)) {
      require_fact(content, "adopt");
      add_goal(mind, literals);
    }
    // A `_` in a message is not the `_` of a fact.
    if (terms_.is_ground(content)) {
      mind.beliefs = set_without(terms_, mind.beliefs, content);
    }
  }
  drop_achieved(mind);
}

void Reviser::enter(Mind& mind, std::size_t module) const {
  const Module& entered = program_.modules[module];
  if (!entered.facts.empty()) {
    std::vector<Term> beliefs = terms_.copy_arguments(mind.beliefs);
    append_all(beliefs, entered.facts);
    mind.beliefs = make_set(terms_, beliefs);
  }
  std::vector<Term> sources = terms_.copy_arguments(mind.entered);
  if (const Term index = position_term(terms_, module);
      entered.role != Role::Init && !entered.clauses.empty() &&
      (entered.copies_show || !contains(sources, index))) {
    sources.push_back(index);
    check_growth(sources.size(), "copies of the knowledge of modules", context_);
    mind.entered = terms_.tuple(sources);
  }
  for (const Term literals : entered.goals) {
    if (!believes(mind, literals)) {
      add_goal(mind, literals);
    }
  }
}

void Reviser::require_fact(Term literal, std::string_view use) const {
  if (!is_plain_literal(terms_, literal) || !terms_.is_settled(literal)) {
    throw Fault::error(fmt::format("{} cannot {} {}, which is not a literal without variables",
                                   text_of(terms_, context_.self), use,
                                   excerpt_of(terms_, literal)));
  }
}

void Reviser::add_belief(Mind& mind, Term literal) const {
  require_fact(literal, "insert");
  mind.beliefs = set_with(terms_, mind.beliefs, literal);
}

Term Reviser::update(Mind& mind, Term instance) const {
  const auto changes = [&] { return terms_.arguments(terms_.argument(instance, 1)); };
  for (std::size_t i = 0; i < changes().size(); ++i) {
    if (!terms_.is(changes()[i], known::negation, 1)) {
      add_belief(mind, changes()[i]);
      drop_achieved(mind);
      continue;
    }
    const Term pattern = terms_.argument(changes()[i], 0);
    if (!is_plain_literal(terms_, pattern)) {
      require_fact(pattern, "delete");
    }
    const auto matches = [&](Term belief) {
      return terms_.name(belief) == terms_.name(pattern) && unifiable(terms_, pattern, belief);
    };
    if (const std::vector<Term> gone = filtered(terms_.arguments(mind.beliefs), matches);
        !gone.empty()) {
      instance = specialise(terms_, instance, pattern, gone.front()).value_or(instance);
      mind.beliefs = set_without_if(terms_, mind.beliefs, matches);
    }
  }
  return instance;
}

void Reviser::apply_postcondition(Mind& mind, Term changes) const {
  for (const Term change : terms_.arguments(changes)) {
    if (!terms_.is(change, known::negation, 1)) {
      add_belief(mind, change);
    } else if (terms_.is_ground(change)) {
      mind.beliefs = set_without(terms_, mind.beliefs, terms_.argument(change, 0));
    }
  }
  drop_achieved(mind);
}

void Reviser::add_goal(Mind& mind, Term literals) const {
  mind.conjunctions = set_with(terms_, mind.conjunctions, literals);
  std::vector<Term> goals = terms_.copy_arguments(mind.goals);
  append_all(goals, terms_.arguments(literals));
  mind.goals = make_set(terms_, goals);
}

void Reviser::adopt(Mind& mind, Term literal) const {
  require_fact(literal, "adopt");
  if (believes(mind, terms_.tuple({literal}))) {
    drop(mind, literal);
  } else {
    add_goal(mind, terms_.tuple({literal}));
  }
}

void Reviser::drop(Mind& mind, Term literal) const {
  mind.goals = set_without(terms_, mind.goals, literal);
}

void Reviser::drop_achieved(Mind& mind) const {
  const std::vector<Term> achieved = filtered(
      terms_.arguments(mind.conjunctions), [&](Term literals) { return believes(mind, literals); });
  for (const Term literals : achieved) {
    mind.conjunctions = set_without(terms_, mind.conjunctions, literals);
    // Even a literal that another conjunction has too.
    mind.goals = set_without_if(terms_, mind.goals,
                                [&](Term goal) { return set_contains(terms_, literals, goal); });
  }
}

}  // namespace doxa::bdi::goal
