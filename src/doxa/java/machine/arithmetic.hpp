#pragma once

// Java's arithmetic, which the interpreter and constant folding share.

#include <cmath>
#include <limits>
#include <type_traits>

#include "doxa/java/machine/bytecode.hpp"
#include "doxa/java/value.hpp"

namespace doxa::java {

/// In the order of the instructions for each kind.
enum class Operator : std::uint8_t { Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor };
enum class Relation : std::uint8_t { Equal, Less, AtMost };

constexpr Op advance(Op first, auto steps) {
  return static_cast<Op>(static_cast<int>(first) + static_cast<int>(steps));
}

/// A divisor must not be 0.
template <typename Whole>
[[gnu::always_inline]] inline Whole apply_whole(Operator operation, Whole left, Whole right) {
  using Bits = std::make_unsigned_t<Whole>;
  const auto x = static_cast<Bits>(left);
  const auto y = static_cast<Bits>(right);
  const Bits shift = y & (8 * sizeof(Whole) - 1);
  switch (operation) {
    case Operator::Add:
      return static_cast<Whole>(x + y);
    case Operator::Sub:
      return static_cast<Whole>(x - y);
    case Operator::Mul:
      return static_cast<Whole>(x * y);
    case Operator::Div:
      return right == -1 ? static_cast<Whole>(0 - x) : left / right;
    case Operator::Rem:
      return right == -1 ? 0 : left % right;
    case Operator::Shl:
      return static_cast<Whole>(x << shift);
    case Operator::Shr:
      return left >> shift;
    case Operator::Ushr:
      return static_cast<Whole>(x >> shift);
    case Operator::And:
      return left & right;
    case Operator::Or:
      return left | right;
    default:
      return left ^ right;
  }
}

template <typename Real>
[[gnu::always_inline]] inline Real apply_real(Operator operation, Real left, Real right) {
  switch (operation) {
    case Operator::Add:
      return left + right;
    case Operator::Sub:
      return left - right;
    case Operator::Mul:
      return left * right;
    case Operator::Div:
      return left / right;
    default:
      return std::fmod(left, right);
  }
}

template <typename Number>
[[gnu::always_inline]] inline Value relate(Relation relation, Number left, Number right) {
  return Value::of_bool(relation == Relation::Equal  ? left == right
                        : relation == Relation::Less ? left < right
                                                     : left <= right);
}

/// For the instructions up to AtMostDouble.
[[gnu::always_inline]] inline Value apply(Op op, Value left, Value right) {
  const auto from = [op](Op first) { return static_cast<int>(op) - static_cast<int>(first); };
  const auto operation = [&](Op first) { return static_cast<Operator>(from(first)); };
  const auto relation = [&](Op first) { return static_cast<Relation>(from(first)); };
  if (op < Op::AddLong) {
    return Value::of_int(apply_whole(operation(Op::AddInt), left.as_int(), right.as_int()));
  }
  if (op < Op::AddFloat) {
    return Value::of_long(apply_whole(operation(Op::AddLong), left.as_long(), right.as_long()));
  }
  if (op < Op::AddDouble) {
    return Value::of_float(apply_real(operation(Op::AddFloat), left.as_float(), right.as_float()));
  }
  if (op < Op::EqualInt) {
    return Value::of_double(
        apply_real(operation(Op::AddDouble), left.as_double(), right.as_double()));
  }
  if (op < Op::EqualLong) {
    return relate(relation(Op::EqualInt), left.as_int(), right.as_int());
  }
  if (op < Op::EqualDouble) {
    return relate(relation(Op::EqualLong), left.as_long(), right.as_long());
  }
  return relate(relation(Op::EqualDouble), left.as_double(), right.as_double());
}

inline bool divides_by_zero(Op op, Value right) {
  return (op == Op::DivInt || op == Op::RemInt || op == Op::DivLong || op == Op::RemLong) &&
         right.bits == 0;
}

template <typename Whole>
Whole saturate(double real) {
  using Range = std::numeric_limits<Whole>;
  return std::isnan(real)                            ? 0
         : real >= static_cast<double>(Range::max()) ? Range::max()
         : real <= static_cast<double>(Range::min()) ? Range::min()
                                                     : static_cast<Whole>(real);
}

inline Value convert_number(Value value, Kind from, Kind to) {
  std::int64_t whole = from == Kind::Long ? value.as_long() : value.as_int();
  if (from >= Kind::Float) {
    double real = from == Kind::Float ? value.as_float() : value.as_double();
    real = std::isnan(real) ? std::numeric_limits<double>::quiet_NaN() : real;
    if (to >= Kind::Float) {
      return to == Kind::Float ? Value::of_float(static_cast<float>(real)) : Value::of_double(real);
    }
    whole = to == Kind::Long ? saturate<std::int64_t>(real) : saturate<std::int32_t>(real);
  }
  switch (to) {
    case Kind::Byte:
      return Value::of_int(static_cast<std::int8_t>(whole));
    case Kind::Short:
      return Value::of_int(static_cast<std::int16_t>(whole));
    case Kind::Char:
      return Value::of_int(static_cast<std::uint16_t>(whole));
    case Kind::Long:
      return Value::of_long(whole);
    case Kind::Float:
      return Value::of_float(static_cast<float>(whole));
    case Kind::Double:
      return Value::of_double(static_cast<double>(whole));
    default:
      return Value::of_int(static_cast<std::int32_t>(whole));
  }
}

}  // namespace doxa::java
