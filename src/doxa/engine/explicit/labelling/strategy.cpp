// Under fairness the coalition also wins if it keeps the run unfair. Its objective is then a Rabin
// condition, so it needs no memory (Emerson, 1985): wherever it can force unfairness it does so,
// whatever has happened, and elsewhere it heads for its goal or for such a state.

#include "doxa/engine/explicit/labelling/explainer.hpp"

#include <set>

namespace doxa::explicit_engine {

Strategy winning_strategy(Labeller& labeller, const Formula& formula,
                          const std::vector<StateId>& starts) {
  const std::size_t most_rules = labeller.context().wants_whole_strategies ? no_state : 1000;
  const Graph& graph = labeller.graph();
  const Game& game = labeller.game(formula.agents());
  const Formula& aim = formula.operand();
  const StateSet& existing = labeller.existing().possible;
  const StateSet& goal = labeller.label(aim.operands().back()).sure;
  const bool reaches = aim.op() == Op::Finally || aim.op() == Op::Until;
  std::vector<Game::Move> winning(graph.size());
  StateSet unfair(graph.size());
  const StateSet lost = labeller.may_be_thwarted(formula, Bound::Possible, &winning, &unfair);
  const StateSet safe = aim.op() == Op::Next ? goal | unfair | ~existing : ~lost;
  // A run that has strayed from an "until" must stay unfair, even where its goal is met.
  const StateSet over =
      !reaches ? ~existing : ~existing | (aim.op() == Op::Until ? goal & ~unfair : goal);

  Strategy strategy{formula.agents()};
  std::vector<std::pair<StateId, bool>> queue;
  std::set<std::pair<StateId, bool>> queued;
  const auto reach = [&](StateId state, bool is_follow_up) {
    if (!over[state] && !(graph.stops_repeat && graph.edges.stops[state]) &&
        queued.emplace(state, is_follow_up).second) {
      queue.emplace_back(state, is_follow_up);
    }
  };
  for (const StateId start : starts) {
    reach(start, false);
  }
  StepList steps(graph.states.width(), true, &labeller.context().budget);
  while (strategy.rules.size() < std::min(queue.size(), most_rules)) {
    const auto [state, is_follow_up] = queue[strategy.rules.size()];
    const Game::Move move = reaches || is_follow_up ? winning[state] : game.move_into(state, safe);
    steps.clear();
    labeller.context().explorer.stepper().expand(graph.states[state], steps);
    const auto moves = steps.moves(steps.choices()[game.choice_of(move)]);
    strategy.rules.push_back(
        {graph.states.state(state), {}, {moves.begin(), moves.end()}, is_follow_up});
    for (const StateId outcome : game.outcomes(move)) {
      if (aim.op() != Op::Next || is_follow_up || !goal[outcome]) {
        reach(outcome, aim.op() == Op::Next);
      }
    }
  }
  strategy.is_whole = strategy.rules.size() == queue.size();
  return strategy;
}

}  // namespace doxa::explicit_engine
