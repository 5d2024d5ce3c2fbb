#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "doxa/lang/bdi/goal/reviser.hpp"

namespace doxa::bdi::goal {

/// Computes one step of an agent, or its first state.
///
/// A member that returns bool and takes a state to change tells whether that is to be advanced
/// further; if not, it has made moves of it, or left its alternatives in `open_`.
class Cycle {
 public:
  Cycle(const Program& program, const Company& company, const Context& context)
      : program_(program),
        company_(company),
        context_(context),
        terms_(context.terms),
        reviser_(program, context) {}

  Term initial();
  std::vector<Move> step(Term local, const Input& input);

 private:
  // Steps and rounds, in cycle.cpp.
  bool advance(MentalState& state);
  bool sense(MentalState& state, const Input& input);
  void fall_asleep(const MentalState& state);
  bool end_round(MentalState& state);
  /// Ends the step if the mind has changed, so that properties see every change.
  bool goes_on(const Mind& before, const MentalState& now, std::string text, const Location& where);
  void spend();
  void offer(MentalState state);
  void finish(MentalState state, Move move);
  Move told(std::string text, const Location& where) const;
  void warn(std::string_view what, const Location& where, std::string hint = {});

  // The way from module to module, in modules.cpp.
  void open(MentalState& state, std::size_t copy);
  bool enter(MentalState& state, std::size_t copy);
  bool resume(MentalState& state, std::size_t copy);
  bool may_exit(const MentalState& state, const Module& module) const;
  bool end_pass(MentalState& state);
  bool return_to(MentalState& state, std::size_t copy);
  bool go_past(MentalState& state, const Module& module);
  /// Gives a copy those of the (name, value) for which it has no value yet.
  void hand_down(MentalState& state, std::size_t copy, std::span<const Term> bindings) const;

  // The choice of a rule, in choice.cpp.
  bool choose_one(MentalState& state);
  bool choose_next(MentalState& state);
  /// These two offer the next instances of a rule, and tell whether it has any.
  bool start_rule(const MentalState& state, Term position);
  bool follow_search(const MentalState& state, std::size_t index, Term search, bool has_run);
  /// (values, condition), with what the running module has inherited.
  Term question(const MentalState& state, const ActionRule& rule, Term pattern) const;
  /// The values for each way to choose a rule whose first action can be done.
  std::vector<Term> enabled_instances(MentalState& state, const ActionRule& rule, bool& may_fail);
  void intend(MentalState state, std::size_t rule, Term values);

  // The list of a listall, in listing.cpp.
  /// The rule's values, for each order that the list can have.
  std::vector<Term> listings(const MentalState& state, const ActionRule& rule);
  /// The orders in which an element can have those of the listed variables that have no value yet.
  std::vector<std::vector<std::size_t>> layouts_of(const ActionRule& rule,
                                                   std::span<const Term> inherited);
  /// Each order of the elements in which none crosses one of the `ends`.
  std::vector<Term> shuffles_of(std::span<const Term> elements, std::span<const std::size_t> ends);

  // Actions, in actions.cpp.
  bool perform(MentalState& state);
  void end_action(MentalState& state) const;
  void end_intention(MentalState& state) const;
  bool call(MentalState& state, const RuleInstance& doing);
  bool revise(MentalState& state, const Action& action, Term instance);
  /// The (action, changes) for each way to meet the precondition.
  std::vector<Term> ways_to(const Mind& mind, const Action& action, Term asked) const;
  bool perform_specified(MentalState& state, const Action& action, Term asked);

  // Messages, in messages.cpp.
  /// MCAPL cannot run GOAL beside another language, so there messages go as they are written.
  bool is_all_goal() const { return company_.programs == context_.agents.size(); }
  /// Each selection of the mail that the agent can get to read, in the order of reading.
  std::vector<std::vector<Letter>> inboxes(const std::vector<Letter>& mail);
  bool send(MentalState& state, const Action& action, Term message);
  std::vector<Term> selected(const Action& action, Term written) const;
  std::vector<Term> receivers(const Action& action, Term written);

  const Program& program_;
  const Company& company_;
  const Context& context_;
  Terms& terms_;
  Reviser reviser_;
  std::uint64_t work_ = 0;
  std::deque<MentalState> open_;
  std::unordered_set<Term> offered_;
  std::vector<Move> moves_;
  std::unordered_set<Term> finished_;
  std::optional<Hazard> gap_;
  std::vector<Hazard> warnings_;
};

/// Runs `work`, and names the rule in any Fault.
template <typename Work>
auto blaming(const ActionRule& rule, const Location& where, const Work& work) {
  try {
    return work();
  } catch (Fault& fault) {
    fault.blame("in the rule on line " + std::to_string(rule.location.line()), where);
    throw;
  }
}

}  // namespace doxa::bdi::goal
