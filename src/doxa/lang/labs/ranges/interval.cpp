#include "doxa/lang/labs/ranges/interval.hpp"

#include "doxa/model/system/ranges.hpp"

namespace doxa::labs {
namespace {

Range modulo_range(Range left, Range right) {
  if (left.low >= 0 && right.low >= 0) {
    return left.high < right.low ? left : Range{0, std::min(left.high, right.high - 1)};
  }
  return {std::min<Value>(right.low + 1, 0), std::max<Value>(right.high - 1, 0)};
}

/// For divisors of one sign, a quotient is monotone in each operand.
Interval quotients(Operator op, Range left, const Interval& divisors) {
  Interval result;
  if (divisors.has_range()) {
    for (const Value dividend : {left.low, left.high}) {
      for (const Value divisor : {divisors.low, divisors.high}) {
        const Value quotient = *apply(op, dividend, divisor);
        result = join(result, {quotient, quotient});
      }
    }
  }
  return result;
}

}  // namespace

Range Interval::hull() const {
  if (!has_range()) {
    return {undef, undef};
  }
  return has_undef ? doxa::hull({low, high}, {undef, undef}) : Range{low, high};
}

Interval join(const Interval& left, const Interval& right) {
  Interval result = left.has_range() ? left : right;
  if (left.has_range() && right.has_range()) {
    result = {std::min(left.low, right.low), std::max(left.high, right.high)};
  }
  result.has_undef = left.has_undef || right.has_undef;
  return result;
}

Interval meet(const Interval& set, Range range) {
  const Interval common{std::max(set.low, range.low), std::min(set.high, range.high)};
  Interval result = common.has_range() ? common : Interval{};
  result.has_undef = set.has_undef && range.contains(undef);
  return result;
}

Interval apply(Operator op, const Interval& left, const Interval& right) {
  if (left.is_empty() || right.is_empty()) {
    return {};
  }
  const Range first = left.hull();
  const Range second = right.hull();
  if (first.low == first.high && second.low == second.high) {
    const std::optional<Value> result = apply(op, first.low, second.low);
    return result ? Interval{*result, *result} : Interval{};
  }
  if (op == Operator::Modulo) {
    return meet(Interval::of(modulo_range(first, second)), wide_range);
  }
  if (op == Operator::Divide || op == Operator::Round) {
    return join(quotients(op, first, meet(Interval::of(second), {wide_range.low, -1})),
                quotients(op, first, meet(Interval::of(second), {1, wide_range.high})));
  }
  const ExprOp additive = op == Operator::Add ? ExprOp::Add : ExprOp::Subtract;
  const ExprOp plain = op == Operator::Multiply ? ExprOp::Multiply : additive;
  return meet(Interval::of(arithmetic_range(plain, first, second)), wide_range);
}

Interval apply(Term::Kind function, const Interval& left, const Interval& right) {
  if (left.is_empty() || right.is_empty()) {
    return {};
  }
  const Range first = left.hull();
  const Range second = right.hull();
  switch (function) {
    case Term::Kind::Abs:
      return {std::max({Value{0}, first.low, -first.high}), std::max(first.high, -first.low)};
    case Term::Kind::Min:
      return {std::min(first.low, second.low), std::min(first.high, second.high)};
    case Term::Kind::Max:
      return {std::max(first.low, second.low), std::max(first.high, second.high)};
    default:
      return meet({first.low, second.high - 1}, wide_range);
  }
}

Interval satisfying(const Interval& left, Operator op, const Interval& right) {
  if (right.is_empty()) {
    return {};
  }
  const Range other = right.hull();
  switch (op) {
    case Operator::Equal:
      return join(meet(left, {right.low, right.high}),
                  right.has_undef ? meet(left, {undef, undef}) : Interval{});
    case Operator::NotEqual:
      return other.low != other.high ? left
                                     : join(meet(left, {-largest_value, other.low - 1}),
                                            meet(left, {other.low + 1, largest_value}));
    case Operator::Less:
      return meet(left, {-largest_value, other.high - 1});
    case Operator::AtMost:
      return meet(left, {-largest_value, other.high});
    case Operator::Greater:
      return meet(left, {other.low + 1, largest_value});
    default:
      return meet(left, {other.low, largest_value});
  }
}

}  // namespace doxa::labs
