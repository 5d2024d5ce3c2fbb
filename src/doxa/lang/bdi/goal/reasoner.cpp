#include "doxa/lang/bdi/goal/reasoner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

std::vector<Term> without_repeats(std::vector<Term> all) {
  std::unordered_set<Term> seen;
  std::erase_if(all, [&](Term each) { return !seen.insert(each).second; });
  return all;
}

/// Appends the parts of `term` that are not themselves lists or conjunctions.
void flatten(const Terms& terms, Term term, std::vector<Term>& parts) {
  if (terms.is_cons(term) || terms.name(term) == known::conjunction) {
    for (const Term part :
         terms.is_cons(term) ? terms.elements(term) : terms.copy_arguments(term)) {
      flatten(terms, part, parts);
    }
  } else {
    parts.push_back(term);
  }
}

}  // namespace

/// Lets a query of the beliefs ask about the goals in focus.
class Reasoner::GoalTests final : public Extensions {
 public:
  GoalTests(const Reasoner& reasoner, Term goal_base)
      : reasoner_(reasoner), goal_base_(goal_base) {}

  bool defines(Term name) const override {
    return name == reasoner_.names_.entailed || name == reasoner_.names_.distinct;
  }

  std::vector<Term> solutions(Term test) override {
    Terms& terms = reasoner_.terms_;
    const Term name = terms.name(test);
    const std::span<const Term> parts = terms.arguments(test);
    const Term anything = terms.variable(terms.variables(test));
    if (name == reasoner_.names_.distinct) {
      return {terms.make(name, {anything, terms.list(without_repeats(terms.elements(parts[0])))})};
    }
    std::vector<Term> found;
    for (const Term wanted : terms.arguments(goal_base_)) {
      append_all(found, reasoner_.solver_for_goal(wanted).all(
                            terms.make(name, {parts[0], anything, wanted}), parts[1]));
    }
    return without_repeats(std::move(found));
  }

 private:
  const Reasoner& reasoner_;
  Term goal_base_;
};

Solver Reasoner::solver_for_goal(Term wanted) const {
  return {terms_, {terms_.arguments(wanted), &program_.knowledge}, context_.bounds.query_steps};
}

bool Reasoner::believes(Term beliefs, Term query) const {
  const Database database{terms_.arguments(beliefs), &program_.belief_rules};
  return Solver(terms_, database, context_.bounds.query_steps).holds(query);
}

bool Reasoner::wants(Term goal_base, Term query) const {
  return std::ranges::any_of(terms_.arguments(goal_base),
                             [&](Term wanted) { return solver_for_goal(wanted).holds(query); });
}

std::vector<Term> Reasoner::answers(const MentalState& state, Term pattern, Term condition) const {
  GoalTests tests(*this, state.goal_bases.back());
  const Database database{terms_.arguments(state.beliefs), &program_.belief_rules, &tests};
  return without_repeats(
      Solver(terms_, database, context_.bounds.query_steps).all(pattern, condition));
}

Reasoner::Ways Reasoner::ways_to(const MentalState& state, const Action& action, Term call) const {
  for (const std::size_t index : action.specifications) {
    const Specification& each = program_.specifications[index];
    const Term whole = terms_.tuple({terms_.tuple({each.head, each.update}), each.precondition});
    if (const std::optional<Term> fitted = specialise(terms_, whole, each.head, call)) {
      std::vector<Term> instances =
          answers(state, terms_.argument(*fitted, 0), terms_.argument(*fitted, 1));
      if (!instances.empty()) {
        return {std::move(instances), each.internal};
      }
    }
  }
  return {};
}

Term Reasoner::with_mood(Term force, Term content) const {
  if (force == names_.tell) {
    return content;
  }
  if (force == names_.achieve || force == names_.perform) {
    return terms_.make(names_.imperative, {content});
  }
  const bool asks = force == names_.ask || force == names_.ask_one;
  return terms_.make(asks ? names_.interrogative : force, {content});
}

void Reasoner::take_in(MentalState& state, const Input& input) const {
  if (input.percepts == no_term && input.mail.empty()) {
    return;
  }
  std::vector<Term> beliefs = terms_.copy_arguments(state.beliefs);
  if (input.percepts != no_term) {
    std::erase_if(beliefs, [&](Term belief) { return terms_.is(belief, names_.percept, 1); });
    for (const Term percept : terms_.arguments(input.percepts)) {
      beliefs.push_back(terms_.make(names_.percept, {percept}));
    }
  }
  for (const Letter& letter : input.mail) {
    const Term message = with_mood(letter.force, terms_.bare(letter.content));
    beliefs.push_back(normalise(terms_, terms_.make(names_.received, {letter.sender, message})));
  }
  state.beliefs = make_set(terms_, beliefs);
  drop_achieved(state);
}

void Reasoner::add_beliefs(MentalState& state, std::span<const Term> added) const {
  if (added.empty()) {
    return;
  }
  std::vector<Term> beliefs = terms_.copy_arguments(state.beliefs);
  for (const Term belief : added) {
    beliefs.push_back(normalise(terms_, belief));
  }
  state.beliefs = make_set(terms_, beliefs);
  drop_achieved(state);
}

void Reasoner::require_fact(Term literal, std::string_view use) const {
  if (!is_plain_literal(terms_, literal) || !terms_.is_settled(literal)) {
    throw Fault::error(fmt::format("{} cannot {} {}, which is not a literal without variables",
                                   text_of(terms_, context_.self), use,
                                   excerpt_of(terms_, literal)));
  }
}

void Reasoner::update(MentalState& state, Term change) const {
  const Term before = state.beliefs;
  for (const Term pattern : terms_.arguments(terms_.argument(change, 0))) {
    if (!is_plain_literal(terms_, pattern)) {
      require_fact(pattern, "delete");
    }
    state.beliefs = set_without_if(terms_, state.beliefs, [&](Term belief) {
      // Each round brings the percepts anew, so they cannot be deleted.
      return terms_.name(belief) == terms_.name(pattern) && !terms_.is(belief, names_.percept, 1) &&
             unifiable(terms_, pattern, belief);
    });
  }
  for (const Term belief : terms_.arguments(terms_.argument(change, 1))) {
    require_fact(belief, "insert");
    state.beliefs = set_with(terms_, state.beliefs, belief);
  }
  if (state.beliefs != before) {
    drop_achieved(state);
  }
}

void Reasoner::adopt(MentalState& state, Term literals) const {
  const std::span<const Term> parts = terms_.arguments(literals);
  for (const Term literal : parts) {
    require_fact(literal, "adopt");
  }
  if (!believes(state.beliefs, terms_.make(known::conjunction, parts))) {
    state.goal_bases.back() = set_with(terms_, state.goal_bases.back(), make_set(terms_, parts));
  }
}

template <typename Test>
void Reasoner::drop_if(MentalState& state, const Test& test) const {
  for (Term& goal_base : state.goal_bases) {
    goal_base = set_without_if(terms_, goal_base, test);
  }
}

void Reasoner::drop(MentalState& state, Term query) const {
  drop_if(state, [&](Term wanted) { return solver_for_goal(wanted).holds(query); });
}

void Reasoner::drop_achieved(MentalState& state) const {
  drop_if(state, [&](Term wanted) {
    return believes(state.beliefs, terms_.make(known::conjunction, terms_.arguments(wanted)));
  });
}

void Reasoner::focus(MentalState& state, Focus method, Term goal_tests) const {
  if (method == Focus::None) {
    return;
  }
  state.goal_bases.push_back(empty_set);
  if (method == Focus::New) {
    return;
  }
  std::vector<Term> tests;
  flatten(terms_, goal_tests, tests);
  std::erase_if(tests, [&](Term test) { return !terms_.is(test, known::tuple, 2); });
  for (const Term test : tests) {
    if (method == Focus::Select) {
      adopt(state, terms_.argument(test, 0));
      return;
    }
    std::vector<Term> literals;
    flatten(terms_, terms_.argument(test, 1), literals);
    std::erase_if(literals, [&](Term part) { return !is_plain_literal(terms_, part); });
    adopt(state, terms_.tuple(literals));
  }
}

}  // namespace doxa::bdi::goal
