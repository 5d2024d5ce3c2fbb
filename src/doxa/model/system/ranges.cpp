#include "doxa/model/system/ranges.hpp"

#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

Value saturated_product(Value left, Value right) {
  const __int128_t product = static_cast<__int128_t>(left) * right;
  return static_cast<Value>(std::clamp<__int128_t>(product, -largest_value - 1, largest_value + 1));
}

/// For an operator that is monotone in each operand, the extremes lie at the corners.
template <typename Operator>
Range corner_range(Range left, Range right, Operator apply) {
  const auto [low, high] = std::minmax({apply(left.low, right.low), apply(left.low, right.high),
                                        apply(left.high, right.low), apply(left.high, right.high)});
  return {low, high};
}

Range quotient_range(Range left, Range right) {
  const auto divide = [](Value dividend, Value divisor) { return dividend / divisor; };
  if (!right.contains(0)) {
    return corner_range(left, right, divide);
  }
  Range range;
  if (right.low < 0) {
    range = hull(range, corner_range(left, {right.low, -1}, divide));
  }
  if (right.high > 0) {
    range = hull(range, corner_range(left, {1, right.high}, divide));
  }
  return range;
}

Range remainder_range(Range left, Range right) {
  const Value divisor = std::max(-right.low, right.high);
  if (divisor == 0) {
    return {};
  }
  if (right.low == right.high && left.low / divisor == left.high / divisor) {
    return {left.low % divisor, left.high % divisor};
  }
  return {std::clamp<Value>(left.low, 1 - divisor, 0),
          std::clamp<Value>(left.high, 0, divisor - 1)};
}

}  // namespace

Value apply_binary(ExprOp op, Value left, Value right) {
  switch (op) {
    case ExprOp::Equal:
      return left == right ? 1 : 0;
    case ExprOp::Less:
      return left < right ? 1 : 0;
    case ExprOp::Add:
      return left + right;
    case ExprOp::Subtract:
      return left - right;
    case ExprOp::Multiply:
      return left * right;
    case ExprOp::Divide:
      return right == 0 ? 0 : left / right;
    case ExprOp::Remainder:
      return right == 0 ? 0 : left % right;
    default:
      throw InternalError("not a binary operator");
  }
}

Range arithmetic_range(ExprOp op, Range left, Range right) {
  switch (op) {
    case ExprOp::Add:
      return {left.low + right.low, left.high + right.high};
    case ExprOp::Subtract:
      return {left.low - right.high, left.high - right.low};
    case ExprOp::Multiply:
      return corner_range(left, right, saturated_product);
    case ExprOp::Divide:
      return quotient_range(left, right);
    case ExprOp::Remainder:
      return remainder_range(left, right);
    default:
      throw InternalError("not an arithmetic operator");
  }
}

Range comparison_range(ExprOp op, Range left, Range right) {
  if (op == ExprOp::Less) {
    return {left.high < right.low ? 1 : 0, left.low < right.high ? 1 : 0};
  }
  const bool may_meet = left.low <= right.high && right.low <= left.high;
  return {left == right && left.low == left.high ? 1 : 0, may_meet ? 1 : 0};
}

}  // namespace doxa
