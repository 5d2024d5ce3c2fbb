#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/model/state_space.hpp"
#include "doxa/model/system/expression.hpp"

namespace doxa {

struct Variable {
  std::string name;  ///< Unique among those of its owner.
  std::optional<AgentId> owner;
  Range range;
  std::vector<std::string> value_names;  ///< From range.low up; empty for a number.
  /// An input is chosen anew in each step and is no part of the state: an action, a random value.
  bool is_input = false;
  bool is_hidden = false;  ///< Left out of descriptions, as a control point may be.

  std::string name_of(Value value) const {
    const auto index = static_cast<std::size_t>(value - range.low);
    return index < value_names.size() ? value_names[index] : std::to_string(value);
  }
};

struct Assignment {
  VariableId variable = 0;
  Expr value;
};

/// Guards and values read the old state and the inputs. A value outside its variable's range
/// disables the command.
struct Command {
  Expr guard = Expressions::yes;
  std::vector<Assignment> assignments;
  Location location;
};

/// Fires exactly one of its enabled commands. If it has none, the choice has no outcome.
struct Block {
  std::vector<Command> commands;
};

/// Reported in a state where `condition` holds for some values of the transition's inputs, whatever
/// the guard says. The guard must exclude the steps that a fault spoils.
struct GuardedHazard {
  Expr condition;
  Hazard hazard;
};

/// One kind of step. Each valuation of `inputs` that satisfies the guard is a choice. Its outcomes
/// come from firing all blocks at once, which write different variables; the rest keep their value.
struct Transition {
  std::string label;  ///< What happens, to follow the mover's name.
  std::vector<AgentId> movers;
  std::vector<VariableId> inputs;  ///< All the inputs that it reads.
  Expr guard = Expressions::yes;
  std::vector<Block> blocks;
  std::vector<GuardedHazard> hazards;
  Location location;
};

/// Its guards, the conditions of its hazards, and the values that it assigns.
inline std::vector<Expr> expressions_of(const Transition& transition) {
  std::vector<Expr> roots = {transition.guard};
  for (const GuardedHazard& hazard : transition.hazards) {
    roots.push_back(hazard.condition);
  }
  for (const Block& block : transition.blocks) {
    for (const Command& command : block.commands) {
      roots.push_back(command.guard);
      for (const Assignment& assignment : command.assignments) {
        roots.push_back(assignment.value);
      }
    }
  }
  return roots;
}

struct SystemAgent {
  std::string name;
  std::vector<VariableId> view;
};

struct SystemAtom {
  Expr value;
  Expr fault = Expressions::no;  ///< Where this holds, the atom is unknown.
};

/// The symbolic view of a model. Transitions interleave, and the blocks of one are synchronous, so
/// a synchronous system is one transition with a block for each agent. A game is such a system in
/// which an agent's move is the one input that it owns (it has none if it has no say), and each
/// conjunct of the guard reads the inputs of one agent at most.
struct System {
  Expressions expressions;
  std::vector<Variable> variables;
  std::vector<SystemAgent> agents;
  Expr initial = Expressions::yes;
  std::vector<Transition> transitions;
  std::vector<SystemAtom> atoms;  ///< By AtomId. Reading a formula may add more.
  StateSpace::Traits traits;

  VariableId add_variable(Variable variable) {
    variables.push_back(std::move(variable));
    return static_cast<VariableId>(variables.size() - 1);
  }
  Expr read(VariableId id) { return expressions.variable(id, variables[id].range); }
};

}  // namespace doxa
