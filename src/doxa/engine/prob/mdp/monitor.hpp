#pragma once

#include <map>
#include <optional>

#include "doxa/engine/explicit/labelling/labeller.hpp"
#include "doxa/engine/prob/mdp/mdp.hpp"
#include "doxa/logic/automaton.hpp"

namespace doxa::prob_engine {

/// A path formula as the reaching of something, or as the avoiding of it.
struct Aim {
  Formula reached;  ///< Every run that satisfies this shows so after finitely many steps.
  bool is_avoided = false;
};

/// Nothing if a run may need to go on for ever both to satisfy the formula and to break it.
std::optional<Aim> aim_of(const Formula& path_formula);

/// Reads a run state by state, and notices when it has satisfied a formula whatever follows.
class Monitor {
 public:
  using Stage = std::uint32_t;
  // The first stages are numbered as the sinks are: the formula is met, cannot be met any more, or
  // a state was read that cannot be evaluated.
  static constexpr Stage start = sink_count;

  Monitor(const Formula& reached, explicit_engine::Labeller& labeller, Budget& budget);

  Stage after(Stage stage, StateId state) {
    const Stage known = steps_[stage * valuations_.size() + letters_[state]];
    return known == unknown_stage ? add_transition(stage, letters_[state]) : known;
  }

  /// The sink in which a run ends that, from `stage` on, repeats `state` for ever.
  Stage settle(Stage stage, StateId state);
  /// The number of stages that are no sinks, or some number above `most`.
  std::size_t count_stages(std::size_t most);

 private:
  static constexpr Stage unknown_stage = ~Stage{0};

  void assign_letters(explicit_engine::Labeller& labeller);
  Stage add_transition(Stage stage, std::uint32_t letter);
  Stage add_stage(std::vector<std::uint32_t> members);

  Automaton automaton_;                         ///< Of the formula's negation.
  std::vector<std::vector<Truth>> valuations_;  ///< Of its propositions, by letter.
  std::vector<std::uint32_t> letters_;          ///< By state.
  std::vector<std::vector<std::uint32_t>> members_;
  std::map<std::vector<std::uint32_t>, Stage> stages_;
  std::vector<Stage> steps_;  ///< By stage and letter.
};

}  // namespace doxa::prob_engine
