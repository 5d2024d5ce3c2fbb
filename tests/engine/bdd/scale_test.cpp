// Systems that no enumeration could finish, and that need the engine's order and splitting. A test
// that takes minutes here has failed.

#include <gtest/gtest.h>

#include "doxa/engine/bdd/engine.hpp"
#include "doxa/evidence/strategy/rules.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "support/random_system.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

class Sketch {
 public:
  VariableId variable(Value high, std::optional<Value> initial, const std::string& name = "") {
    const VariableId id = system.add_variable(
        {name.empty() ? "v" + std::to_string(system.variables.size()) : name, {}, {0, high}});
    if (initial) {
      starts.push_back(is(id, *initial));
    }
    return id;
  }
  Expr is(VariableId id, Value value) {
    return graph.equal(system.read(id), graph.constant(value));
  }
  Expr plus(VariableId id, Value value) {
    return graph.add(system.read(id), graph.constant(value));
  }
  void step(Expr guard, std::vector<Assignment> assignments) {
    system.transitions.push_back(
        {.guard = guard, .blocks = {{{{.assignments = std::move(assignments)}}}}});
  }
  Formula atom(Expr condition) {
    system.atoms.push_back({condition});
    return Formula::atom(system.atoms.size() - 1, "p");
  }

  Recording run(const std::vector<Formula>& formulas, const bdd_engine::Tuning& tuning = {}) {
    system.initial = graph.all(starts);
    const auto engine = [&](const Task& task) {
      (formulas.empty() ? bdd_engine::count_whole_space : bdd_engine::check_whole_space)(task,
                                                                                         tuning);
    };
    return record(engine, SystemModel(system), formulas, {.limits = {.seconds = 120}});
  }

  System system;
  Expressions& graph = system.expressions;
  std::vector<Expr> starts;
};

/// Twins that flip together, declared as far apart as can be.
std::vector<VariableId> add_twins(Sketch& sketch, std::size_t pairs) {
  std::vector<VariableId> bits;
  while (bits.size() < 2 * pairs) {
    bits.push_back(sketch.variable(1, 0));
  }
  for (std::size_t i = 0; i < pairs; ++i) {
    const Expr flipped = sketch.is(bits[i], 0);
    sketch.step(Expressions::yes, {{bits[i], flipped}, {bits[pairs + i], flipped}});
  }
  return bits;
}

TEST(BddScale, OrdersVariablesByWhatTheyInteractWith) {
  Sketch sketch;
  add_twins(sketch, 100);
  const Census census = sketch.run({}).counted;
  EXPECT_EQ(census.states, "1267650600228229401496703205376");
  EXPECT_EQ(census.transitions, "126765060022822940149670320537600");
  EXPECT_EQ(census.deadlocks, "0");
}

TEST(BddScale, HasStackForThousandsOfVariables) {
  Sketch sketch;
  const std::vector<VariableId> bits = add_twins(sketch, 2000);
  const Formula agree =
      sketch.atom(sketch.graph.equal(sketch.system.read(bits[0]), sketch.system.read(bits[2000])));
  EXPECT_EQ(sketch.run({unary(Op::AG, agree)}).answers.at(0).verdict, Verdict::Holds);
}

TEST(BddScale, InterleavesTheBitsOfWideOperands) {
  Sketch sketch;
  const VariableId left = sketch.variable((1 << 30) - 1, {});
  const VariableId right = sketch.variable((1 << 30) - 1, {});
  const VariableId sum = sketch.variable((Value{1} << 31) - 1, 0);
  sketch.step(sketch.is(sum, 0),
              {{sum, sketch.graph.add(sketch.system.read(left), sketch.system.read(right))}});
  EXPECT_EQ(sketch.run({}).counted.states, std::to_string((std::uint64_t{1} << 61) - 1));
}

TEST(BddScale, DecidesWhatItCanLongBeforeAnEndlessCountEnds) {
  Sketch sketch;
  const VariableId count = sketch.variable((Value{1} << 31) - 1, 0);
  sketch.step(Expressions::yes, {{count, sketch.plus(count, 1)}});
  const Formula ten = sketch.atom(sketch.is(count, 10));
  const Recording found =
      sketch.run({unary(Op::AG, negation(ten)), unary(Op::AF, ten)}, {.first_round_work = 1 << 14});
  EXPECT_EQ(found.answers.at(0).evidence.value().paths.at(0).states.size(), 11);
  EXPECT_EQ(found.answers.at(1).verdict, Verdict::Holds);
  EXPECT_FALSE(found.counted.complete);
}

TEST(BddScale, StartsAgainInTheOrderThatSiftingFinds) {
  // Each step reads and writes one of two rows, so nothing in the text says that they correspond.
  constexpr std::size_t length = 20;
  Sketch sketch;
  std::vector<VariableId> bits;
  while (bits.size() < 2 * length) {
    bits.push_back(sketch.variable(1, 0));
  }
  const VariableId turn = sketch.variable(2 * length, 0);
  const VariableId carried = sketch.variable(1, {});
  for (std::size_t i = 0; i < length; ++i) {
    const Value now = 2 * static_cast<Value>(i);
    const Assignment next{turn, sketch.plus(turn, 1)};
    sketch.step(sketch.is(turn, now), {{bits[i], sketch.system.read(carried)}, next});
    for (const Expr fresh : {Expressions::no, Expressions::yes}) {
      sketch.step(sketch.is(turn, now + 1),
                  {{bits[length + i], sketch.system.read(carried)}, {carried, fresh}, next});
    }
  }
  EXPECT_EQ(sketch.run({}, {.work_before_sifting = 1 << 17}).counted.states,
            std::to_string((6 << length) - 4));
}

TEST(BddScale, TellsAWinningStrategyInFewRules) {
  // Two players take one or two tokens in turn, and whoever takes the last wins.
  Sketch sketch;
  System& system = sketch.system;
  system.traits.is_game = true;
  system.agents = {{"Ann"}, {"Bob"}};
  const VariableId tokens = sketch.variable(4, 4, "tokens");
  const VariableId bobs_turn = sketch.variable(1, 0, "bobs_turn");
  const VariableId ann = system.add_variable({"Action", 0, {1, 2}, {"take1", "take2"}, true});
  const VariableId bob = system.add_variable({"Action", 1, {1, 2}, {"take1", "take2"}, true});
  const auto allowed = [&](VariableId move, Value turn) {
    return sketch.graph.any({sketch.is(bobs_turn, 1 - turn),
                             sketch.graph.at_most(system.read(move), system.read(tokens))});
  };
  const Expr taken =
      sketch.graph.if_then_else(system.read(bobs_turn), system.read(bob), system.read(ann));
  sketch.step(sketch.graph.all({allowed(ann, 0), allowed(bob, 1)}),
              {{tokens, sketch.graph.subtract(system.read(tokens), taken)},
               {bobs_turn, sketch.is(bobs_turn, 0)}});
  system.transitions.back().inputs = {ann, bob};
  system.transitions.back().movers = {0, 1};
  const Formula won =
      sketch.atom(sketch.graph.all({sketch.is(tokens, 0), sketch.is(bobs_turn, 1)}));

  const Answer answer =
      sketch.run({Formula::make(Op::CanForce, {unary(Op::Finally, won)}, "Ann", {0})})
          .answers.at(0);
  const std::vector<std::string> rules = {
      "when tokens = 4: Ann does take1", "else when bobs_turn = 1: Ann does take1",
      "else when tokens = 1: Ann does take1", "otherwise: Ann does take2"};
  const SystemModel model(sketch.system);
  EXPECT_EQ(rules_of(table_of(answer.evidence.value().strategy.value(), model,
                              *model.space().narrator())),
            rules);
}

}  // namespace
}  // namespace doxa::testing
