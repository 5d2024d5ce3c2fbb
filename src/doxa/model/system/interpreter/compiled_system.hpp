#pragma once

#include <vector>

#include "doxa/model/system/interpreter/dispatch.hpp"
#include "doxa/model/system/interpreter/plan.hpp"

namespace doxa::interpreter {

struct CompiledCommand {
  Routine guard;
  Routine update;
  bool may_overflow = false;
};

struct CompiledBlock {
  std::vector<CompiledCommand> commands;
  Dispatch dispatch;
  std::vector<WordMask> writes;
};

struct CompiledTransition {
  Plan choices;
  bool is_plain = false;  ///< It has no inputs, and one block of few commands.
  /// Without inputs, blocks that all have one command are merged into one.
  std::vector<CompiledBlock> blocks;
  /// The blocks that share no group of inputs with another, and the rest.
  std::vector<std::size_t> lone_blocks;
  std::vector<std::size_t> tied_blocks;
  /// The group of each input, by its word less `first_input_word`.
  std::vector<std::uint32_t> input_groups;
  std::uint32_t first_input_word = 0;
  std::size_t input_count = 0;
  std::vector<WordMask> writes;
};

struct CompiledHazard {
  Plan condition;
  const Hazard* hazard = nullptr;
};

struct CompiledAtom {
  Routine value;
  std::optional<Routine> fault;
};

/// Everything about a System that steppers share.
struct CompiledSystem {
  CompiledSystem(const System& source, const FrameLayout& frame_layout);

  const System& system;
  const FrameLayout& layout;
  Program program;
  Plan initial;
  Routine is_initial;
  std::vector<CompiledTransition> transitions;
  Dispatch transition_dispatch;
  std::vector<CompiledHazard> hazards;
  Dispatch hazard_dispatch;
  std::vector<CompiledAtom> atoms;
  std::vector<std::vector<WordMask>> views;         ///< By agent.
  std::vector<std::vector<std::uint32_t>> writers;  ///< The transitions that write each word.
  std::vector<Slot> moves;                          ///< In a game, each agent's input.
  std::size_t most_blocks = 0;
  std::size_t most_groups = 0;
};

}  // namespace doxa::interpreter
