#include "doxa/engine/prob/strategy.hpp"

#include <algorithm>

namespace doxa::prob_engine {
namespace {

class ControllerBuilder {
 public:
  ControllerBuilder(const Product& product, const Policy& policy, const ExploredMdp& explored,
                    explicit_engine::Explorer& explorer)
      : product_(product),
        policy_(policy),
        explored_(explored),
        explorer_(explorer),
        numbers_(product.mdp.size(), no_state),
        steps_(explorer.store().width()) {}

  Evidence build(Budget& budget) && {
    for (const StateId start : product_.starts) {
      number(start);
    }
    const std::size_t starts = visited_.size();
    std::vector<ControllerNode> nodes;
    while (nodes.size() < visited_.size()) {
      budget.check();
      nodes.push_back(node_for(visited_[nodes.size()]));
      nodes.back().is_initial = nodes.size() <= starts;
    }
    return {.controller = std::move(nodes)};
  }

 private:
  /// No number is given where the strategy has nothing more to say.
  StateId number(StateId pair) {
    const StateId state = product_.pairs[pair].state;
    const bool is_over = pair < sink_count || explored_.stops[state] ||
                         explored_.mdp().choices(state).empty() || policy_[pair] == no_choice ||
                         (product_.steps && steps_before(pair) == *product_.steps);
    if (!is_over && numbers_[pair] == no_state) {
      numbers_[pair] = static_cast<StateId>(visited_.size());
      visited_.push_back(pair);
    }
    return numbers_[pair];
  }

  std::size_t steps_before(StateId pair) const {
    return std::ranges::upper_bound(product_.layers, pair) - product_.layers.begin() - 1;
  }

  /// The product lists the same outcomes as the model, in order, though it may split a choice.
  ControllerNode node_for(StateId pair) {
    const Mdp& base = explored_.mdp();
    const StateId state = product_.pairs[pair].state;
    const std::span<const StateId> successors = product_.mdp.successors(pair);
    const std::ptrdiff_t chosen = product_.mdp.outcomes(policy_[pair]).data() - successors.data();
    const auto offset_of = [&](ChoiceId choice) {
      return base.outcomes(choice).data() - base.successors(state).data();
    };
    ChoiceId choice = base.first_choice[state];
    while (offset_of(choice) + std::ssize(base.outcomes(choice)) <= chosen) {
      ++choice;
    }

    ControllerNode node{explorer_.store().state(state)};
    for (const StateId next : successors.subspan(offset_of(choice), base.outcomes(choice).size())) {
      if (const StateId known = number(next); known != no_state) {
        node.next.push_back(known);
      }
    }
    node.choice = listed_position(node.state, choice - base.first_choice[state]);
    node.memory = product_.layers.empty() ? product_.pairs[pair].stage : steps_before(pair);
    return node;
  }

  /// The model also lists the choices that have no outcome.
  std::size_t listed_position(const State& state, std::size_t option) {
    steps_.clear();
    explorer_.stepper().expand(state.data(), steps_);
    const auto found = std::ranges::find_if(steps_.choices(), [&](const StepList::Choice& choice) {
      return choice.outcome_count > 0 && option-- == 0;
    });
    return found - steps_.choices().begin();
  }

  const Product& product_;
  const Policy& policy_;
  const ExploredMdp& explored_;
  explicit_engine::Explorer& explorer_;
  std::vector<StateId> numbers_;
  std::vector<StateId> visited_;
  StepList steps_;
};

}  // namespace

Mdp induced_chain(const Mdp& mdp, const Policy& policy) {
  Mdp chain(*mdp.distributions);
  for (StateId state = 0; state < mdp.size(); ++state) {
    if (state >= sink_count) {
      std::ranges::copy(mdp.outcomes(policy[state]), std::back_inserter(chain.targets));
      chain.end_choice(mdp.choice_list[policy[state]].distribution);
    }
    chain.end_state();
  }
  return chain;
}

Evidence strategy_evidence(const Product& product, const Policy& policy,
                           const ExploredMdp& explored, explicit_engine::Explorer& explorer,
                           Budget& budget) {
  return ControllerBuilder(product, policy, explored, explorer).build(budget);
}

}  // namespace doxa::prob_engine
