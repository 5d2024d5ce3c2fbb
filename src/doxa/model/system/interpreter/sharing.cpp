#include "doxa/model/system/interpreter/sharing.hpp"

#include <algorithm>

namespace doxa::interpreter {
namespace {

constexpr std::uint32_t cheap_cost = 12;
constexpr std::uint32_t cost_worth_a_branch = 24;
constexpr std::uint32_t cost_ceiling = 1U << 20;

bool can_skip_operands(ExprOp op) {
  return op == ExprOp::And || op == ExprOp::Or || op == ExprOp::IfThenElse || op == ExprOp::Select;
}

}  // namespace

Sharing::Sharing(const System& system, const std::vector<std::vector<Expr>>& tests,
                 const std::vector<std::vector<Expr>>& units)
    : graph_(system.expressions), variables_(system.variables), nodes_(graph_.size()) {
  count_users(tests);
  count_users(units);
  for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
    for (const Expr operand : graph_[{index}].operands) {
      nodes_[operand.index].users += nodes_[index].users > 0 ? 1 : 0;
    }
  }
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    measure({index});
  }
  for (const std::vector<Expr>& test : tests) {
    for (const Expr condition : test) {
      need(condition, ++units_);
      nodes_[condition.index].is_tested = true;
    }
  }
  for (const std::vector<Expr>& unit : units) {
    ++units_;
    for (const Expr value : unit) {
      need(value, units_);
    }
  }
  for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
    place({index});
  }
}

bool Sharing::is_table(Expr expr) const {
  const ExprNode& node = graph_[expr];
  return node.op == ExprOp::Select &&
         std::all_of(node.operands.begin() + 1, node.operands.end(), [&](Expr option) {
           return graph_[option].operands.empty() && !reads_inputs(option);
         });
}

void Sharing::count_users(const std::vector<std::vector<Expr>>& roots) {
  for (const std::vector<Expr>& list : roots) {
    for (const Expr root : list) {
      ++nodes_[root.index].users;
    }
  }
}

void Sharing::measure(Expr expr) {
  const ExprNode& node = graph_[expr];
  Node& facts = nodes_[expr.index];
  facts.cost = facts.own_cost = node.op == ExprOp::Constant ? 0 : 1;
  if (node.op == ExprOp::Variable && variables_[node.value].is_input) {
    facts.last_input = static_cast<std::uint32_t>(node.value) + 1;
  }
  const std::size_t computed = is_table(expr) ? 1 : node.operands.size();
  for (std::size_t i = 0; i < computed; ++i) {
    const Node& operand = nodes_[node.operands[i].index];
    const std::uint32_t own_cost = operand.users == 1 ? operand.own_cost : 1;
    facts.cost = std::min(facts.cost + std::max(operand.cost, i > 1 ? 1U : 0U), cost_ceiling);
    facts.own_cost = std::min(facts.own_cost + own_cost, cost_ceiling);
    facts.last_input = std::max(facts.last_input, operand.last_input);
  }
}

void Sharing::need(Expr expr, std::uint32_t unit) {
  Node& facts = nodes_[expr.index];
  facts.in_many_units = facts.in_many_units || (facts.unit != 0 && facts.unit != unit);
  facts.unit = unit;
}

// Runs after every user of `expr` has been placed.
void Sharing::place(Expr expr) {
  const ExprNode& node = graph_[expr];
  Node& facts = nodes_[expr.index];
  if (facts.unit == 0 || node.operands.empty()) {
    return;
  }
  const bool can_skip = can_skip_operands(node.op) && !is_table(expr);
  const bool is_junction = node.op == ExprOp::And || node.op == ExprOp::Or;
  const bool is_lazy = can_skip && facts.own_cost > cost_worth_a_branch;
  facts.is_subroutine =
      (facts.in_many_units && facts.cost > cheap_cost) || (is_lazy && !facts.is_tested);
  facts.branches = facts.is_subroutine ? is_lazy || is_junction
                                       : facts.is_tested && (can_skip || node.op == ExprOp::Not);
  const std::uint32_t unit = facts.is_subroutine ? ++units_ : facts.unit;
  const bool tests_all = is_junction || !facts.is_subroutine;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    const Expr operand = node.operands[i];
    need(operand, facts.branches ? ++units_ : unit);
    if (facts.branches && (i == 0 ? node.op != ExprOp::Select : tests_all)) {
      nodes_[operand.index].is_tested = true;
    }
  }
}

}  // namespace doxa::interpreter
