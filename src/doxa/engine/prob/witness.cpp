#include "doxa/engine/prob/witness.hpp"

#include "doxa/base/random.hpp"

namespace doxa::prob_engine {
namespace {

bool asks_for_some_chance(const Formula& formula) {
  const Formula& path = formula.operand();
  return formula.op() == Op::Measure && formula.measure() == Measure::some_chance() &&
         path.op() == Op::Until && path.operand(0).is_propositional() &&
         path.operand(1).is_propositional();
}

}  // namespace

bool is_witnessed(const Formula& formula, const Context& context) {
  const Task& task = context.task;
  const ExploredMdp& explored = context.explored;
  const bool has_one_start = explored.has_all_initial_states && explored.initial_count == 1;
  // Whoever asks for a fraction or a strategy wants more than the verdict.
  if (!asks_for_some_chance(formula) || !has_one_start || !task.fairness.empty() ||
      task.options.exact || task.options.strategy) {
    return false;
  }
  const auto holds = [&](std::size_t side, StateId state) {
    return evaluate(formula.operand().operand(side), context.explorer.store()[state],
                    context.explorer.stepper()) == Truth::True;
  };
  // A step costs far more here than a state does in solving, so there are few.
  const std::size_t effort = 1024 + (explored.compact.size() / 128);
  Random random(0, 0);
  StateId state = 0;
  for (std::size_t step = 0; step < effort; ++step) {
    if (holds(1, state)) {
      return true;
    }
    const std::span<const StateId> next = explored.compact.successors(state);
    const bool goes_on = !next.empty() && !explored.stops[state] && holds(0, state);
    state = goes_on ? next[random.below(next.size())] : 0;
  }
  return false;
}

}  // namespace doxa::prob_engine
