#include "doxa/model/system/lanes/rules.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {
namespace {

constexpr double most_rules = 2048;
constexpr std::size_t most_nodes_copied = 200'000;

double count_rules(const System& system, const Transition& transition) {
  double count = 1;
  for (const VariableId input : transition.inputs) {
    count *= static_cast<double>(value_count(system.variables[input].range));
  }
  for (const Block& block : transition.blocks) {
    count *= static_cast<double>(std::max<std::size_t>(block.commands.size(), 1));
  }
  return count;
}

class Unroller {
 public:
  explicit Unroller(const System& source) : source_(source) {
    result_.system.variables = source.variables;
    for (const Variable& variable : source.variables) {
      inputs_.push_back(variable.range.low);
    }
  }

  /// False if it takes too much work.
  bool add(const Transition& transition) {
    const std::vector<Expr> cone = source_.expressions.cone(expressions_of(transition));
    do {
      nodes_copied_ += cone.size();
      if (nodes_copied_ > most_nodes_copied) {
        return false;
      }
      for (const Expr expr : cone) {
        copies_[expr.index] = copy(source_.expressions[expr]);
      }
      add_copied(transition);
    } while (next_inputs(transition));
    return true;
  }

  Rules finish() && { return std::move(result_); }

 private:
  Expressions& graph() { return result_.system.expressions; }

  /// After the last values, returns false and goes back to the first.
  bool next_inputs(const Transition& transition) {
    for (const VariableId input : transition.inputs) {
      const Range range = source_.variables[input].range;
      if (inputs_[input]++ < range.high) {
        return true;
      }
      inputs_[input] = range.low;
    }
    return false;
  }

  Expr copy(const ExprNode& node) {
    if (node.op == ExprOp::Constant) {
      return graph().constant(node.value);
    }
    if (node.op == ExprOp::Variable) {
      const auto id = static_cast<VariableId>(node.value);
      return source_.variables[id].is_input ? graph().constant(inputs_[id])
                                            : result_.system.read(id);
    }
    std::vector<Expr> operands = node.operands;
    for (Expr& operand : operands) {
      operand = copies_.at(operand.index);
    }
    return graph().make(node.op, std::move(operands));
  }

  void add_copied(const Transition& transition) {
    for (const GuardedHazard& hazard : transition.hazards) {
      if (const Expr condition = copies_.at(hazard.condition.index); condition != Expressions::no) {
        result_.watches.push_back({condition, &hazard.hazard});
      }
    }
    std::vector<Rules::Rule> rules = {{copies_.at(transition.guard.index), {}, Expressions::yes}};
    for (const Block& block : transition.blocks) {
      for (const Rules::Rule& partial : std::exchange(rules, {})) {
        for (const Command& command : block.commands) {
          rules.push_back(joined(partial, command));
        }
      }
    }
    std::erase_if(rules, [](const Rules::Rule& rule) { return rule.guard == Expressions::no; });
    append_all(result_.rules, rules);
  }

  Rules::Rule joined(Rules::Rule rule, const Command& command) {
    rule.guard = graph().all({rule.guard, copies_.at(command.guard.index)});
    std::vector<Expr> bounds = {rule.in_range};
    for (const Assignment& assignment : command.assignments) {
      const Expr value = copies_.at(assignment.value.index);
      const Range range = source_.variables[assignment.variable].range;
      bounds.push_back(graph().at_most(graph().constant(range.low), value));
      bounds.push_back(graph().at_most(value, graph().constant(range.high)));
      rule.assignments.push_back({assignment.variable, value});
    }
    rule.in_range = graph().all(std::move(bounds));
    return rule;
  }

  const System& source_;
  Rules result_;
  std::vector<Value> inputs_;                       ///< By VariableId.
  std::unordered_map<std::uint32_t, Expr> copies_;  ///< By node of the source.
  std::size_t nodes_copied_ = 0;
};

}  // namespace

std::optional<Rules> unroll(const System& system, std::span<const std::uint32_t> order) {
  double count = 0;
  for (const Transition& transition : system.transitions) {
    count += count_rules(system, transition);
  }
  if (count > most_rules) {
    return std::nullopt;
  }
  Unroller unroller(system);
  for (const std::uint32_t index : order) {
    if (!unroller.add(system.transitions[index])) {
      return std::nullopt;
    }
  }
  return std::move(unroller).finish();
}

}  // namespace doxa::interpreter
