#include "doxa/lang/labs/arithmetic.hpp"

namespace doxa::labs {
namespace {

Expr is_negative(Expressions& graph, Expr value) {
  return graph.less(value, Expressions::no);
}

Expr signs_differ(Expressions& graph, Expr left, Expr right) {
  return graph.negate(graph.equal(is_negative(graph, left), is_negative(graph, right)));
}

/// Moves the dividend half a divisor away from zero, then truncates.
Expr round_division(Expressions& graph, Expr left, Expr right) {
  const Expr two = graph.constant(2);
  const Expr half = graph.if_then_else(signs_differ(graph, left, right),
                                       graph.subtract(Expressions::no, right), right);
  return graph.divide(graph.add(graph.multiply(left, two), half), graph.multiply(right, two));
}

/// Has the sign of the divisor.
Expr floored_remainder(Expressions& graph, Expr left, Expr right) {
  const Range divisor = graph[right].range;
  if (divisor.low > 0 && divisor.low == divisor.high) {
    const Value below_zero = std::max<Value>(-graph[left].range.low, 0);
    const Value lift = (below_zero + divisor.low - 1) / divisor.low * divisor.low;
    return graph.remainder(graph.add(left, graph.constant(lift)), right);
  }
  const Expr rest = graph.remainder(left, right);
  const Expr is_off = divisor.low >= 0 ? is_negative(graph, rest)
                                       : graph.all({rest, signs_differ(graph, rest, right)});
  return graph.if_then_else(is_off, graph.add(rest, right), rest);
}

}  // namespace

Expr apply(Expressions& graph, Operator op, Expr left, Expr right) {
  switch (op) {
    case Operator::Add:
      return graph.add(left, right);
    case Operator::Subtract:
      return graph.subtract(left, right);
    case Operator::Multiply:
      return graph.multiply(left, right);
    case Operator::Divide:
      return graph.divide(left, right);
    case Operator::Round:
      return round_division(graph, left, right);
    case Operator::Modulo:
      return floored_remainder(graph, left, right);
    case Operator::Equal:
      return graph.equal(left, right);
    case Operator::NotEqual:
      return graph.negate(graph.equal(left, right));
    case Operator::Less:
      return graph.less(left, right);
    case Operator::AtMost:
      return graph.at_most(left, right);
    case Operator::Greater:
      return graph.less(right, left);
    case Operator::AtLeast:
      return graph.at_most(right, left);
    case Operator::And:
      return graph.all({left, right});
    case Operator::Or:
      return graph.any({left, right});
  }
  return Expressions::no;
}

Expr absolute(Expressions& graph, Expr value) {
  return graph.if_then_else(is_negative(graph, value), graph.subtract(Expressions::no, value),
                            value);
}

Expr lies_in(Expressions& graph, Expr value, Range range) {
  const Range known = graph[value].range;
  if (range.contains(known.low) && range.contains(known.high)) {
    return Expressions::yes;
  }
  return graph.all({graph.at_most(graph.constant(range.low), value),
                    graph.at_most(value, graph.constant(range.high))});
}

}  // namespace doxa::labs
