#include "doxa/model/system/interpreter/refuter.hpp"

#include <algorithm>

#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {

const std::vector<Refuter::Node>& Refuter::cone_of(const Group& group, Expr conjunct) {
  std::vector<Node>& nodes = cones_[{&group, conjunct}];
  if (!nodes.empty()) {
    return nodes;
  }
  const std::vector<Expr> cone = system_.expressions.cone({&conjunct, 1});
  for (const Expr expr : cone) {
    const ExprNode& node = system_.expressions[expr];
    Node& added = nodes.emplace_back();
    added.expr = expr;
    for (const Expr operand : node.operands) {
      added.operands.push_back(std::ranges::lower_bound(cone, operand) - cone.begin());
    }
    if (node.op == ExprOp::Variable) {
      if (const auto found = group.depths.find(static_cast<VariableId>(node.value));
          found != group.depths.end()) {
        added.level = found->second;
      }
    }
  }
  return nodes;
}

bool Refuter::refutes(const Group& group, const std::vector<Expr>& conjuncts, std::size_t depth,
                      Range candidates) {
  for (const Expr conjunct : conjuncts) {
    ranges_.clear();
    for (const Node& probed : cone_of(group, conjunct)) {
      const ExprNode& node = system_.expressions[probed.expr];
      Range range = node.range;
      if (probed.level && *probed.level >= depth) {
        range = *probed.level == depth ? candidates : group.levels[*probed.level].range;
      } else if (node.op == ExprOp::Variable) {
        range.low = range.high =
            layout_[static_cast<VariableId>(node.value)].read(machine_.frame());
      } else if (node.op != ExprOp::Constant) {
        const Range found = operator_range(probed);
        range = {std::clamp(found.low, range.low, range.high),
                 std::clamp(found.high, range.low, range.high)};
      }
      ranges_.push_back(range);
    }
    if (ranges_.back() == Range{0, 0}) {
      return true;
    }
  }
  return false;
}

Range Refuter::operator_range(const Node& node) const {
  const ExprOp op = system_.expressions[node.expr].op;
  const auto operand = [&](std::size_t i) { return ranges_[node.operands[i]]; };
  Range range = operand(0);
  switch (op) {
    case ExprOp::Not:
      return {1 - range.high, 1 - range.low};
    case ExprOp::And:
    case ExprOp::Or:
      for (const std::uint32_t other : node.operands) {
        const Range more = ranges_[other];
        range = op == ExprOp::And ? Range{range.low & more.low, range.high & more.high}
                                  : Range{range.low | more.low, range.high | more.high};
      }
      return range;
    case ExprOp::Equal:
    case ExprOp::Less:
      return comparison_range(op, range, operand(1));
    case ExprOp::IfThenElse:
      return hull(operand(range.low == 1 ? 1 : 2), operand(range.high == 1 ? 1 : 2));
    case ExprOp::Select: {
      const Value count = std::ssize(node.operands) - 1;
      Range options = range.low < 0 || range.high >= count ? Range{} : operand(range.low + 1);
      for (Value i = std::max<Value>(range.low, 0); i <= range.high && i < count; ++i) {
        options = hull(options, operand(i + 1));
      }
      return options;
    }
    default:
      return arithmetic_range(op, range, operand(1));
  }
}

}  // namespace doxa::interpreter
