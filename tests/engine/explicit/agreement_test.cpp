// The engine against the naive checker, on seeded random games and formulas.

#include <gtest/gtest.h>

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/logic/lasso.hpp"
#include "doxa/logic/printer.hpp"
#include "engine/explicit/rule_model.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/recording.hpp"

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

bool is_real_run(const Path& path, NaiveChecker& naive) {
  std::vector<std::size_t> states;
  bool real = true;
  for (const State& state : path.states) {
    const std::size_t next = naive.index_of(state);
    real &= naive.exists(next);
    real &= states.empty() ? naive.is_initial(next) : naive.is_step(states.back(), next);
    states.push_back(next);
  }
  if (path.loop) {
    real &= naive.is_step(states.back(), states.at(*path.loop));
    for (const NaiveChecker::Set& set : naive.fairness()) {
      real &= std::ranges::any_of(std::span(states).subspan(*path.loop),
                                  [&](std::size_t state) { return set[state]; });
    }
  }
  return real;
}

void expect_real_evidence(const Formula& formula, const Answer& answer, NaiveChecker& naive) {
  const std::vector<Path>& paths = answer.evidence.value().paths;
  for (const Path& path : paths) {
    ASSERT_TRUE(is_real_run(path, naive));
    if (path.link && !path.link->unrelated) {
      const std::size_t there =
          naive.index_of(paths.at(path.link->path).states.at(path.link->position));
      const std::size_t here = naive.index_of(path.states.at(path.link->own_position));
      ASSERT_TRUE(path.link->agents.empty() ? here == there
                                            : naive.look_alike(here, there, path.link->agents));
    }
  }
  const Path& run = paths.at(0);
  const bool holds = answer.verdict == Verdict::Holds;
  ASSERT_EQ(naive.label(formula)[naive.index_of(run.states[0])], holds);
  if (formula.op() == (holds ? Op::Exists : Op::All) && run.loop) {
    const StateValue value = [&](const Formula& part, std::size_t position) -> bool {
      return naive.label(part)[naive.index_of(run.states[position])];
    };
    ASSERT_EQ(evaluate_on_lasso(formula.operand(), run.states.size(), *run.loop, value), holds);
  }
}

/// Returns how many formulas were decided.
std::size_t expect_sound(const RandomCase& test, const Recording& recording) {
  NaiveChecker naive(test.model.space(), test.setting.fairness);
  std::size_t decided = 0;
  for (std::size_t i = 0; i < test.formulas.size(); ++i) {
    SCOPED_TRACE(to_string(test.formulas[i]));
    const Answer& answer = recording.answers.at(i);
    if (answer.verdict == Verdict::Unknown) {
      EXPECT_NE(answer.reason, "");
      continue;
    }
    ++decided;
    EXPECT_EQ(answer.verdict, naive.verdict(test.formulas[i]));
    if (answer.verdict == Verdict::Violated || answer.evidence) {
      expect_real_evidence(test.formulas[i], answer, naive);
    }
  }
  return decided;
}

TEST(Agreement, OnWholeSpaces) {
  for (std::uint64_t seed = 0; seed < 600 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed);
    const auto engine = std::array{check_as_usual, check_eagerly, check_by_sweeps}[seed % 3];
    const Recording recording = record(engine, test.model, test.formulas, test.setting);
    EXPECT_EQ(expect_sound(test, recording), test.formulas.size());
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
    decided += expect_sound(test, record(engine, damaged, test.formulas, test.setting));
    asked += test.formulas.size();
  }
  EXPECT_GT(decided, asked / 2);
  EXPECT_LT(decided, asked);
}

}  // namespace
}  // namespace doxa::testing
