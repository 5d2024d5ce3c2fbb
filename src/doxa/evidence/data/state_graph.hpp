#pragma once

#include <set>
#include <span>
#include <vector>

#include "doxa/logic/formula.hpp"
#include "doxa/model/step_sink.hpp"
#include "doxa/model/story.hpp"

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
    std::size_t listed_at = 0;  ///< Its position among the model's.
    std::size_t first_outcome = 0;
    std::size_t outcome_count = 0;
  };

  virtual ~StateGraph() = default;

  Word size() const { return static_cast<Word>(first_choice.size() - 1); }
  /// The initial states are the first ones.
  Word initial_count() const { return initial_states; }
  /// The ways to start, if weights pick among the initial states; otherwise none.
  std::span<const Choice> opening() const { return {all_choices.data(), first_choice.front()}; }
  std::span<const Choice> choices(Word id) const {
    return {all_choices.data() + first_choice[id], first_choice[id + 1] - first_choice[id]};
  }
  /// In rising order of their targets, which are all different.
  std::span<const Outcome> outcomes(const Choice& choice) const {
    return {all_outcomes.data() + choice.first_outcome, choice.outcome_count};
  }
  /// Both count the opening too.
  std::size_t choice_count() const { return all_choices.size(); }
  std::size_t outcome_count() const { return all_outcomes.size(); }
  /// The pairs of a state and a successor.
  std::set<std::pair<Word, Word>> arrows() const {
    std::set<std::pair<Word, Word>> pairs;
    for (Word id = 0; id < size(); ++id) {
      for (const Choice& choice : choices(id)) {
        for (const Outcome& outcome : outcomes(choice)) {
          pairs.emplace(id, outcome.target);
        }
      }
    }
    return pairs;
  }

  // Labels would take far more room than the graph, so each is made when it is wanted.
  virtual std::vector<Fact> facts(Word id) const = 0;
  virtual std::vector<Deed> deeds(Word id, const Choice& choice) const = 0;
  virtual bool holds(Word id, AtomId atom) const = 0;

  std::vector<Hazard> hazards;  ///< Each message once.

 protected:
  Word initial_states = 0;
  std::vector<std::size_t> first_choice{0};
  std::vector<Choice> all_choices;
  std::vector<Outcome> all_outcomes;
};

}  // namespace doxa
