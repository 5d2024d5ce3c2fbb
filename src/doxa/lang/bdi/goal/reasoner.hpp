#pragma once

#include <vector>

#include "doxa/lang/bdi/goal/mental_state.hpp"

namespace doxa::bdi::goal {

/// Queries and changes the beliefs and goals of an agent. Every change ends by dropping the goals
/// that are now believed.
class Reasoner {
 public:
  Reasoner(const Program& program, const Context& context)
      : program_(program), names_(program.names), context_(context), terms_(context.terms) {}

  bool believes(Term beliefs, Term query) const;
  /// Whether one goal of the goal base, with the knowledge, entails the query.
  bool wants(Term goal_base, Term query) const;
  /// The different values of `pattern` under the solutions of a condition, in order.
  std::vector<Term> answers(const MentalState& state, Term pattern, Term condition) const;
  /// The (action, update) for each way to meet the first of its preconditions that can be met.
  struct Ways {
    std::vector<Term> instances;
    bool internal = false;
  };
  Ways ways_to(const MentalState& state, const Action& action, Term call) const;

  void take_in(MentalState& state, const Input& input) const;
  void add_beliefs(MentalState& state, std::span<const Term> added) const;
  void update(MentalState& state, Term change) const;
  void adopt(MentalState& state, Term literals) const;
  void drop(MentalState& state, Term query) const;
  /// Adds a goal base for a module, from the instantiated Condition::goal_tests of its caller.
  void focus(MentalState& state, Focus method, Term goal_tests) const;

  /// A message as received/2 and sent/2 have it.
  Term with_mood(Term force, Term content) const;

 private:
  class GoalTests;

  Solver solver_for_goal(Term wanted) const;
  void require_fact(Term literal, std::string_view use) const;
  template <typename Test>
  void drop_if(MentalState& state, const Test& test) const;
  void drop_achieved(MentalState& state) const;

  const Program& program_;
  const Names& names_;
  const Context& context_;
  Terms& terms_;
};

}  // namespace doxa::bdi::goal
