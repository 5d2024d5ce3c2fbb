#include "doxa/lang/bdi/gwendolen/mental_state.hpp"

#include <algorithm>

namespace doxa::bdi::gwendolen {

MentalState MentalState::unpack(const Terms& terms, Term local) {
  const std::span<const Term> parts = terms.arguments(local);
  return {parts[0],
          parts[1],
          parts[2],
          parts[3],
          Intention::unpack(terms, parts[4]),
          terms.copy_arguments(parts[5]),
          parts[6] == known::yes};
}

bool MentalState::is_packed(const Terms& terms, Term term) {
  if (!terms.is(term, known::tuple, 7)) {
    return false;
  }
  const std::span<const Term> parts = terms.arguments(term);
  const auto all_have_arity = [&](Term set, std::size_t arity) {
    return std::ranges::all_of(terms.arguments(set), [&](Term element) {
      return terms.arguments(element).size() == arity;
    });
  };
  const auto is_queued = [&](Term queued) {
    return Intention::is_packed(terms, queued) && !Intention::unpack(terms, queued).empty();
  };
  return all_have_arity(parts[2], 1) && all_have_arity(parts[3], 4) &&
         Intention::is_packed(terms, parts[4]) &&
         std::ranges::all_of(terms.arguments(parts[5]), is_queued);
}

Term MentalState::pack(Terms& terms) const {
  const Term packed = normalise(terms, (current.empty() ? Intention() : current).pack(terms));
  return terms.tuple(
      {beliefs, perceived, goals, sent, packed, terms.tuple(queue), Terms::boolean(executes)});
}

std::vector<Intention> MentalState::intentions(const Terms& terms) const {
  std::vector<Intention> all;
  if (!current.empty()) {
    all.push_back(current);
  }
  for (const Term queued : queue) {
    all.push_back(Intention::unpack(terms, queued));
  }
  return all;
}

Reasoner::Reasoner(const Program& program, const MentalState& state, const Context& context,
                   Choices* order)
    : program_(program),
      names_(program.names),
      state_(state),
      terms_(context.terms),
      allowance_(context.bounds.query_steps),
      solver_(terms_, {terms_.arguments(state.beliefs), &program.rules, this, nullptr, order},
              allowance_) {}

bool Reasoner::defines(Term name) const {
  return name == names_.has_goal || name == names_.has_sent || name == names_.has_sent_itself;
}

// The reasoning rules apply to goals as they do to beliefs, and their bodies see goals of both
// kinds.
std::vector<Term> Reasoner::held_goals(Term wanted) const {
  const std::span<const Term> goals = terms_.arguments(state_.goals);
  const Term kind = terms_.name(wanted);
  const Term content = terms_.argument(wanted, 0);
  if (program_.rules.named(terms_.name(content)).empty()) {
    return {goals.begin(), goals.end()};
  }
  std::vector<Term> contents;
  for (const Term goal : goals) {
    const Term held = terms_.argument(goal, 0);
    if (terms_.name(goal) == kind || terms_.name(held) != terms_.name(content)) {
      contents.push_back(held);
    }
  }
  return Solver(terms_, {contents, &program_.rules}, allowance_).all(wanted, content);
}

std::vector<Term> Reasoner::solutions(Term goal) {
  const Term name = terms_.name(goal);
  if (name == names_.has_goal) {
    return transformed(held_goals(terms_.argument(goal, 0)),
                       [&](Term held) { return terms_.make(name, {held}); });
  }
  // A name matches as an atom or as a string, and an unbound variable gets the string.
  const std::span<const Term> asked = terms_.arguments(goal);
  const auto spelt_like = [&](Term party, Term wanted) {
    return terms_.kind(wanted) == TermKind::Atom ? party : terms_.string(terms_.characters(party));
  };
  const Term force = asked[asked.size() - 2];
  const Term number = terms_.number(names_.number_of(force));
  std::vector<Term> found;
  for (const Term packed : terms_.arguments(state_.sent)) {
    const Letter letter = Letter::unpack(terms_, packed);
    if (letter.force != number) {
      continue;
    }
    const Term receiver = spelt_like(letter.receiver, asked[asked.size() - 3]);
    found.push_back(name == names_.has_sent_itself
                        ? terms_.make(name, {receiver, force, letter.content})
                        : terms_.make(name, {spelt_like(letter.sender, asked[0]), receiver, force,
                                             letter.content}));
  }
  return found;
}

}  // namespace doxa::bdi::gwendolen
