#include "doxa/model/system/interpreter/compiled_system.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::interpreter {
namespace {

/// Below this, testing each command costs less than an index, and leaves more inputs unread.
constexpr std::size_t commands_worth_an_index = 8;

void append_written(const Block& block, std::vector<VariableId>& written) {
  for (const Command& command : block.commands) {
    for (const Assignment& assignment : command.assignments) {
      written.push_back(assignment.variable);
    }
  }
}

CompiledCommand compile_command(Compiler& compiler, std::vector<Expr> guard,
                                std::vector<Assignment> assignments) {
  const bool may_overflow = std::ranges::any_of(
      assignments, [&](const Assignment& assignment) { return compiler.may_overflow(assignment); });
  return {compiler.test(std::move(guard)), compiler.update(std::move(assignments)), may_overflow};
}

CompiledBlock compile_block(Compiler& compiler, const Block& block) {
  CompiledBlock compiled;
  std::vector<std::vector<Expr>> keys(block.commands.size());
  for (std::size_t i = 0; i < block.commands.size(); ++i) {
    const Command& command = block.commands[i];
    std::vector<Expr> guard = compiler.system().expressions.conjuncts(command.guard);
    if (block.commands.size() > commands_worth_an_index) {
      keys[i] = guard;
    }
    compiled.commands.push_back(compile_command(compiler, std::move(guard), command.assignments));
  }
  compiled.dispatch = Dispatch(compiler.system(), compiler.layout(), keys, true);
  std::vector<VariableId> written;
  append_written(block, written);
  compiled.writes = compiler.layout().masks(written);
  return compiled;
}

void merge_blocks(Compiler& compiler, const Transition& transition, CompiledTransition& compiled) {
  std::vector<Expr> guards;
  std::vector<Assignment> assignments;
  for (const Block& block : transition.blocks) {
    const Command& command = block.commands[0];
    guards.push_back(command.guard);
    append_all(assignments, command.assignments);
  }
  compiled.blocks.push_back({{compile_command(compiler, std::move(guards), std::move(assignments))},
                             Dispatch(compiler.system(), compiler.layout(), {{}}, false),
                             compiled.writes});
}

void index_inputs(CompiledTransition& compiled) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> groups_by_word;
  for (std::uint32_t group = 0; group < compiled.choices.groups.size(); ++group) {
    for (const Level& level : compiled.choices.groups[group].levels) {
      groups_by_word.emplace_back(level.slot.word, group);
    }
  }
  std::ranges::sort(groups_by_word);
  compiled.input_count = groups_by_word.size();
  for (const auto& [word, group] : groups_by_word) {
    compiled.first_input_word = groups_by_word[0].first;
    compiled.input_groups.resize(word - compiled.first_input_word);
    compiled.input_groups.push_back(group);
  }
}

std::vector<std::uint32_t> groups_read(const Compiler& compiler, const Block& block,
                                       const CompiledTransition& compiled) {
  std::vector<Expr> roots;
  for (const Command& command : block.commands) {
    roots.push_back(command.guard);
    for (const Assignment& assignment : command.assignments) {
      roots.push_back(assignment.value);
    }
  }
  std::vector<std::uint32_t> groups;
  for (const VariableId id : compiler.system().expressions.support(roots)) {
    if (const Slot& slot = compiler.layout()[id]; slot.is_input) {
      groups.push_back(compiled.input_groups.at(slot.word - compiled.first_input_word));
    }
  }
  sort_unique(groups);
  std::erase_if(groups, [&](auto group) { return compiled.choices.groups[group].size == 1; });
  return groups;
}

void find_lone_blocks(const Compiler& compiler, const Transition& transition,
                      CompiledTransition& compiled) {
  std::vector<std::vector<std::uint32_t>> read(compiled.blocks.size());
  std::vector<std::size_t> readers(compiled.choices.groups.size());
  for (std::size_t block = 0; block < read.size() && !readers.empty() && read.size() > 1; ++block) {
    read[block] = groups_read(compiler, transition.blocks[block], compiled);
    for (const std::uint32_t group : read[block]) {
      ++readers[group];
    }
  }
  for (std::size_t block = 0; block < read.size(); ++block) {
    const bool is_lone =
        std::ranges::all_of(read[block], [&](auto group) { return readers[group] == 1; });
    (is_lone ? compiled.lone_blocks : compiled.tied_blocks).push_back(block);
  }
}

CompiledTransition compile_transition(Compiler& compiler, const Transition& transition,
                                      const std::vector<Expr>& guard) {
  CompiledTransition compiled;
  compiled.choices = make_plan(compiler, guard, transition.inputs, true);
  index_inputs(compiled);
  std::vector<VariableId> written;
  bool can_merge = transition.inputs.empty();
  for (const Block& block : transition.blocks) {
    append_written(block, written);
    can_merge = can_merge && block.commands.size() == 1;
  }
  compiled.writes = compiler.layout().masks(written);
  if (can_merge) {
    merge_blocks(compiler, transition, compiled);
  } else {
    for (const Block& block : transition.blocks) {
      compiled.blocks.push_back(compile_block(compiler, block));
    }
  }
  compiled.is_plain = transition.inputs.empty() && compiled.blocks.size() == 1 &&
                      compiled.blocks[0].commands.size() <= commands_worth_an_index;
  find_lone_blocks(compiler, transition, compiled);
  return compiled;
}

void compile_transitions(Compiler& compiler, CompiledSystem& compiled) {
  const System& system = compiled.system;
  std::vector<std::vector<Expr>> guards;
  std::vector<std::vector<Expr>> conditions;
  compiled.writers.resize(compiled.layout.state().width());
  for (const Transition& transition : system.transitions) {
    guards.push_back(system.expressions.conjuncts(transition.guard));
    const CompiledTransition& added =
        compiled.transitions.emplace_back(compile_transition(compiler, transition, guards.back()));
    compiled.most_blocks = std::max(compiled.most_blocks, added.blocks.size());
    compiled.most_groups = std::max(compiled.most_groups, added.choices.groups.size());
    for (const WordMask& written : added.writes) {
      compiled.writers[written.word].push_back(static_cast<std::uint32_t>(guards.size() - 1));
    }
    for (const GuardedHazard& hazard : transition.hazards) {
      conditions.push_back(system.expressions.conjuncts(hazard.condition));
      compiled.hazards.push_back(
          {make_plan(compiler, conditions.back(), transition.inputs, false), &hazard.hazard});
    }
  }
  compiled.transition_dispatch = Dispatch(system, compiled.layout, guards, false);
  compiled.hazard_dispatch = Dispatch(system, compiled.layout, conditions, false);
}

}  // namespace

CompiledSystem::CompiledSystem(const System& source, const FrameLayout& frame_layout)
    : system(source), layout(frame_layout) {
  Compiler compiler(system, layout);
  std::vector<VariableId> state_variables;
  moves.resize(system.traits.is_game ? system.agents.size() : 0);
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const Variable& variable = system.variables[id];
    if (!variable.is_input) {
      state_variables.push_back(id);
    } else if (system.traits.is_game && variable.owner) {
      moves[*variable.owner] = layout[id];
    }
  }
  initial =
      make_plan(compiler, system.expressions.conjuncts(system.initial), state_variables, true);
  is_initial = compiler.test({system.initial});
  compile_transitions(compiler, *this);
  for (const SystemAtom& atom : system.atoms) {
    atoms.push_back({compiler.test({atom.value}), {}});
    if (atom.fault != Expressions::no) {
      atoms.back().fault = compiler.test({atom.fault});
    }
  }
  for (const SystemAgent& agent : system.agents) {
    views.push_back(layout.masks(agent.view));
  }
  program = std::move(compiler).finish();
}

}  // namespace doxa::interpreter
