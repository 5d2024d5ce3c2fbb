#include "doxa/engine/simulate/tally.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "doxa/engine/simulate/interval.hpp"
#include "doxa/logic/printer.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"

namespace doxa::simulate {
namespace {

struct RandomSetting {
  explicit RandomSetting(std::uint64_t seed)
      : random(seed), model(testing::random_system(random, {.max_states = 40})) {
    RandomFormulas draw(random, {});
    for (const Formula& formula : {draw.ctl(2), draw.ctl(3), unary(Op::AG, draw.ctl(1)),
                                   unary(Op::All, draw.ltl(3)), draw.ctl_star(3)}) {
      properties.push_back({to_string(formula), formula});
    }
    if (random.one_in(3)) {
      fairness.push_back(draw.propositional(1));
    }
  }

  Tally sample(std::uint64_t runs, unsigned threads) {
    return sample_runs({model.space(), properties, fairness, 7, 12, budget}, runs, threads);
  }

  Random random;
  testing::SystemModel model;
  std::vector<Property> properties;
  std::vector<Formula> fairness;
  Budget budget;
};

TEST(Simulation, RefutesOnlyWhatIsViolated) {
  std::size_t refuted = 0;
  const std::uint64_t seeds = 300 * random_scale();
  for (std::uint64_t seed = 0; seed < seeds && !HasFailure(); ++seed) {
    RandomSetting setting(seed);
    const Tally tally = setting.sample(8, 1);
    testing::NaiveChecker naive(setting.model.space(), setting.fairness);
    for (std::size_t i = 0; i < setting.properties.size(); ++i) {
      if (tally.scores[i].refutation) {
        ++refuted;
        EXPECT_EQ(naive.verdict(setting.properties[i].formula), Verdict::Violated)
            << "seed " << seed << ": " << setting.properties[i].name;
      }
    }
  }
  EXPECT_GT(refuted, seeds / 2);
}

TEST(Simulation, DoesNotDependOnTheNumberOfThreads) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    RandomSetting setting(seed);
    const Tally alone = setting.sample(500, 1);
    const Tally shared = setting.sample(500, 3);
    EXPECT_EQ(alone.runs, shared.runs);
    EXPECT_EQ(alone.steps, shared.steps);
    EXPECT_EQ(alone.stop, shared.stop);
    for (std::size_t i = 0; i < alone.scores.size(); ++i) {
      EXPECT_EQ(alone.scores[i].counts, shared.scores[i].counts);
      EXPECT_EQ(alone.scores[i].refutation, shared.scores[i].refutation);
    }
  }
}

TEST(Interval, HasTheClosedFormsAtItsEnds) {
  // With no success in n trials the upper end p solves (1 - p)^n = 0.025; with one, the lower end
  // solves (1 - p)^n = 0.975.
  for (const std::uint64_t trials : {1, 10, 1000, 1'000'000}) {
    const double root = 1 / static_cast<double>(trials);
    EXPECT_EQ(confidence_interval(0, trials, 0.95).lower, 0);
    EXPECT_NEAR(confidence_interval(0, trials, 0.95).upper, 1 - std::pow(0.025, root), 1e-9);
    EXPECT_NEAR(confidence_interval(1, trials, 0.95).lower, 1 - std::pow(0.975, root), 1e-9);
    EXPECT_EQ(confidence_interval(trials, trials, 0.95).upper, 1);
  }
}

TEST(Interval, CoversTheTrueValueAtLeastAsOftenAsItSays) {
  constexpr std::uint64_t trials = 60;
  for (const double truth : {0.003, 0.05, 0.2, 0.5, 0.77, 0.99}) {
    double coverage = 0;
    double chance = std::pow(1 - truth, trials);
    for (std::uint64_t successes = 0; successes <= trials; ++successes) {
      const Interval interval = confidence_interval(successes, trials, 0.9);
      coverage += interval.lower <= truth && truth <= interval.upper ? chance : 0;
      chance *= static_cast<double>(trials - successes) / static_cast<double>(successes + 1) *
                truth / (1 - truth);
    }
    EXPECT_GE(coverage, 0.9) << truth;
    EXPECT_LT(coverage, 0.995) << truth;
  }
}

}  // namespace
}  // namespace doxa::simulate
