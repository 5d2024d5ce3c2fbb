#include "doxa/lang/ispl/fraction.hpp"

#include <numeric>

namespace doxa::ispl {
namespace {

/// The factor that two constant, positive denominators share; otherwise 1.
Value shared_factor(const Expressions& graph, const Fraction& left, const Fraction& right) {
  const Range first = graph[left.denominator].range;
  const Range second = graph[right.denominator].range;
  const bool are_fixed = first.low == first.high && second.low == second.high;
  return are_fixed && first.low > 0 && second.low > 0 ? std::gcd(first.low, second.low) : 1;
}

}  // namespace

Expr FractionBuilder::are_defined(const Fraction& left, const Fraction& right) {
  return graph_.negate(graph_.any({left.is_undefined, right.is_undefined}));
}

Expr FractionBuilder::are_infinite(const Fraction& left, const Fraction& right) {
  return graph_.all({is_zero(left.denominator), is_zero(right.denominator)});
}

Expr FractionBuilder::differ_in_sign(const Fraction& left, const Fraction& right) {
  return graph_.negate(graph_.equal(is_negative(left.numerator), is_negative(right.numerator)));
}

/// The numerator of `value` over the denominator that it has in common with `other`.
Expr FractionBuilder::scaled(const Fraction& value, const Fraction& other) {
  const Expr shared = graph_.constant(shared_factor(graph_, value, other));
  return graph_.multiply(value.numerator, graph_.divide(other.denominator, shared));
}

Expr FractionBuilder::common_denominator(const Fraction& left, const Fraction& right) {
  return scaled({left.denominator, left.denominator}, right);
}

/// An undefined factor spoils a product unless the other is 0.
Expr FractionBuilder::spoils(const Fraction& value, const Fraction& other) {
  if (value.is_undefined == Expressions::no) {
    return Expressions::no;
  }
  const Expr is_not_zero =
      graph_.any({other.is_undefined, graph_.negate(is_zero(other.numerator))});
  return graph_.all({value.is_undefined, is_not_zero});
}

Fraction FractionBuilder::zero_if_both_are(Expr numerator, Expr denominator, Expr is_undefined) {
  if (graph_[denominator].range.low == 0) {
    const Expr both = graph_.all({is_zero(numerator), is_zero(denominator)});
    denominator = graph_.if_then_else(both, Expressions::yes, denominator);
  }
  return {numerator, denominator, is_undefined};
}

Fraction FractionBuilder::add(const Fraction& left, const Fraction& right) {
  Fraction sum{graph_.add(scaled(left, right), scaled(right, left)),
               common_denominator(left, right), graph_.negate(are_defined(left, right))};
  if (const Expr infinite = are_infinite(left, right); infinite != Expressions::no) {
    sum.numerator = graph_.if_then_else(infinite, left.numerator, sum.numerator);
    sum.is_undefined =
        graph_.any({sum.is_undefined, graph_.all({infinite, differ_in_sign(left, right)})});
  }
  return sum;
}

Fraction FractionBuilder::subtract(const Fraction& left, const Fraction& right) {
  Expr numerator = graph_.subtract(scaled(left, right), scaled(right, left));
  if (const Expr infinite = are_infinite(left, right); infinite != Expressions::no) {
    const Expr stays_infinite = graph_.all({infinite, differ_in_sign(left, right)});
    numerator = graph_.if_then_else(stays_infinite, left.numerator, numerator);
  }
  return zero_if_both_are(numerator, common_denominator(left, right),
                          graph_.negate(are_defined(left, right)));
}

Fraction FractionBuilder::multiply(const Fraction& left, const Fraction& right) {
  return zero_if_both_are(graph_.multiply(left.numerator, right.numerator),
                          graph_.multiply(left.denominator, right.denominator),
                          graph_.any({spoils(left, right), spoils(right, left)}));
}

Fraction FractionBuilder::divide(const Fraction& left, const Fraction& right) {
  const Expr flips = is_negative(right.numerator);
  const auto flipped = [&](Expr value) {
    return graph_.if_then_else(flips, graph_.subtract(Expressions::no, value), value);
  };
  return zero_if_both_are(
      flipped(graph_.multiply(left.numerator, right.denominator)),
      graph_.multiply(left.denominator, flipped(right.numerator)),
      graph_.any({left.is_undefined, spoils(right, left), are_infinite(left, right)}));
}

Expr FractionBuilder::equal(const Fraction& left, const Fraction& right) {
  Expr same = graph_.equal(scaled(left, right), scaled(right, left));
  if (const Expr infinite = are_infinite(left, right); infinite != Expressions::no) {
    same = graph_.if_then_else(infinite, graph_.negate(differ_in_sign(left, right)), same);
  }
  return graph_.all({are_defined(left, right), same});
}

Expr FractionBuilder::less(const Fraction& left, const Fraction& right) {
  Expr below = graph_.less(scaled(left, right), scaled(right, left));
  if (const Expr infinite = are_infinite(left, right); infinite != Expressions::no) {
    const Expr rises = graph_.all({is_negative(left.numerator), differ_in_sign(left, right)});
    below = graph_.if_then_else(infinite, rises, below);
  }
  return graph_.all({are_defined(left, right), below});
}

Expr FractionBuilder::at_most(const Fraction& left, const Fraction& right) {
  return graph_.all({are_defined(left, right), graph_.negate(less(right, left))});
}

Expr FractionBuilder::is_whole(const Fraction& value) {
  return graph_.all({graph_.negate(value.is_undefined), graph_.negate(is_zero(value.denominator)),
                     is_zero(graph_.remainder(value.numerator, value.denominator))});
}

}  // namespace doxa::ispl
