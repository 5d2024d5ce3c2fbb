// Every engine through the whole way on seeded random systems: child process, replay of the
// evidence, the story, JSON, and replay of what JSON saved.

#include <gtest/gtest.h>

#include "doxa/api/replay.hpp"
#include "doxa/api/run.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/report/json.hpp"
#include "support/checking.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"

namespace doxa::testing {
namespace {

std::vector<std::unique_ptr<Model>> load_random_system(const LoadRequest& request) {
  Random random(std::stoull(request.parameters.at("seed")));
  std::vector<std::unique_ptr<Model>> models;
  models.push_back(std::make_unique<SystemModel>(random_system(random, {.max_states = 40})));
  return models;
}

Settings random_settings(std::uint64_t seed) {
  Random random(seed, 1);
  RandomFormulas draw(random, {.agents = 2, .knowledge = true});
  Settings settings{.parameters = {{"seed", std::to_string(seed)}}, .bound = 6};
  for (const Formula& formula :
       {draw.ctl(2), draw.ctl(3), unary(Op::AG, draw.ctl(2)), draw.ctl_star(3), draw.ltl(3),
        unary(Op::Exists, draw.ltl(2)), unary(Op::AG, draw.propositional(2))}) {
    settings.formulas.push_back(to_string(formula));
  }
  if (random.one_in(3)) {
    settings.fairness.push_back(to_string(draw.propositional(1)));
  }
  return settings;
}

void expect_right_and_replayable(const Report& report, const LoadedFile& file, bool decides_all) {
  const Subject& subject = file.subjects().at(0);
  NaiveChecker naive(subject.model->space(), subject.fairness);
  for (std::size_t i = 0; i < subject.properties.size(); ++i) {
    const PropertyResult& result = report.runs.at(0).results.at(i);
    if (decides_all || result.verdict != Verdict::Unknown) {
      const Formula& formula = subject.properties[i].formula;
      Verdict expected = naive.verdict(formula);
      if (expected == Verdict::Holds && naive.is_vacuous(formula)) {
        expected = Verdict::Vacuous;
      }
      EXPECT_EQ(result.verdict, expected) << verdicts_text(report, {.verbose = true});
    }
  }
  const Report replayed = replay(file, read_saved_report(Source("saved", to_json(report))));
  EXPECT_EQ(count_misfits(replayed), 0U) << replay_text(replayed, {});
  EXPECT_FALSE(verdicts_text(report, {.verbose = true}).empty());
}

TEST(RoundTrip, OfEveryEngine) {
  const Language language{"random", {".random"}, {}, load_random_system};
  const std::string engines[] = {"auto", "explicit", "bdd", "bmc-sat", "ic3", "bmc-bdd"};
  for (std::uint64_t seed = 0; seed < 36 * random_scale() && !HasFailure(); ++seed) {
    Settings settings = random_settings(seed);
    settings.engine = engines[seed % 6];
    SCOPED_TRACE(settings.engine + ", seed " + std::to_string(seed));
    const LoadedFile file(request_for("system.random", "", settings), {&language, 1});
    ASSERT_TRUE(file.ok()) << render(file.diagnostics().at(0));
    expect_right_and_replayable(check_loaded(file, settings).report, file, seed % 6 < 3);

    Budget budget;
    const SimulationOptions simulation{.seed = seed, .step_limit = 20, .runs = 4};
    expect_right_and_replayable(
        (seed % 2 == 0 ? execute(file, simulation, budget) : estimate(file, simulation, budget)),
        file, false);
  }
}

}  // namespace
}  // namespace doxa::testing
