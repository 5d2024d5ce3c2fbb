#pragma once

#include <ranges>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/engine/explicit/store/state_set.hpp"
#include "doxa/model/step_sink.hpp"

namespace doxa::prob_engine {

using explicit_engine::no_state;
using explicit_engine::StateId;
using explicit_engine::StateSet;

using ChoiceId = std::uint32_t;
inline constexpr ChoiceId no_choice = ~ChoiceId{0};

/// The cost of a choice and the odds of its outcomes. A model has few, so choices share them.
struct Distribution {
  Ratio cost;
  std::vector<std::uint64_t> weights;  ///< Empty for one outcome, or if the environment picks.
  double rounded_cost = 0;
  std::vector<double> probabilities;
};

/// The index of the distribution that is sure and free.
inline constexpr std::uint32_t sure_distribution = 0;

/// A Markov decision process, built state by state in the order of their numbers.
struct Mdp {
  struct Choice {
    std::uint32_t first_outcome = 0;
    std::uint32_t distribution = sure_distribution;
  };

  explicit Mdp(const std::vector<Distribution>& shared) : distributions(&shared) {}

  std::size_t size() const { return first_choice.size() - 1; }
  std::size_t choice_count() const { return choice_list.size() - 1; }
  auto choices(StateId state) const {
    return std::views::iota(first_choice[state], first_choice[state + 1]);
  }
  const Distribution& distribution(ChoiceId choice) const {
    return (*distributions)[choice_list[choice].distribution];
  }
  std::span<const StateId> outcomes(ChoiceId choice) const { return between(choice, choice + 1); }
  /// The outcomes of all of the state's choices.
  std::span<const StateId> successors(StateId state) const {
    return between(first_choice[state], first_choice[state + 1]);
  }

  /// Makes a choice of the targets that were added since the last one.
  void end_choice(std::uint32_t distribution) {
    if (targets.size() >= no_choice) {
      throw Stopped(StopReason::Memory);
    }
    choice_list.back().distribution = distribution;
    choice_list.push_back({static_cast<std::uint32_t>(targets.size())});
  }
  void add_sure_choice(StateId target) {
    targets.push_back(target);
    end_choice(sure_distribution);
  }
  void end_state() { first_choice.push_back(static_cast<ChoiceId>(choice_count())); }
  void reserve_like(const Mdp& other) {
    constexpr std::size_t spare = 1024;
    first_choice.reserve(other.first_choice.size() + spare);
    choice_list.reserve(other.choice_list.size() + spare);
    targets.reserve(other.targets.size() + spare);
  }

  const std::vector<Distribution>* distributions;
  std::vector<ChoiceId> first_choice{0};
  std::vector<Choice> choice_list{Choice{}};  ///< And one that marks the end.
  std::vector<StateId> targets;

 private:
  std::span<const StateId> between(ChoiceId first, ChoiceId last) const {
    return {targets.data() + choice_list[first].first_outcome,
            targets.data() + choice_list[last].first_outcome};
  }
};

/// A process that is to be solved starts with three states that have no choice.
inline constexpr StateId accept_sink = 0;
inline constexpr StateId reject_sink = 1;
inline constexpr StateId open_sink = 2;  ///< Stands for all that was not explored.
inline constexpr StateId sink_count = 3;

/// What is to be optimised: the probability of reaching a goal, or the expected cost of doing so,
/// which is infinite unless the goal is reached with probability 1.
struct Objective {
  bool maximise = false;
  bool is_cost = false;
  bool open_is_goal = false;

  bool is_goal(StateId sink) const {
    return sink == accept_sink || (sink == open_sink && open_is_goal);
  }
};

/// A choice for each state; no_choice where none is needed.
using Policy = std::vector<ChoiceId>;

/// Checks the budget now and then in a long loop.
inline void check_budget(std::size_t count, Budget& budget) {
  if (count % 4096 == 0) {
    budget.check();
  }
}

}  // namespace doxa::prob_engine
