#include "doxa/engine/explicit/labelling/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_rules = 200;

void append_item(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

std::string describe_rule(Explorer& explorer, const Word* state, std::size_t choice,
                          const std::vector<AgentId>& coalition) {
  std::string situation;
  for (const Fact& fact : explorer.stepper().describe(state)) {
    append_item(situation, fmt::format("{}{}{}{}{}", fact.owner, fact.owner.empty() ? "" : ".",
                                       fact.name, fact.value.empty() ? "" : " = ", fact.value));
  }
  const std::vector<std::string> names = explorer.space().agents();
  std::string deeds;
  for (const Deed& deed : explorer.stepper().describe_choice(state, choice).deeds) {
    if (std::ranges::any_of(coalition, [&](AgentId agent) { return names[agent] == deed.actor; })) {
      append_item(deeds, deed.actor + " " + deed.text);
    }
  }
  return fmt::format("when {}: {}", situation,
                     deeds.empty() ? "there is no choice to make" : deeds);
}

}  // namespace

std::vector<std::string> winning_strategy(Labeller& labeller, const Formula& formula,
                                          const std::vector<StateId>& starts) {
  if (labeller.is_fair()) {
    return {};
  }
  const Graph& graph = labeller.graph();
  const Game& game = labeller.game(formula.agents());
  const Formula& aim = formula.operand();
  const StateSet& goal = labeller.label(aim.operands().back()).sure;
  const bool reaches = aim.op() == Op::Finally || aim.op() == Op::Until;
  std::vector<Game::Move> nearer(graph.size());
  if (reaches) {
    const Formula way = aim.op() == Op::Until ? aim.operand(0) : Formula::constant(true);
    game.can_reach(labeller.label(way).sure, goal, Bound::Sure, &nearer);
  }
  const StateSet& safe = aim.op() == Op::Next ? goal : labeller.label(formula).sure;

  std::vector<std::string> rules;
  std::vector<StateId> queue = starts;
  StateSet queued(graph.size());
  for (const StateId start : starts) {
    queued.insert(start);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const StateId state = queue[next];
    if ((reaches && goal[state]) || (graph.stops_repeat && graph.edges.stops[state])) {
      continue;
    }
    if (rules.size() == most_rules) {
      rules.emplace_back("and so on, in further states");
      break;
    }
    const Game::Move move = reaches ? nearer[state] : game.move_into(state, safe);
    rules.push_back(describe_rule(labeller.context().explorer, graph.states[state],
                                  game.choice_of(move), formula.agents()));
    for (const StateId outcome : game.outcomes(move)) {
      if (aim.op() != Op::Next && !queued[outcome]) {
        queued.insert(outcome);
        queue.push_back(outcome);
      }
    }
  }
  return rules;
}

}  // namespace doxa::explicit_engine
