#include "doxa/engine/bdd/machine/structure.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>
#include <ranges>
#include <unordered_map>

namespace doxa::bdd_engine {
namespace {

constexpr Value most_scheduler_values = 1 << 16;
constexpr std::size_t fewest_scheduled_parts = 4;
constexpr std::size_t most_nodes_to_try = 2'000'000;

/// The variable and the value of a condition such as x = 3, b or !b.
std::optional<std::pair<VariableId, Value>> pinned_by(const Expressions& graph, Expr condition) {
  const ExprNode* node = &graph[condition];
  Value value = 1;
  if (node->op == ExprOp::Equal && graph[node->operands[1]].op == ExprOp::Constant) {
    value = graph[node->operands[1]].value;
    node = &graph[node->operands[0]];
  } else if (node->op == ExprOp::Not) {
    value = 0;
    node = &graph[node->operands[0]];
  }
  if (node->op != ExprOp::Variable || !node->range.contains(value)) {
    return std::nullopt;
  }
  return std::pair(static_cast<VariableId>(node->value), value);
}

/// For each node under `guards`, the inputs that gate it: it is false unless they have certain
/// values.
std::unordered_map<std::uint32_t, std::vector<VariableId>> gates_of(const System& system,
                                                                    std::span<const Expr> guards) {
  const Expressions& graph = system.expressions;
  std::unordered_map<std::uint32_t, std::vector<VariableId>> gates;
  for (const Expr expr : graph.cone(guards)) {
    const ExprNode& node = graph[expr];
    std::vector<VariableId> own;
    if (const auto pin = pinned_by(graph, expr); pin && system.variables[pin->first].is_input) {
      own = {pin->first};
    } else if (node.op == ExprOp::And || node.op == ExprOp::Or) {
      own = gates[node.operands.front().index];
      for (const Expr operand : node.operands) {
        std::vector<VariableId> combined;
        if (node.op == ExprOp::And) {
          std::ranges::set_union(own, gates[operand.index], std::back_inserter(combined));
        } else {
          std::ranges::set_intersection(own, gates[operand.index], std::back_inserter(combined));
        }
        own = std::move(combined);
      }
    }
    gates[expr.index] = std::move(own);
  }
  return gates;
}

/// Which inputs some expressions still read once one input has a given value.
class LiveInputs {
 public:
  LiveInputs(const System& system, std::span<const Expr> roots)
      : system_(system),
        roots_(roots),
        cone_(system.expressions.cone(roots)),
        truths_(system.expressions.size()),
        live_(system.expressions.size()) {}

  std::size_t cost() const { return cone_.size(); }

  std::size_t count_if(VariableId input, Value value) {
    for (const Expr expr : cone_) {
      truths_[expr.index] = truth_if(expr, input, value);
      live_[expr.index] = false;
    }
    for (const Expr root : roots_) {
      live_[root.index] = true;
    }
    std::size_t count = 0;
    for (const Expr expr : std::views::reverse(cone_)) {
      const ExprNode& node = system_.expressions[expr];
      if (!live_[expr.index] || truths_[expr.index] != Truth::Unknown) {
        continue;
      }
      if (node.op == ExprOp::Variable && node.value != input &&
          system_.variables[node.value].is_input) {
        ++count;
      }
      for (const Expr operand : node.operands) {
        live_[operand.index] = true;
      }
    }
    return count;
  }

 private:
  Truth truth_if(Expr expr, VariableId input, Value value) const {
    const ExprNode& node = system_.expressions[expr];
    if (const auto pin = pinned_by(system_.expressions, expr);
        pin && pin->first == input && node.range == Range{0, 1}) {
      return truth_of(pin->second == value);
    }
    const auto count = [&](Truth truth) {
      return static_cast<std::size_t>(std::ranges::count(
          node.operands, truth, [&](Expr operand) { return truths_[operand.index]; }));
    };
    if (node.op != ExprOp::Not && node.op != ExprOp::And && node.op != ExprOp::Or) {
      return Truth::Unknown;
    }
    const bool is_and = node.op == ExprOp::And;
    if (count(truth_of(!is_and)) > 0) {
      return truth_of(node.op == ExprOp::Or);
    }
    return count(Truth::Unknown) > 0 ? Truth::Unknown : truth_of(node.op != ExprOp::Or);
  }

  const System& system_;
  std::span<const Expr> roots_;
  std::vector<Expr> cone_;
  std::vector<Truth> truths_;
  std::vector<bool> live_;
};

/// An input each of whose values makes `guards` deaf to at least half of the other inputs.
std::optional<VariableId> silencing_input(const System& system, std::span<const VariableId> inputs,
                                          std::span<const Expr> guards) {
  if (inputs.size() < 3 || guards.size() < fewest_scheduled_parts) {
    return std::nullopt;
  }
  LiveInputs live(system, guards);
  const std::size_t read = live.count_if(static_cast<VariableId>(system.variables.size()), 0);
  std::size_t spent = 0;
  for (const VariableId input : inputs) {
    const Range& range = system.variables[input].range;
    Value value = range.low;
    while (value <= range.high && spent < most_nodes_to_try &&
           2 * live.count_if(input, value) < read) {
      spent += live.cost();
      ++value;
    }
    spent += live.cost();
    if (value > range.high && read >= 3) {
      return input;
    }
  }
  return std::nullopt;
}

/// An input that picks one of many variables for `values` to read.
std::optional<VariableId> indexing_input(const System& system, std::span<const Expr> values) {
  const Expressions& graph = system.expressions;
  const auto is_variable = [&](Expr expr) { return graph[expr].op == ExprOp::Variable; };
  for (const Expr expr : graph.cone(values)) {
    const ExprNode& node = graph[expr];
    if (node.op == ExprOp::Select && node.operands.size() > fewest_scheduled_parts &&
        std::ranges::all_of(node.operands, is_variable)) {
      const auto index = static_cast<VariableId>(graph[node.operands.front()].value);
      if (system.variables[index].is_input) {
        return index;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Structure::Structure(const System& system) : system_(system), fixed_(system.variables.size()) {
  find_fixed_values();
  for (const Transition& transition : system.transitions) {
    std::optional<VariableId> scheduler = find_scheduler(transition);
    if (scheduler && (Value{1} << bits(*scheduler)) > most_scheduler_values) {
      scheduler.reset();
    }
    schedulers_.push_back(scheduler);
  }
}

int Structure::bits(VariableId variable) const {
  const Range& range = system_.variables[variable].range;
  const auto span = static_cast<std::uint64_t>(range.high - range.low);
  return fixed_[variable] ? 0 : static_cast<int>(std::bit_width(span));
}

bool Structure::changes_something(const Assignment& assignment) const {
  const ExprNode& value = system_.expressions[assignment.value];
  const bool copies_itself = value.op == ExprOp::Variable && value.value == assignment.variable;
  return !copies_itself && !fixed_[assignment.variable];
}

void Structure::find_fixed_values() {
  const Expressions& graph = system_.expressions;
  for (const Expr conjunct : graph.conjuncts(system_.initial)) {
    if (const auto pin = pinned_by(graph, conjunct);
        pin && !system_.variables[pin->first].is_input) {
      fixed_[pin->first] = pin->second;
    }
  }
  for (const Transition& transition : system_.transitions) {
    for (const Block& block : transition.blocks) {
      for (const Command& command : block.commands) {
        for (const auto& [variable, expr] : command.assignments) {
          const ExprNode& value = graph[expr];
          const bool keeps = value.op == ExprOp::Constant
                                 ? fixed_[variable] == value.value
                                 : value.op == ExprOp::Variable && value.value == variable;
          if (!keeps) {
            fixed_[variable].reset();
          }
        }
      }
    }
  }
}

std::optional<VariableId> Structure::find_scheduler(const Transition& transition) const {
  if (transition.inputs.empty()) {
    return std::nullopt;
  }
  std::vector<Expr> guards;
  std::vector<Expr> values{transition.guard};
  for (const Block& block : transition.blocks) {
    for (const Command& command : block.commands) {
      const std::size_t before = values.size();
      for (const Assignment& assignment : command.assignments) {
        if (changes_something(assignment)) {
          values.push_back(assignment.value);
        }
      }
      if (values.size() > before) {
        guards.push_back(command.guard);
      }
    }
  }

  auto gates = gates_of(system_, guards);
  std::map<VariableId, std::size_t> gated;
  for (const Expr guard : guards) {
    for (const VariableId input : gates[guard.index]) {
      ++gated[input];
    }
  }
  const auto best =
      std::ranges::max_element(gated, {}, [](const auto& entry) { return entry.second; });
  if (best != gated.end() && best->second >= fewest_scheduled_parts &&
      4 * best->second >= 3 * guards.size()) {
    return best->first;
  }
  return system_.traits.is_game ? silencing_input(system_, transition.inputs, guards)
                                : indexing_input(system_, values);
}

}  // namespace doxa::bdd_engine
