// The wrapper around BuDDy: its operations against truth tables, its counts and its limits.

#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>

#include "doxa/base/random.hpp"
#include "doxa/engine/bdd/diagram/bdd.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::uint64_t never_sift = std::uint64_t{1} << 60;

std::vector<Var> first_variables(int count) {
  std::vector<Var> variables(count);
  for (int i = 0; i < count; ++i) {
    variables[i] = 2 * i;
  }
  return variables;
}

/// Bit i of the first half equals bit i of the second: exponential unless they are interleaved.
Bdd halves_are_equal(std::span<const Var> variables) {
  const std::size_t half = variables.size() / 2;
  Bdd equal = Bdd::all();
  for (std::size_t i = 0; i < half; ++i) {
    equal -= Bdd::literal(variables[i]) ^ Bdd::literal(variables[half + i]);
  }
  return equal;
}

using Table = std::bitset<64>;

Bdd from_table(const Table& table) {
  std::vector<Bdd> rows;
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::vector<Literal> literals;
    for (const Var variable : first_variables(6)) {
      literals.push_back({variable, ((row >> (variable / 2)) & 1) != 0});
    }
    rows.push_back(table[row] ? minterm(literals) : Bdd());
  }
  return union_of(rows);
}

TEST(Diagram, OperationsFollowTheirTruthTables) {
  Budget budget;
  const Manager manager(std::vector(6, 1), never_sift, budget);
  Random random(1);
  const auto draw = [&] {
    const std::uint64_t bits = random.below(UINT64_MAX);
    return Table(random.one_in(2) ? bits : bits & random.below(UINT64_MAX) & (bits >> 7));
  };
  for (int round = 0; round < 100; ++round) {
    const Table a = draw();
    const Table b = random.one_in(4) ? a | draw() : draw() & ~(random.one_in(4) ? a : Table());
    const Table c = draw();
    const Bdd left = from_table(a);
    const Bdd right = from_table(b);
    Table either_third;
    for (std::size_t row = 0; row < a.size(); ++row) {
      either_third[row] = (a & b)[row] || (a & b)[row ^ 4];
    }
    const std::pair<Bdd, Table> cases[] = {
        {left & right, a & b},
        {left | right, a | b},
        {left - right, a & ~b},
        {left ^ right, a ^ b},
        {if_then_else(left, right, from_table(c)), (a & b) | (~a & c)},
        {and_exists(left, right, Bdd::literal(4)), either_third}};
    for (const auto& [found, wanted] : cases) {
      ASSERT_EQ(found.node(), from_table(wanted).node());
    }
    ASSERT_EQ(left.meets(right), (a & b).any());
    ASSERT_EQ(left.within(right), (a & ~b).none());
    ASSERT_EQ(count_solutions(left, first_variables(6)), std::to_string(a.count()));
  }
}

TEST(Diagram, CountsExactlyBeyondDoubles) {
  Budget budget;
  const Manager manager(std::vector(1100, 1), never_sift, budget);
  const std::vector<Var> hundred = first_variables(100);
  EXPECT_EQ(count_solutions(!cube_of(hundred), hundred), "1267650600228229401496703205375");
  EXPECT_EQ(count_solutions(Bdd::literal(0) | Bdd::literal(2), first_variables(2)), "3");
  EXPECT_EQ(count_solutions(Bdd::all(), {}), "1");
}

TEST(Diagram, ResultsSurviveCollections) {
  Budget budget;
  const Manager manager(std::vector(30, 1), never_sift, budget);
  std::vector<Var> variables = first_variables(30);
  Random random(2);
  while (live_nodes() == 0) {
    std::swap(variables[15 + random.below(15)], variables[29]);
    ASSERT_EQ(count_solutions(halves_are_equal(variables), variables), "32768");
  }
}

TEST(Diagram, ALimitEndsALongOperationAndLeavesTheTableUsable) {
  const std::vector<Var> variables = first_variables(80);
  const std::pair<Limits, StopReason> cases[] = {
      {{.seconds = 0.05}, StopReason::Time},
      {{.bytes = resident_bytes() + (8 << 20)}, StopReason::Memory}};
  for (const auto& [limits, reason] : cases) {
    Budget budget(limits);
    const Manager manager(std::vector(80, 1), never_sift, budget);
    EXPECT_FALSE(finishes_within(1000, [&] { halves_are_equal(variables); }));
    try {
      halves_are_equal(variables);
      ADD_FAILURE();
    } catch (const Stopped& stopped) {
      EXPECT_EQ(stopped.reason(), reason);
    }
  }
  Budget budget;
  const Manager manager(std::vector(8, 1), never_sift, budget);
  EXPECT_EQ(count_solutions(halves_are_equal(first_variables(8)), first_variables(8)), "16");
}

TEST(Diagram, SiftingInterleavesWhatBelongsTogether) {
  Budget budget;
  std::vector<Var> variables = first_variables(40);
  for (std::size_t restarts = 0; restarts < 4; ++restarts) {
    try {
      const Manager manager(std::vector(40, 1), 1 << 17, budget);
      const Bdd equal = halves_are_equal(variables);
      EXPECT_EQ(count_solutions(equal, variables), "1048576");
      EXPECT_LT(equal.size(), 100'000);
      return;
    } catch (const BetterOrder& better) {
      for (Var& variable : variables) {
        const auto place = std::ranges::find(better.blocks, static_cast<std::size_t>(variable / 2));
        variable = 2 * static_cast<Var>(place - better.blocks.begin());
      }
    }
  }
  ADD_FAILURE() << "sifting does not settle";
}

}  // namespace
}  // namespace doxa::bdd_engine
