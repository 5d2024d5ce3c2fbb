#pragma once

#include <memory>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/base/interner.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa {

/// A whole state space with its choices, for export. States are numbered breadth first, in the
/// order in which the model lists them, so the numbers are the same on every run.
class StateGraph {
 public:
  struct Outcome {
    Word target = 0;
    double probability = 1;
  };

  /// An outcome that is up to the environment is a choice of its own here.
  struct Choice {
    std::size_t listed_at = 0;  ///< For Stepper::describe_choice().
    std::size_t first_outcome = 0;
    std::size_t outcome_count = 0;
  };

  /// Throws Stopped if a limit comes first.
  StateGraph(const StateSpace& space, Budget& budget);

  Word size() const { return static_cast<Word>(first_choice_.size() - 1); }
  /// The initial states are the first ones.
  Word initial_count() const { return initial_count_; }
  /// The ways to start, if weights pick among the initial states; otherwise none.
  std::span<const Choice> opening() const { return {choices_.data(), first_choice_.front()}; }
  const Word* state(Word id) const { return states_[id].data(); }
  std::span<const Choice> choices(Word id) const;
  /// In rising order of their targets, which are all different.
  std::span<const Outcome> outcomes(const Choice& choice) const;
  /// Both count the opening too.
  std::size_t choice_count() const { return choices_.size(); }
  std::size_t outcome_count() const { return outcomes_.size(); }

  /// Each message once.
  const std::vector<Hazard>& hazards() const { return hazards_; }
  Stepper& stepper() const { return *stepper_; }

 private:
  Word number_of(const Word* state);
  void add_choice(const StepList& steps, std::size_t index);
  void note_hazards(const StepList& steps);

  std::size_t width_;
  Budget& budget_;
  std::unique_ptr<Stepper> stepper_;
  Interner states_;
  Word initial_count_ = 0;
  std::vector<std::size_t> first_choice_{0};
  std::vector<Choice> choices_;
  std::vector<Outcome> outcomes_;
  std::vector<Hazard> hazards_;
};

/// What a graph's states are labelled with: each atom once, in the order of first mention.
std::vector<Formula> atoms_of(std::span<const Formula> formulas);

}  // namespace doxa
