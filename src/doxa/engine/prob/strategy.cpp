#include "doxa/engine/prob/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/evidence/strategy/decision_list.hpp"

namespace doxa::prob_engine {
namespace {

/// Finding rules takes time that grows faster than the number of decisions.
constexpr std::size_t most_decisions = 3000;

std::string fact_text(const Fact& fact) {
  std::string text = fact.owner.empty() ? "" : fact.owner + "'s ";
  text += fact.group.empty() ? fact.name : fmt::format("{} '{}'", fact.group, fact.name);
  return fact.value.empty() ? text : fmt::format("{} = {}", text, fact.value);
}

std::string story_text(const StepStory& story) {
  std::string text;
  for (const Deed& deed : story.deeds) {
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", deed.actor.empty() ? "it" : deed.actor,
                        deed.text);
    text += deed.location.source == nullptr ? "" : fmt::format(" [line {}]", deed.location.line());
  }
  return text;
}

class ControllerBuilder {
 public:
  ControllerBuilder(const Product& product, const Policy& policy, const Unfolding& unfolding,
                    explicit_engine::Explorer& explorer)
      : product_(product),
        policy_(policy),
        unfolding_(unfolding),
        explorer_(explorer),
        numbers_(product.mdp.size(), no_state),
        steps_(explorer.store().width()) {}

  Evidence build(Budget& budget) && {
    for (const StateId start : product_.starts) {
      number(start);
    }
    const std::size_t starts = visited_.size();
    while (evidence_.controller.size() < visited_.size()) {
      budget.check();
      const std::size_t index = evidence_.controller.size();
      evidence_.controller.push_back(node_for(visited_[index]));
      evidence_.controller.back().is_initial = index < starts;
    }
    if (decision_count_ > most_decisions) {
      evidence_.strategy = {fmt::format(
          "it decides in {} states, too many to put as rules; --save-strategy saves them all",
          decision_count_)};
    } else if (decision_count_ == 0) {
      evidence_.strategy = {"the agent never has a choice that could matter"};
    } else {
      evidence_.strategy = decision_list(decisions_, budget);
    }
    return std::move(evidence_);
  }

 private:
  /// No number is given where the strategy has nothing more to say.
  StateId number(StateId pair) {
    const StateId state = product_.pairs[pair].state;
    const bool is_over = pair < sink_count || unfolding_.stops[state] ||
                         unfolding_.mdp().choices(state).empty() || policy_[pair] == no_choice ||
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
    const Mdp& base = unfolding_.mdp();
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
    const std::vector<std::size_t> options = list_options(node.state);
    node.choice = options[choice - base.first_choice[state]];
    if (options.size() > 1 && ++decision_count_ <= most_decisions) {
      decisions_.push_back(decision_at(pair, node, options));
    }
    return node;
  }

  /// The positions of the model's choices that have an outcome.
  std::vector<std::size_t> list_options(const State& state) {
    steps_.clear();
    explorer_.stepper().expand(state.data(), steps_);
    std::vector<std::size_t> options;
    for (std::size_t index = 0; index < steps_.choices().size(); ++index) {
      if (steps_.choices()[index].outcome_count > 0) {
        options.push_back(index);
      }
    }
    return options;
  }

  Decision decision_at(StateId pair, const ControllerNode& node,
                       const std::vector<std::size_t>& options) {
    Stepper& stepper = explorer_.stepper();
    Decision decision;
    for (const Fact& fact : stepper.describe(node.state.data())) {
      decision.facts.push_back(fact_text(fact));
    }
    decision.memories.push_back(
        product_.layers.empty()
            ? fmt::format("the property is in its phase {}", product_.pairs[pair].stage)
            : fmt::format("steps taken = {}", steps_before(pair)));
    decision.memories.push_back(fmt::format("the state is '{}'", stepper.save(node.state.data())));
    for (const std::size_t option : options) {
      std::string text = story_text(stepper.describe_choice(node.state.data(), option));
      if (const auto alike = std::ranges::count(decision.options, text);
          alike > 0 || text.empty()) {
        text += fmt::format(" (option {})", option + 1);
      }
      decision.chosen = option == node.choice ? text : decision.chosen;
      decision.options.push_back(std::move(text));
    }
    return decision;
  }

  const Product& product_;
  const Policy& policy_;
  const Unfolding& unfolding_;
  explicit_engine::Explorer& explorer_;
  std::vector<StateId> numbers_;
  std::vector<StateId> visited_;
  StepList steps_;
  std::vector<Decision> decisions_;
  std::size_t decision_count_ = 0;
  Evidence evidence_;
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

Evidence strategy_evidence(const Product& product, const Policy& policy, const Unfolding& unfolding,
                           explicit_engine::Explorer& explorer, Budget& budget) {
  return ControllerBuilder(product, policy, unfolding, explorer).build(budget);
}

}  // namespace doxa::prob_engine
