#pragma once

#include "doxa/engine/prob/mdp/mdp.hpp"

/// What follows from the graph of a process, whatever its probabilities are.
namespace doxa::prob_engine {

/// The strongly connected components. Each comes after all that it can reach.
struct Components {
  Components(const Mdp& mdp, Budget& budget);

  std::size_t size() const { return ends.size() - 1; }
  std::span<const StateId> operator[](std::size_t index) const {
    return {order.data() + ends[index], order.data() + ends[index + 1]};
  }

  std::vector<StateId> order;
  std::vector<StateId> ends{0};
  std::vector<bool> is_cyclic;
  std::size_t cyclic_count = 0;
};

/// Grows sets of states backwards.
class Attractor {
 public:
  enum class Needs { Some, All };

  Attractor(const Mdp& mdp, Budget& budget);

  /// The least superset of `seeds` that has each state in which some (or all) of the `allowed`
  /// choices have some (or all) outcomes in the set. `witness` gets the choice that let a state in.
  StateSet grow(StateSet seeds, Needs choices, Needs outcomes, const StateSet* allowed = nullptr,
                Policy* witness = nullptr) const;
  /// The choices whose state and outcomes are all in `states`.
  StateSet choices_within(const StateSet& states) const;
  StateId state_of(ChoiceId choice) const { return owners_[choice]; }

 private:
  const Mdp& mdp_;
  Budget& budget_;
  std::vector<StateId> owners_;
  std::vector<std::uint32_t> first_entering_;
  std::vector<ChoiceId> entering_;
};

/// The maximal end components: the sets of states in which some policy can stay, and move about,
/// for ever.
struct EndComponents {
  /// Only the `allowed` choices may be used.
  EndComponents(const Mdp& mdp, StateSet allowed, Budget& budget);

  std::vector<std::vector<StateId>> members;
  StateSet inner_choices;  ///< The allowed choices that stay within their component.
};

}  // namespace doxa::prob_engine
