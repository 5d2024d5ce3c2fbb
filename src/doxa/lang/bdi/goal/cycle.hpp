#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/goal/reasoner.hpp"

namespace doxa::bdi::goal {

/// Computes one step of an agent, or its first state.
class Cycle {
 public:
  Cycle(const Program& program, const Context& context)
      : program_(program), context_(context), terms_(context.terms), reasoner_(program, context) {}

  Term initial() const;
  std::vector<Move> step(Term local, const Input& input);

 private:
  /// Does a piece of the innermost task. Each of these tells whether `state` is to be advanced
  /// further; if not, it has made moves of it, or left its alternatives in `open_`.
  bool advance(MentalState& state);
  bool end_pass(MentalState& state);
  bool perform(MentalState& state, const ActionRule& rule, const Action& action, Term values);
  bool call(MentalState& state, std::size_t index, Term head, Term goal_tests);
  /// Ends the step if the beliefs or goals have changed, so that properties see every change.
  bool goes_on(const MentalState& before, const MentalState& now, std::string text,
               const Location& where);

  void enter(MentalState& state, std::size_t index, Term values) const;
  void pop_task(MentalState& state) const;
  void exit_module(MentalState& state) const;
  void note_action(MentalState& state) const;

  void choose_rule(const MentalState& state);
  /// Offers each way to apply a rule, after which `rest` is pending. False if there is none.
  bool apply(const MentalState& state, Term position, Term rest);
  bool is_enabled(const MentalState& state, const ActionRule& rule, Term values) const;

  bool revise(MentalState& state, const Action& action, Term term);
  bool perform_specified(MentalState& state, const Action& action, Term asked);
  void send(const MentalState& state, const Action& action, Term message);
  std::vector<Term> receivers(const Action& action, Term written) const;

  void offer(MentalState state);
  void finish(const MentalState& state, Move move);
  Move told(std::string text, const Location& where) const;

  const Program& program_;
  const Context& context_;
  Terms& terms_;
  Reasoner reasoner_;
  std::deque<MentalState> open_;
  std::unordered_set<Term> offered_;
  std::vector<Move> moves_;
  std::unordered_set<Term> finished_;
};

}  // namespace doxa::bdi::goal
