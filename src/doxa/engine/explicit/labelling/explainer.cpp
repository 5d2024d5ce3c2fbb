#include "doxa/engine/explicit/labelling/explainer.hpp"

#include <algorithm>
#include <iterator>

#include "doxa/engine/explicit/labelling/accepted_run.hpp"

namespace doxa::explicit_engine {
namespace {

class GraphExplainer final : Explainer<StateId> {
 public:
  explicit GraphExplainer(Labeller& labeller)
      : Explainer(labeller.context().automata, labeller.is_fair(), labeller.graph().stops_repeat),
        labeller_(labeller),
        graph_(labeller.graph()) {}

  std::optional<Evidence> run(const Claim& claim) {
    const std::vector<StateId> starts = labeller_.initial_states_where(claim.formula, claim.value);
    if (starts.empty() || (!begin(claim, {best_start(claim, starts)}) && claim.value)) {
      return std::nullopt;
    }
    add_support(affordable_searches(graph_.size()));
    return finish();
  }

 private:
  bool is_sure(const Claim& claim, StateId state) {
    return labeller_.truth(claim.formula, state) == truth_of(claim.value);
  }

  AcceptedRun run_from(const Formula& formula, std::span<const StateId> starts) {
    LabellingContext& context = labeller_.context();
    const Product product = labeller_.product(context.automata.of(formula), Bound::Sure);
    return find_accepted_run(product, starts, context.budget);
  }

  /// The start with the shortest run to show.
  StateId best_start(const Claim& claim, std::vector<StateId> starts) {
    if (starts.size() == 1) {
      return starts.front();
    }
    if (needs_run(claim)) {
      return run_from(claim.formula, starts).states.front();
    }
    for (const Claim& premise : premises_of(claim).claims) {
      if (!premise.formula.is_propositional() && is_sure(premise, starts.front())) {
        std::erase_if(starts, [&](StateId start) { return !is_sure(premise, start); });
        return best_start(premise, std::move(starts));
      }
    }
    return starts.front();
  }

  bool narrow(const Claim& claim, const Place& place) override {
    return is_sure(claim, node_at(place));
  }

  AcceptedRun find_run(const Formula& temporal, const Place& place) override {
    return run_from(temporal, {&node_at(place), 1});
  }

  std::vector<Hop> find_hops(const Formula& formula, const Place& place) override {
    const StateSet& existing = labeller_.existing().sure;
    const StateSet against = existing & ~labeller_.label(formula.operands().back()).possible;
    if (formula.op() == Op::Obliged) {
      return {
          {graph_.states.ancestry((against & labeller_.label(formula.operand(0)).sure).first())}};
    }
    std::vector<Hop> hops;
    if (const StateId state = node_at(place); !against[state]) {
      for (const Knowledge::Hop& hop :
           labeller_.knowledge().chain(formula, state, against, existing)) {
        hops.push_back({graph_.states.ancestry(hop.state), hop.agents});
      }
    }
    return hops;
  }

  /// A strategy for the beginning must serve every initial state, not only the one that is shown.
  void show_other(const Claim& claim, const Place& place) override {
    std::vector<StateId> starts = {node_at(place)};
    if (place.branch == 0 && place.position == 0) {
      std::ranges::remove_copy(labeller_.initial_states_where(claim.formula, true),
                               std::back_inserter(starts), node_at(place));
    }
    set_strategy(winning_strategy(labeller_, claim.formula, starts), claim);
  }

  std::vector<State> states_of(const std::vector<StateId>& nodes) override {
    return graph_.states.path(nodes).states;
  }

  Labeller& labeller_;
  const Graph& graph_;
};

}  // namespace

std::optional<Evidence> explain(Labeller& labeller, const Formula& formula, bool value) {
  return GraphExplainer(labeller).run({formula, value});
}

}  // namespace doxa::explicit_engine
