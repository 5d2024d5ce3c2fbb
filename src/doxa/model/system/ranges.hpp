#pragma once

#include <algorithm>

#include "doxa/model/system/expression.hpp"

namespace doxa {

/// No expression takes a value beyond this, or below its negation.
inline constexpr Value largest_value = (Value{1} << 62) - 1;

inline Range hull(Range left, Range right) {
  return {std::min(left.low, right.low), std::max(left.high, right.high)};
}

inline std::uint64_t value_count(Range range) {
  return static_cast<std::uint64_t>(range.high - range.low) + 1;
}

/// The meaning of a comparison or an arithmetic operator.
Value apply_binary(ExprOp op, Value left, Value right);

/// Holds every result of an arithmetic operator. An end past `largest_value` stays just past it.
Range arithmetic_range(ExprOp op, Range left, Range right);
/// The same for Equal and Less: one truth value where the ranges decide it, and otherwise both.
Range comparison_range(ExprOp op, Range left, Range right);

}  // namespace doxa
