#include "doxa/model/system/expression.hpp"

#include <gtest/gtest.h>

#include "doxa/base/random.hpp"
#include "support/random_scale.hpp"

namespace doxa {
namespace {

/// An expression with its value at every point of a small grid, worked out without the builders.
struct Tabulated {
  Expr expr;
  std::vector<Value> values;
};

Value meaning(ExprOp op, Value a, Value b, Value c) {
  switch (op) {
    case ExprOp::Not:
      return a == 0;
    case ExprOp::And:
      return a != 0 && b != 0 && c != 0;
    case ExprOp::Or:
      return a != 0 || b != 0 || c != 0;
    case ExprOp::Equal:
      return a == b;
    case ExprOp::Less:
      return a < b;
    case ExprOp::IfThenElse:
      return a != 0 ? b : c;
    case ExprOp::Add:
      return a + b;
    case ExprOp::Subtract:
      return a - b;
    case ExprOp::Multiply:
      return a * b;
    case ExprOp::Divide:
      return b == 0 ? 0 : a / b;
    case ExprOp::Remainder:
      return b == 0 ? 0 : a % b;
    default:
      return a == 0 ? b : (a == 1 ? c : 0);
  }
}

TEST(Expressions, FoldingKeepsTheMeaningAndRangesHoldEveryValue) {
  std::vector<std::vector<Value>> points;
  points.reserve(48);
  for (Value i = 0; i < 48; ++i) {
    points.push_back({i % 6 - 3, i / 6 % 4 + 1, i / 24});
  }
  const Range ranges[] = {{-3, 2}, {1, 4}, {0, 1}};
  for (std::uint64_t seed = 0; seed < 400 * random_scale(); ++seed) {
    Random random(seed);
    Expressions graph;
    std::vector<Tabulated> pool;
    for (VariableId id = 0; id < 3; ++id) {
      const Value constant = static_cast<Value>(random.below(8)) - 3;
      pool.push_back({graph.constant(constant), std::vector(points.size(), constant)});
      pool.push_back({graph.variable(id, ranges[id]), {}});
      for (const auto& point : points) {
        pool.back().values.push_back(point[id]);
      }
    }
    while (pool.size() < 24) {
      const auto op = static_cast<ExprOp>(2 + random.below(12));
      const Tabulated a = pool[random.below(pool.size())];
      const Tabulated b = pool[random.below(pool.size())];
      const Tabulated c = pool[random.below(pool.size())];
      Tabulated made{graph.make(op, {a.expr, b.expr, c.expr}), {}};
      for (std::size_t i = 0; i < points.size(); ++i) {
        made.values.push_back(meaning(op, a.values[i], b.values[i], c.values[i]));
        ASSERT_EQ(graph.evaluate(made.expr, points[i]), made.values[i]) << "seed " << seed;
        ASSERT_TRUE(graph[made.expr].range.contains(made.values[i])) << "seed " << seed;
      }
      pool.push_back(made);
    }
  }
}

TEST(Expressions, CommonIdiomsGetTheirTrueRanges) {
  Expressions graph;
  const Expr x = graph.variable(0, {-7, 20});
  const Expr five = graph.constant(5);
  const Expr is_negative = graph.less(x, Expressions::no);
  const Expr rest = graph.remainder(x, five);
  const std::pair<Expr, Range> cases[] = {
      {graph.if_then_else(graph.less(x, five), x, five), {-7, 5}},
      {graph.if_then_else(graph.less(x, five), five, x), {5, 20}},
      {graph.if_then_else(is_negative, graph.subtract(Expressions::no, x), x), {0, 20}},
      {graph.if_then_else(graph.less(rest, Expressions::no), graph.add(rest, five), rest), {0, 4}},
      {graph.subtract(graph.add(x, five), x), {5, 5}},
      {graph.all({graph.equal(x, five), graph.equal(x, Expressions::yes)}), {0, 0}},
  };
  for (const auto& [expr, range] : cases) {
    EXPECT_EQ(graph[expr].range, range) << range.low << ".." << range.high;
  }
}

TEST(Expressions, RangesBeyond62BitsAreRefused) {
  Expressions graph;
  const Expr x = graph.variable(0, {0, Value{1} << 31});
  EXPECT_THROW(graph.multiply(x, x), std::overflow_error);
}

}  // namespace
}  // namespace doxa
