#pragma once

#include <functional>
#include <optional>

#include "doxa/engine/prob/solving/structure.hpp"

namespace doxa::prob_engine {

/// A process made ready for solving: its Bellman equations have exactly one solution.
///
/// What spoils that are end components, in which a run can stay for free. Each is merged into one
/// state, which has the choices that leave it and one more, to the reject sink, for staying.
/// Then the values that the graph alone decides are *pinned*.
class Equations {
 public:
  /// Whether a policy may stay for ever among these states. Empty if it always may.
  using MayStay = std::function<bool(std::span<const StateId>)>;

  /// `components` are those of `process`. Both must outlive this.
  Equations(const Mdp& process, const Components& components, const Objective& aim,
            const MayStay& may_stay, Budget& budget);

  const Mdp& mdp() const { return merged_ ? *merged_ : process_; }
  const Components& components() const { return merged_ ? *merged_components_ : components_; }
  const Objective& objective() const { return objective_; }
  StateId merged_state(StateId state) const { return merged_ ? classes_[state] : state; }

  /// Pinned to the value of the goal: probability 1, or cost 0.
  bool is_won(StateId state) const { return won_[state]; }
  /// Won, or lost: pinned to probability 0, or an infinite cost.
  bool is_pinned(StateId state) const { return won_[state] || lost_[state]; }
  /// For a state that is not pinned, a choice of a policy under which every value is finite.
  ChoiceId safe_choice(StateId state) const {
    return safe_.empty() ? mdp().first_choice[state] : safe_[state];
  }

  /// The policy of the original process that does what `merged` does in mdp().
  Policy lift(Policy merged) const;

 private:
  void merge(const MayStay& may_stay);
  void pin_probabilities(const Attractor& attractor);
  void pin_costs(const Attractor& attractor);

  const Mdp& process_;
  const Components& components_;
  Objective objective_;
  Budget& budget_;
  std::optional<EndComponents> ends_;
  std::optional<Mdp> merged_;
  std::optional<Components> merged_components_;
  std::vector<StateId> classes_;
  std::vector<ChoiceId> origins_;  ///< By merged choice; no_choice for staying.
  StateSet won_;
  StateSet lost_;
  Policy safe_;
};

}  // namespace doxa::prob_engine
