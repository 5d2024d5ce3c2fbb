#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "doxa/engine/explicit/labelling/game.hpp"
#include "doxa/engine/explicit/labelling/knowledge.hpp"
#include "doxa/engine/explicit/labelling/product.hpp"
#include "doxa/logic/path_automaton.hpp"

namespace doxa::explicit_engine {

/// What the labellers of one check share.
struct LabellingContext {
  Explorer& explorer;
  std::vector<Formula> fairness;
  Budget& budget;
  /// The size from which a graph is worth labelling on all threads.
  std::size_t sweep_from = std::size_t{1} << 15;
  bool wants_whole_strategies = false;
  PathAutomata automata{budget};
};

/// Labels the states of a graph with the state formulas that hold there. The graph may be partial.
class Labeller {
 public:
  /// The states whose labels are wanted. Those of the others mean nothing.
  enum class Scope { Initial, Everywhere };

  Labeller(const Graph& graph, LabellingContext& context);
  /// Drops no state: where `fair` finds no fair run to start, every run is fair.
  Labeller(const Graph& graph, const Labeller& fair);

  const Graph& graph() const { return graph_; }
  LabellingContext& context() const { return context_; }

  /// The result stays valid for as long as the labeller lives.
  const Bounds& label(const Formula& formula, Scope scope = Scope::Everywhere);
  Truth truth(const Formula& formula, StateId state);
  Verdict verdict(const Formula& formula);
  /// The initial states that surely exist and in which the formula surely has this value.
  std::vector<StateId> initial_states_where(const Formula& formula, bool value);

  /// The states that count: with fairness, those that start a fair run; without, all.
  const Bounds& existing() const { return existing_; }
  /// The states that start an infinite fair run.
  const Bounds& endless();
  bool is_fair() const { return !fairness_.empty(); }
  /// The nearest state in which a condition in the formula cannot be evaluated, or no_state.
  StateId undefined_in(const Formula& formula);

  Product product(const PathAutomaton& automaton, Bound bound);
  Knowledge& knowledge() { return knowledge_; }
  const Game& game(const std::vector<AgentId>& coalition);
  /// Where a CanForce is false. `winning` gets the moves that reach its goal or, in the states that
  /// `unfair` gets, force an unfair run.
  StateSet may_be_thwarted(const Formula& formula, Bound bound,
                           std::vector<Game::Move>* winning = nullptr, StateSet* unfair = nullptr);

 private:
  Bounds compute(const Formula& formula, Scope scope);
  Bounds label_condition(const Formula& condition);
  Bounds label_temporal(const Formula& formula, Scope scope);
  StateSet may_doubt(const Formula& formula, Bound bound);
  /// Computes both bounds, or only one where `inputs` and all else are known exactly.
  Bounds bounds_from(std::span<const Formula> inputs, const std::function<StateSet(Bound)>& find);
  Bounds uniform(bool value) const;

  const Graph& graph_;
  LabellingContext& context_;
  bool complete_;
  std::vector<Bounds> fairness_;
  Bounds existing_;
  Bounds everywhere_;
  std::unordered_map<Formula, Bounds, FormulaHash> labels_[2];
  Knowledge knowledge_;
  std::map<std::vector<AgentId>, Game> games_;
};

}  // namespace doxa::explicit_engine
