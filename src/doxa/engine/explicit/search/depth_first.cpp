// The dive walks the product of the model and the automaton on the fly, but only to choose which
// states to expand. The partial graph that they form is then labelled like any other.

#include "doxa/engine/explicit/search/depth_first.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/engine/explicit/labelling/explainer.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_starts = 16;

class DepthFirstSearch {
 public:
  DepthFirstSearch(const Automaton& automaton, LabellingContext& context)
      : store_(context.explorer.store().width()),
        automaton_(automaton),
        explorer_(context.explorer),
        budget_(context.budget),
        steps_(store_.width(), false, &budget_) {}

  Graph explore(std::size_t effort) {
    const std::size_t starts = std::min(explorer_.initial_count(), most_starts);
    std::vector<Product::Node> stack;
    stack.reserve(starts);
    for (StateId start = 0; start < starts; ++start) {
      stack.push_back({store_.add(explorer_.store()[start], no_state, budget_), 0});
    }
    std::unordered_set<std::uint64_t> visited;
    while (!stack.empty() && store_.size() < effort && visited.size() < effort) {
      budget_.check();
      const Product::Node node = stack.back();
      stack.pop_back();
      if (visited.insert(std::uint64_t{node.phase} << 32 | node.state).second) {
        push_successors(node, stack);
      }
    }
    return as_graph(starts);
  }

 private:
  struct Expanded {
    std::vector<StateId> successors;
    bool complete = false;
  };

  bool may_take(const Automaton::Edge& edge, StateId state) {
    return std::ranges::none_of(edge.guard, [&](Automaton::Literal literal) {
      const Formula& proposition = automaton_.propositions[literal.proposition];
      return proposition.is_propositional() &&
             evaluate(proposition, store_[state], explorer_.stepper()) ==
                 truth_of(!literal.positive);
    });
  }

  void push_successors(Product::Node node, std::vector<Product::Node>& stack) {
    // Edges with marks go on the stack last, so that they are tried first.
    for (const bool marked : {false, true}) {
      for (const Automaton::Edge& edge : automaton_.edges[node.phase]) {
        if ((edge.marks != 0) != marked || edge.target == automaton_.accept_all ||
            !may_take(edge, node.state)) {
          continue;
        }
        for (const StateId successor : expand(node.state).successors) {
          stack.push_back({successor, edge.target});
        }
      }
    }
  }

  const Expanded& expand(StateId state) {
    const auto [entry, fresh] = expanded_.try_emplace(state);
    if (fresh) {
      steps_.clear();
      explorer_.stepper().expand(store_[state], steps_);
      entry->second.complete = steps_.is_complete();
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        entry->second.successors.push_back(store_.add(steps_[i], state, budget_));
      }
    }
    return entry->second;
  }

  Graph as_graph(std::size_t starts) {
    StateSet open(store_.size());
    for (StateId state = 0; state < store_.size(); ++state) {
      const Expanded& found = expanded_[state];
      if (!found.complete) {
        open.insert(state);
      }
      edges_.add(found.successors, found.complete && found.successors.empty());
    }
    return {.states = store_,
            .edges = edges_,
            .open = std::move(open),
            .initial_count = starts,
            .stops_repeat = explorer_.space().traits().stops_repeat};
  }

  StateStore store_;
  const Automaton& automaton_;
  Explorer& explorer_;
  Budget& budget_;
  StepList steps_;
  EdgeLists edges_;
  std::unordered_map<StateId, Expanded> expanded_;
};

}  // namespace

std::optional<Evidence> find_cycle_depth_first(const Formula& formula, std::size_t effort,
                                               LabellingContext& context) {
  if (!is_temporal(formula.op()) || context.explorer.expanded() == 0) {
    return std::nullopt;
  }
  const PathAutomaton& automaton = context.automata.of(formula);
  // Safety is left to breadth-first search, whose evidence is shortest.
  if (!automaton.denied || !accepts_cycles(automaton)) {
    return std::nullopt;
  }
  DepthFirstSearch dive(automaton, context);
  const Graph graph = dive.explore(effort);
  Labeller labeller(graph, context);
  return explain(labeller, formula, false);
}

}  // namespace doxa::explicit_engine
