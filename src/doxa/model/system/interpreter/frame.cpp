#include "doxa/model/system/interpreter/frame.hpp"

#include <limits>
#include <map>
#include <stdexcept>

#include "doxa/base/vectors.hpp"

namespace doxa::interpreter {

std::optional<Comparison> as_comparison(const System& system, Expr condition) {
  const Expressions& graph = system.expressions;
  const bool negated = graph[condition].op == ExprOp::Not;
  const ExprNode& node = graph[negated ? graph[condition].operands[0] : condition];
  const auto compare = [&](const ExprNode& variable, Comparison::Kind kind, Value constant,
                           bool opposite) -> std::optional<Comparison> {
    const auto id = static_cast<VariableId>(variable.value);
    const Range range = system.variables[id].range;
    if (!range.contains(constant)) {
      return std::nullopt;
    }
    if (opposite && kind == Comparison::Kind::Equal && range.high == range.low + 1) {
      return Comparison{id, kind, constant == range.low ? range.high : range.low, false};
    }
    return Comparison{id, kind, constant, opposite};
  };
  if (node.op == ExprOp::Variable) {
    return compare(node, Comparison::Kind::Equal, 0, !negated);
  }
  if (node.op != ExprOp::Equal && node.op != ExprOp::Less) {
    return std::nullopt;
  }
  const ExprNode& left = graph[node.operands[0]];
  const ExprNode& right = graph[node.operands[1]];
  if (left.op == ExprOp::Variable && right.op == ExprOp::Constant) {
    const auto kind = node.op == ExprOp::Equal ? Comparison::Kind::Equal : Comparison::Kind::Below;
    return compare(left, kind, right.value, negated);
  }
  if (node.op == ExprOp::Less && left.op == ExprOp::Constant && right.op == ExprOp::Variable) {
    return compare(right, Comparison::Kind::Below, left.value + 1, !negated);
  }
  return std::nullopt;
}

FrameLayout::FrameLayout(const System& system) : state_(system), width_(state_.width()) {
  constexpr Word all_bits = std::numeric_limits<Word>::max();
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const Variable& variable = system.variables[id];
    const StateLayout::Field& field = state_.field(id);
    if (!variable.is_input) {
      const auto mask = static_cast<Word>(((std::uint64_t{1} << field.bits) - 1) << field.shift);
      slots_.push_back({field.word, mask, field.shift, false, field.low});
    } else if (variable.range.high - variable.range.low <= Value{all_bits}) {
      slots_.push_back({static_cast<std::uint32_t>(width_++), all_bits, 0, true, field.low});
    } else {
      throw std::overflow_error("an input needs more than 32 bits");
    }
  }
}

std::vector<WordMask> FrameLayout::masks(const std::vector<VariableId>& variables) const {
  std::map<std::uint32_t, Word> by_word;
  for (const VariableId variable : variables) {
    if (slots_[variable].mask != 0) {
      by_word[slots_[variable].word] |= slots_[variable].mask;
    }
  }
  return transformed(by_word,
                     [](const auto& entry) { return WordMask{entry.first, entry.second}; });
}

}  // namespace doxa::interpreter
