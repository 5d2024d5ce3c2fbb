#include "doxa/model/system/encoding.hpp"

#include <gtest/gtest.h>

#include <set>

#include "doxa/model/system/bit_vectors.hpp"
#include "doxa/model/system/sampler.hpp"
#include "doxa/model/system/sat_solver.hpp"
#include "support/random_scale.hpp"

namespace doxa {
namespace {

Value random_value(const Range& range, Random& random) {
  return range.low + static_cast<Value>(random.below(range.high - range.low + 1));
}

Range random_range(Random& random, Value size) {
  const Value low = random.one_in(2) ? 0 : random_value({-size, size}, random);
  return {low, low + random_value({0, size}, random)};
}

/// A few variables, and a pool of numbers and conditions over them.
struct RandomExpressions {
  System system;
  std::vector<Expr> numbers;
  std::vector<Expr> conditions{Expressions::yes};

  RandomExpressions(Random& random, Value size) {
    for (int i = 0; i < 3; ++i) {
      numbers.push_back(system.read(system.add_variable({.range = random_range(random, size)})));
      numbers.push_back(system.expressions.constant(random_value({-size, size}, random)));
    }
    for (int i = 0; i < 25; ++i) {
      try {
        grow(random);
      } catch (const std::overflow_error&) {
        continue;
      }
    }
  }

  void grow(Random& random) {
    const auto number = [&] { return numbers[random.below(numbers.size())]; };
    const auto condition = [&] { return conditions[random.below(conditions.size())]; };
    const auto op = static_cast<ExprOp>(random_value(
        {static_cast<Value>(ExprOp::Not), static_cast<Value>(ExprOp::Select)}, random));
    std::vector<Expr> operands{number(), number()};
    if (op == ExprOp::Not) {
      operands = {condition()};
    } else if (op == ExprOp::And || op == ExprOp::Or) {
      operands = {condition(), condition(), condition()};
    } else if (op == ExprOp::IfThenElse) {
      operands.insert(operands.begin(), condition());
    }
    while (op == ExprOp::Select && !random.one_in(4)) {
      operands.push_back(number());
    }
    numbers.push_back(system.expressions.make(op, operands));
    if (op <= ExprOp::Less) {
      conditions.push_back(numbers.back());
    }
  }
};

std::vector<bool> simulate(Encoding& encoding, const std::vector<Value>& valuation) {
  const Circuit& circuit = encoding.circuit();
  std::vector<bool> gates(circuit.size());
  for (VariableId id = 0; id < valuation.size(); ++id) {
    Value code = valuation[id] - encoding.system().variables[id].range.low;
    for (const Bit bit : encoding.bits(id)) {
      gates[bit.gate()] = (code & 1) != 0;
      code >>= 1;
    }
  }
  for (std::uint32_t gate = 0; gate < circuit.size(); ++gate) {
    if (circuit[gate].kind != Circuit::Kind::Input) {
      gates[gate] = circuit.evaluate(gate, gates);
    }
  }
  return gates;
}

TEST(Encoding, AgreesWithEvaluationOnRandomExpressions) {
  for (std::uint64_t seed = 0; seed < 300 * random_scale(); ++seed) {
    Random random(seed);
    const Value size = seed % 10 == 0 ? 1000000000 : 9;
    RandomExpressions pool(random, size);
    System& system = pool.system;
    std::vector<Assignment> assignments;
    for (const Expr expr : pool.numbers) {
      for (const Range& range : {system.expressions[expr].range, random_range(random, size)}) {
        assignments.push_back({system.add_variable({.range = range}), expr});
      }
    }
    Encoding encoding(system);
    std::vector<Encoding::Stored> stored;
    stored.reserve(assignments.size());
    for (const Assignment& assignment : assignments) {
      stored.push_back(encoding.stored(assignment));
    }
    for (int trial = 0; trial < 10; ++trial) {
      std::vector<Value> valuation(3);
      for (VariableId id = 0; id < valuation.size(); ++id) {
        valuation[id] = random_value(system.variables[id].range, random);
      }
      const std::vector<bool> gates = simulate(encoding, valuation);
      for (std::size_t i = 0; i < assignments.size(); ++i) {
        const Value expected = system.expressions.evaluate(assignments[i].value, valuation);
        const Range& range = system.variables[assignments[i].variable].range;
        ASSERT_EQ(stored[i].in_range.value_in(gates), range.contains(expected)) << "seed " << seed;
        if (range.contains(expected)) {
          ASSERT_EQ(range.low + BitVectors::value_in(stored[i].bits, gates), expected)
              << "seed " << seed;
        }
      }
    }
  }
}

TEST(Encoding, ComparesWithAConstantInAGateForEachBit) {
  System system;
  Expressions& graph = system.expressions;
  const Expr shifted =
      graph.add(system.read(system.add_variable({.range = {-100, 900}})), graph.constant(17));
  const Expr below = graph.less(shifted, graph.constant(333));
  Encoding encoding(system);
  const Bit condition = encoding.condition(below);
  EXPECT_LT(encoding.circuit().cone({&condition, 1}).size(), 2 * encoding.bits(0).size());
}

TEST(Encoding, TakesAnExpressionOfAnyDepth) {
  System system;
  const Expr flag = system.read(system.add_variable({.range = {0, 1}}));
  const Expr other = system.read(system.add_variable({.range = {0, 1}}));
  Expr parity = other;
  for (int i = 0; i < 100000; ++i) {
    parity = system.expressions.equal(parity, flag);
  }
  Encoding encoding(system);
  SatSolver solver(encoding.circuit());
  solver.require(encoding.condition(parity));
  ASSERT_TRUE(solver.solve());
  EXPECT_TRUE(solver.value(encoding.bits(1).front()));
}

bool has_solution(const System& system, Expr condition) {
  const auto range = [&](VariableId id) { return system.variables[id].range; };
  for (Value x = range(0).low; x <= range(0).high; ++x) {
    for (Value y = range(1).low; y <= range(1).high; ++y) {
      for (Value z = range(2).low; z <= range(2).high; ++z) {
        if (system.expressions.evaluate(condition, std::vector{x, y, z}) != 0) {
          return true;
        }
      }
    }
  }
  return false;
}

TEST(Sampler, FindsASolutionExactlyWhenThereIsOne) {
  for (std::uint64_t seed = 0; seed < 300 * random_scale(); ++seed) {
    Random random(seed);
    RandomExpressions pool(random, 7);
    Expressions& graph = pool.system.expressions;
    const Expr condition =
        graph.all({pool.conditions.back(), graph.equal(pool.numbers.back(), pool.numbers.front())});
    const auto drawn = Sampler(pool.system, condition).draw(random);
    ASSERT_EQ(drawn.has_value(), has_solution(pool.system, condition)) << "seed " << seed;
    if (drawn) {
      ASSERT_EQ(graph.evaluate(condition, *drawn), 1) << "seed " << seed;
      for (VariableId id = 0; id < drawn->size(); ++id) {
        ASSERT_TRUE(pool.system.variables[id].range.contains((*drawn)[id])) << "seed " << seed;
      }
    }
  }
}

TEST(Sampler, DrawsRareSolutionsVariouslyAndRepeatably) {
  constexpr Value count = 10;
  System system;
  std::vector<Expr> all_differ;
  for (VariableId id = 0; id < count; ++id) {
    system.add_variable({.range = {1, count}});
    for (VariableId earlier = 0; earlier < id; ++earlier) {
      Expressions& graph = system.expressions;
      all_differ.push_back(graph.negate(graph.equal(system.read(id), system.read(earlier))));
    }
  }
  const Expr permutation = system.expressions.all(all_differ);
  Sampler sampler(system, permutation);
  std::set<std::vector<Value>> seen;
  std::set<Value> firsts;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const std::vector<Value> drawn = sampler.draw(random).value();
    ASSERT_EQ(system.expressions.evaluate(permutation, drawn), 1);
    Random again(seed);
    ASSERT_EQ(Sampler(system, permutation).draw(again), drawn);
    seen.insert(drawn);
    firsts.insert(drawn.front());
  }
  EXPECT_EQ(seen.size(), 60U);
  EXPECT_GE(firsts.size(), 9U);
}

}  // namespace
}  // namespace doxa
