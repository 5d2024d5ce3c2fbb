// On a cycle every variable comes back to its value. So a transition is on none if it moves some
// variable to a value from which the transitions that may be on a cycle cannot move it back. Ruling
// one out can rule out others, so the test is repeated. It knows two kinds of variable: a control
// point, which is set to constants, and a counter.

#include "doxa/engine/bdd/machine/recurrence.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

#include "doxa/base/vectors.hpp"
#include "doxa/logic/ltl/draft.hpp"

namespace doxa::bdd_engine {
namespace {

/// The values that a variable may have; nothing for any.
using Sources = std::optional<std::vector<Value>>;

/// Guards are read only this deep, which keeps the work small and loses only precision.
constexpr int deepest_guard = 4;

bool reads_only(const Expressions& expressions, Expr expr, VariableId variable) {
  return expressions[expr].op == ExprOp::Variable && expressions[expr].value == variable;
}

/// The constant, if one of the two operands is a constant and the other is the variable.
std::optional<Value> constant_beside(const Expressions& expressions, const ExprNode& node,
                                     VariableId variable) {
  for (std::size_t side = 0; side < 2; ++side) {
    const ExprNode& other = expressions[node.operands[1 - side]];
    if (reads_only(expressions, node.operands[side], variable) && other.op == ExprOp::Constant) {
      return other.value;
    }
  }
  return std::nullopt;
}

Sources sources_of(const Expressions& expressions, Expr guard, VariableId variable, int depth) {
  const ExprNode& node = expressions[guard];
  if (node.op == ExprOp::Not && reads_only(expressions, node.operands[0], variable)) {
    return std::vector<Value>{0};
  }
  if (reads_only(expressions, guard, variable) && node.range == Range{0, 1}) {
    return std::vector<Value>{1};
  }
  if (node.op == ExprOp::Equal) {
    const std::optional<Value> value = constant_beside(expressions, node, variable);
    return value ? Sources(std::vector{*value}) : std::nullopt;
  }
  if ((node.op != ExprOp::And && node.op != ExprOp::Or) || depth == deepest_guard) {
    return std::nullopt;
  }
  std::vector<Value> all;
  for (const Expr operand : node.operands) {
    Sources part = sources_of(expressions, operand, variable, depth + 1);
    if (part.has_value() == (node.op == ExprOp::And)) {
      return part;  // One conjunct limits the whole, and one open disjunct opens it.
    }
    if (part) {
      append_all(all, *part);
    }
  }
  return node.op == ExprOp::Or ? Sources(std::move(all)) : std::nullopt;
}

/// What one transition does to one variable.
struct Change {
  enum class Kind { Sets, Raises, Lowers, Other };

  std::size_t transition = 0;
  Kind kind = Kind::Other;
  Value target = 0;
  Sources sources;
};

Change change_by(const System& system, std::size_t transition, const Assignment& assignment) {
  const Expressions& expressions = system.expressions;
  const ExprNode& value = expressions[assignment.value];
  if (value.op == ExprOp::Constant) {
    return {transition, Change::Kind::Sets, value.value,
            sources_of(expressions, system.transitions[transition].guard, assignment.variable, 0)};
  }
  const Value step = value.op == ExprOp::Add
                         ? constant_beside(expressions, value, assignment.variable).value_or(0)
                         : 0;
  if (step == 0) {
    return {transition};
  }
  return {transition, step > 0 ? Change::Kind::Raises : Change::Kind::Lowers};
}

/// Of changes that all set the variable, the transitions that leave a strongly connected component
/// of its values.
std::vector<std::size_t> irreversible_among(const std::vector<Change>& changes) {
  // The search starts at the root. Every value leads to the hub, and that to the targets that can
  // be set from anywhere.
  constexpr std::uint32_t root = 0;
  constexpr std::uint32_t hub = 1;
  ltl::Draft graph(2);
  std::map<Value, std::uint32_t> nodes;
  const auto node_of = [&](Value value) {
    const auto [entry, is_new] = nodes.emplace(value, graph.size());
    if (is_new) {
      graph.emplace_back().push_back({.target = hub});
      graph[root].push_back({.target = entry->second});
    }
    return entry->second;
  };
  for (const Change& change : changes) {
    const std::uint32_t target = node_of(change.target);
    if (!change.sources) {
      graph[hub].push_back({.target = target});
      continue;
    }
    for (const Value source : *change.sources) {
      const std::uint32_t node = node_of(source);
      graph[node].push_back({.target = target});
    }
  }
  const ltl::Components components(graph);
  std::vector<std::size_t> irreversible;
  for (const Change& change : changes) {
    const auto can_return = [&](Value source) {
      return components.of_state[nodes.at(source)] == components.of_state[nodes.at(change.target)];
    };
    if (change.sources && std::ranges::none_of(*change.sources, can_return)) {
      irreversible.push_back(change.transition);
    }
  }
  return irreversible;
}

std::vector<std::size_t> transient_among(const std::vector<Change>& changes) {
  const auto is_unlike = [&](const Change& change) { return change.kind != changes.front().kind; };
  if (changes.empty() || changes.front().kind == Change::Kind::Other ||
      std::ranges::any_of(changes, is_unlike)) {
    return {};
  }
  if (changes.front().kind == Change::Kind::Sets) {
    return irreversible_among(changes);
  }
  return transformed(changes, &Change::transition);
}

}  // namespace

std::vector<bool> may_recur(const System& system) {
  std::vector<std::vector<Change>> by_variable(system.variables.size());
  for (std::size_t index = 0; index < system.transitions.size(); ++index) {
    for (const Block& block : system.transitions[index].blocks) {
      for (const Command& command : block.commands) {
        for (const Assignment& assignment : command.assignments) {
          const bool is_sure = block.commands.size() == 1;
          by_variable[assignment.variable].push_back(is_sure ? change_by(system, index, assignment)
                                                             : Change{index});
        }
      }
    }
  }
  std::vector<bool> recurs(system.transitions.size(), true);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (std::vector<Change>& changes : by_variable) {
      std::erase_if(changes, [&](const Change& change) { return !recurs[change.transition]; });
      for (const std::size_t transition : transient_among(changes)) {
        recurs[transition] = false;
        has_changed = true;
      }
    }
  }
  return recurs;
}

}  // namespace doxa::bdd_engine
