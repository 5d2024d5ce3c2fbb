#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "doxa/model/state_space.hpp"

namespace doxa::testing {

/// A small state space, written out in plain vectors for the naive checkers.
struct ListedSpace {
  struct Choice {
    std::vector<std::uint32_t> moves;
    std::vector<std::size_t> outcomes;
    std::vector<std::uint64_t> weights;
    Ratio cost;
  };
  using Choices = std::vector<Choice>;

  StateSpace::Traits traits;
  std::size_t initial_count = 0;  ///< The initial states come first.
  Choices starts;
  std::vector<Choices> choices;  ///< By state.
  /// A fault or a cutoff may hide further steps of these states.
  std::vector<std::size_t> open_states;
  bool hides_initial_states = false;
  std::map<State, std::size_t> numbers;
  std::function<Truth(std::size_t, AtomId)> truth;
  std::function<std::vector<Word>(std::size_t, AgentId)> view;

  std::size_t size() const { return choices.size(); }

  static std::set<std::size_t> targets_of(const Choices& choices) {
    std::set<std::size_t> targets;
    for (const Choice& choice : choices) {
      targets.insert(choice.outcomes.begin(), choice.outcomes.end());
    }
    return targets;
  }

  /// Nothing if there are more than `most_states`. The result must not outlive `space`.
  static std::optional<ListedSpace> of(
      const StateSpace& space, std::size_t most_states = std::numeric_limits<std::size_t>::max()) {
    const std::shared_ptr<Stepper> stepper = space.stepper();
    const auto states = std::make_shared<std::vector<State>>();
    ListedSpace listed{space.traits()};
    StepList steps(space.width());
    stepper->initial_states(steps);
    listed.starts = listed.read(steps, space.width(), *states);
    listed.initial_count = states->size();
    listed.hides_initial_states = !steps.is_complete();
    while (listed.size() < states->size()) {
      if (states->size() > most_states) {
        return std::nullopt;
      }
      steps.clear();
      stepper->expand((*states)[listed.size()].data(), steps);
      if (!steps.is_complete()) {
        listed.open_states.push_back(listed.size());
      }
      listed.choices.push_back(listed.read(steps, space.width(), *states));
    }
    listed.truth = [=](std::size_t state, AtomId atom) {
      return stepper->evaluate((*states)[state].data(), atom);
    };
    listed.view = [=](std::size_t state, AgentId agent) {
      std::vector<Word> seen;
      stepper->view((*states)[state].data(), agent, seen);
      return seen;
    };
    return listed;
  }

 private:
  Choices read(const StepList& steps, std::size_t width, std::vector<State>& states) {
    Choices all;
    for (const StepList::Choice& given : steps.choices()) {
      const std::span<const std::uint32_t> moves = steps.moves(given);
      Choice& choice = all.emplace_back(Choice{{moves.begin(), moves.end()}, {}, {}, given.cost});
      for (std::size_t i = 0; i < given.outcome_count; ++i) {
        const Word* words = steps[given.first_outcome + i];
        const auto [entry, is_new] = numbers.try_emplace({words, words + width}, states.size());
        if (is_new) {
          states.push_back(entry->first);
        }
        choice.outcomes.push_back(entry->second);
        choice.weights.push_back(steps.weight(given.first_outcome + i));
      }
    }
    return all;
  }
};

}  // namespace doxa::testing
