#pragma once

#include "doxa/model/system/expression.hpp"

namespace doxa::ispl {

/// An exact rational, or an infinity of the numerator's sign where the denominator is 0. The
/// denominator is never negative, and the two are never both 0. Without a division it is the
/// constant 1, and everything below folds to plain integer arithmetic.
struct Fraction {
  Expr numerator;
  Expr denominator = Expressions::yes;
  /// Where this holds the value is no number, and is neither below, above nor equal to any.
  Expr is_undefined = Expressions::no;
};

/// Infinities behave as they do in MCMAS: 0 / x, 0 * x and inf - inf are 0, while inf / inf and
/// inf + -inf are undefined.
class FractionBuilder {
 public:
  explicit FractionBuilder(Expressions& graph) : graph_(graph) {}

  Fraction add(const Fraction& left, const Fraction& right);
  Fraction subtract(const Fraction& left, const Fraction& right);
  Fraction multiply(const Fraction& left, const Fraction& right);
  Fraction divide(const Fraction& left, const Fraction& right);

  Expr equal(const Fraction& left, const Fraction& right);
  Expr less(const Fraction& left, const Fraction& right);
  Expr at_most(const Fraction& left, const Fraction& right);
  Expr is_whole(const Fraction& value);

 private:
  Expr is_zero(Expr value) { return graph_.equal(value, Expressions::no); }
  Expr is_negative(Expr value) { return graph_.less(value, Expressions::no); }
  Expr are_defined(const Fraction& left, const Fraction& right);
  Expr are_infinite(const Fraction& left, const Fraction& right);
  Expr differ_in_sign(const Fraction& left, const Fraction& right);
  Expr scaled(const Fraction& value, const Fraction& other);
  Expr common_denominator(const Fraction& left, const Fraction& right);
  Expr spoils(const Fraction& value, const Fraction& other);
  Fraction zero_if_both_are(Expr numerator, Expr denominator, Expr is_undefined);

  Expressions& graph_;
};

}  // namespace doxa::ispl
