// The engine against the naive checker, on seeded random games and formulas.

#include <gtest/gtest.h>

#include <set>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/search/explorer.hpp"
#include "engine/explicit/rule_model.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/soundness.hpp"

namespace doxa::testing {
namespace {

/// With `faulty`, the same game with some steps hidden behind faults and some atoms undefined.
Rules random_game(std::uint64_t seed, bool faulty) {
  Random random(seed);
  const auto size = static_cast<Word>(1 + random.below(12));
  Rules rules{.traits = {.stops_repeat = random.one_in(2), .has_views = true, .is_game = true},
              .initial_count = std::min<Word>(size, random.one_in(2) ? 1 : random.below(4))};
  rules.steps = [=](Word state, StepSink& sink, const auto& add) {
    Random local(seed, 100 + state);
    const bool fault = local.one_in(6) && faulty;
    if (fault) {
      sink.report({.message = "fault"});
    }
    const std::uint32_t own = local.one_in(8) ? 0 : 1 + local.below(2);
    const std::uint32_t others = 1 + local.below(2);
    for (std::uint32_t joint = 0; joint < (fault ? own / 2 : own * others); ++joint) {
      const std::uint32_t moves[] = {joint / others, joint % others};
      sink.begin_choice(moves);
      for (auto outcomes = local.one_in(3) ? local.below(3) : 1; outcomes > 0; --outcomes) {
        add(local.one_in(2) ? (state + 1) % size : local.below(size));
      }
    }
  };
  rules.atom = [=](Word state, AtomId atom) {
    Random local(seed, 1000 + 3 * state + atom);
    return local.one_in(20) && faulty ? Truth::Unknown : truth_of(local.one_in(2));
  };
  rules.view = [=](Word state, AgentId agent) {
    return Random(seed, 2000 + 2 * state + agent).below(4);
  };
  return rules;
}

struct RandomCase {
  explicit RandomCase(std::uint64_t seed) : model(random_game(seed, false)) {
    Random random(seed, 1);
    RandomFormulas draw(random, {3, 2, true, true, true});
    for (auto count = random.one_in(2) ? 0 : 1 + random.below(2); count > 0; --count) {
      setting.fairness.push_back(random.one_in(4) ? draw.ctl(2) : draw.propositional(1));
    }
    formulas = {draw.ctl(2),
                draw.ctl(4),
                draw.ctl_star(4),
                unary(Op::All, draw.ltl(3)),
                unary(Op::Exists, draw.ltl(3)),
                unary(Op::AG, draw.propositional(2))};
  }

  RuleModel model;
  Setting setting;
  std::vector<Formula> formulas;
};

/// Looks at the graph after every level, so that partial graphs and dives decide most cases.
void check_eagerly(const Task& task) {
  explicit_engine::check(task, {.first_look = 2, .growth = 1, .always_explored = 0});
}

void check_by_sweeps(const Task& task) {
  explicit_engine::check(task, {.sweep_from = 0});
}

void check_as_usual(const Task& task) {
  explicit_engine::check(task, {});
}

TEST(Agreement, OnWholeSpaces) {
  for (std::uint64_t seed = 0; seed < 600 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed);
    const auto engine = std::array{check_as_usual, check_eagerly, check_by_sweeps}[seed % 3];
    const Recording recording = record(engine, test.model, test.formulas, test.setting);
    EXPECT_EQ(expect_sound(test.model, test.formulas, test.setting, recording),
              test.formulas.size());
  }
}

TEST(Agreement, WhatIsDecidedDespiteFaultsOrLimitsIsRight) {
  std::size_t decided = 0;
  std::size_t asked = 0;
  for (std::uint64_t seed = 0; seed < 600 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomCase test(seed);
    const bool faulty = seed % 2 == 0;
    test.setting.limits.states = faulty ? 0 : 1 + seed % 5;
    const RuleModel damaged(random_game(seed, faulty));
    const auto engine = seed % 4 < 2 ? check_as_usual : check_by_sweeps;
    decided += expect_sound(test.model, test.formulas, test.setting,
                            record(engine, damaged, test.formulas, test.setting));
    asked += test.formulas.size();
  }
  EXPECT_GT(decided, asked / 2);
  EXPECT_LT(decided, asked);
}

/// Every state is initial, so that there are enough at once to be expanded and labelled in bulk.
System wide_system(Random& random, bool faults) {
  System system = random_system(random, {.max_agents = 5, .faults = faults});
  system.add_variable({"idle", {}, {0, 2}});
  system.initial = Expressions::yes;
  return system;
}

TEST(Agreement, OnSpacesThatAreLabelledInBulk) {
  for (std::uint64_t seed = 0; seed < 12 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SystemModel model(wide_system(random, false));
    RandomFormulas draw(random, {});
    const std::vector formulas = {unary(Op::AG, draw.propositional(3)), draw.ctl(3)};
    EXPECT_EQ(expect_sound(model, formulas, {}, record(check_as_usual, model, formulas)), 2U);
  }
}

TEST(Agreement, OnGraphsThatAreExpandedInBulk) {
  using explicit_engine::Explorer;
  for (std::uint64_t seed = 0; seed < 20 * random_scale(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SystemModel model(wide_system(random, true));
    Budget budget;
    Explorer explorer(model.space(), Explorer::Keep::Edges, 2, budget);
    explorer.finish();
    explicit_engine::Graph graph = explorer.graph();
    graph.stops_repeat = false;
    for (explicit_engine::StateId id = 0; id < graph.size(); ++id) {
      StepList list(model.space().width(), false);
      explorer.stepper().expand(graph.states[id], list);
      std::set<explicit_engine::StateId> expected;
      for (std::size_t i = 0; i < list.size(); ++i) {
        expected.insert(graph.states.find(list[i]).value());
      }
      ASSERT_TRUE(std::ranges::is_permutation(graph.successors(id), expected));
      ASSERT_EQ(graph.open[id], !list.is_complete());
    }
  }
}

}  // namespace
}  // namespace doxa::testing
