#pragma once

#include <vector>

#include "doxa/model/system/interpreter/choice_tree.hpp"
#include "doxa/model/system/interpreter/compiled_system.hpp"
#include "doxa/model/system/interpreter/search.hpp"

namespace doxa::interpreter {

/// The results that one block can have: each is the bits under its `writes`.
struct Patches {
  std::vector<Word> words;
  std::size_t count = 0;
  std::size_t chosen = 0;

  void clear() {
    words.clear();
    count = 0;
  }
};

/// Some of the transitions and hazards of a CompiledSystem, by index.
struct Selection {
  std::vector<std::uint32_t> transitions;
  std::vector<std::uint32_t> hazards;
};

/// Lists states and steps.
class Expander {
 public:
  Expander(const CompiledSystem& compiled, Machine& machine, Search& search);

  void initial_states(StepSink& sink);
  void expand(const Word* state, StepSink& sink);
  void expand(const Word* state, const Selection& selection, StepSink& sink);
  /// Whether that would list a step or a hazard for the state that the machine has loaded.
  bool is_enabled(const Selection& selection);

  /// Finds the outcomes of the choice in the machine's frame. False if it has none.
  bool find_outcomes(const CompiledTransition& transition);
  void write_first_outcome(const CompiledTransition& transition, Word* next);
  void write_random_outcome(const CompiledTransition& transition, Random& random, Word* next);
  /// The first command of the block that fires, for the frame, with the result that `target` has.
  /// If `target` is null, any result will do.
  std::optional<std::size_t> find_command(const CompiledBlock& block, const Word* target);

 private:
  void copy_state(const Word* from, Word* to) const {
    for (std::size_t i = 0; i < width_; ++i) {
      to[i] = from[i];
    }
  }
  void report_if_met(const CompiledHazard& hazard, StepSink& sink);
  void list_steps(const CompiledTransition& transition, StepSink& sink);
  bool has_step(const CompiledTransition& transition);
  void fire_each_command(const CompiledTransition& transition, StepSink& sink);
  void list_choices(const CompiledTransition& transition, StepSink& sink);
  void list_successors(const CompiledTransition& transition, StepSink& sink);
  template <typename Evaluate>
  void vary_inputs_read(const CompiledTransition& transition, Evaluate evaluate);
  bool fire(const CompiledBlock& block, const CompiledCommand& command);
  void add_patches(const CompiledBlock& block, Patches& patches);
  void write_chosen(const CompiledTransition& transition, Word* next) const;
  template <typename NextSlot>
  void write_outcomes(const CompiledTransition& transition, NextSlot next_slot);
  double count_outcomes(const CompiledTransition& transition) const;
  void list_outcomes_of_choice(const CompiledTransition& transition, StepSink& sink);

  const CompiledSystem& compiled_;
  Machine& machine_;
  Search& search_;
  std::size_t width_;
  State scratch_;
  std::vector<Patches> patches_;  ///< By block.
  std::vector<std::uint32_t> moves_;
  std::vector<std::uint32_t> varied_;  ///< Groups, in the order of their first reading.
  std::vector<char> is_varied_;
  ChoiceTree tree_;
};

}  // namespace doxa::interpreter
