// Reduced searches of seeded random programs against whole ones.

#include <gtest/gtest.h>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/reduce/audit.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "lang/can/naive_agent.hpp"
#include "lang/can/programs.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

std::string formula_about_an_agent(Random& random) {
  constexpr const char* atoms[] = {"b0",          "b1",        "b2",         "!b0",
                                   "!b1",         "!b2",       "(b0 & !b1)", "@failure",
                                   "@no_failure", "@finished", "@all_done",  "!@empty_intention"};
  constexpr const char* shapes[] = {"AG ({} | {})",        "AF ({} & {})",    "EF ({} & {})",
                                    "A (G F {} | F G {})", "A ({} U {})",     "AG ({} -> AF {})",
                                    "AG ({} -> EF {})",    "EF ({} & EG {})", "AG !({} & {})",
                                    "E (G F {} & G F {})"};
  const char* first = atoms[random.below(std::size(atoms))];
  const char* second = atoms[random.below(std::size(atoms))];
  return fmt::format(fmt::runtime(shapes[random.below(std::size(shapes))]), first, second);
}

/// A random program with two events or more, one formula, and some of the variations.
ModelRequest random_request(std::uint64_t seed) {
  Random random(seed, 3);
  naive::Program program = naive::RandomPrograms(seed).next();
  program.external.push_back((program.external[0] + 1 + random.below(3)) % 4);
  Settings settings{.flags = {{"--max-depth", "3"}},
                    .formulas = {formula_about_an_agent(random)},
                    .own_properties = false};
  for (const char* flag : {"--fair", "--blocking-parallel", "--blocking-failure"}) {
    if (random.one_in(3)) {
      settings.flags[flag];
    }
  }
  return request_for("random.can", program.text(), settings);
}

Recording checked_with(const Subject& subject, const explicit_engine::Tuning& tuning, bool reduce) {
  return record([&](const Task& task) { explicit_engine::check(task, tuning); }, *subject.model,
                transformed(subject.properties, &Property::formula),
                {.fairness = subject.fairness,
                 .options = {1, reduce},
                 .limits = {.states = reduce ? 0U : 5000U}});
}

TEST(CanReduction, IntentionsDeclareWhatTheirStepsDo) {
  for (std::uint64_t seed = 0; seed < 60 * random_scale(); ++seed) {
    const LoadedFile file(random_request(seed));
    const Subject& subject = file.subjects().at(0);
    const Observed observed =
        explicit_engine::observed_by(transformed(subject.properties, &Property::formula), {});
    ASSERT_EQ(explicit_engine::audit(subject.model->space(), observed, 150), std::nullopt) << seed;
  }
}

TEST(CanReduction, KeepsVerdicts) {
  const auto search_reduced = [](const Task& task) {
    const std::unique_ptr<Partitioned> partitioned = partitioned_view(task.model.space());
    explicit_engine::Search(task, partitioned.get(), {.falls_back = false}).finish();
  };
  std::size_t smaller = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale(); ++seed) {
    const LoadedFile file(random_request(seed));
    const Subject& subject = file.subjects().at(0);
    const Recording whole = checked_with(subject, {}, false);
    if (!whole.counted.complete) {
      continue;
    }
    const Recording reduced =
        record(search_reduced, *subject.model, {subject.properties[0].formula}, {subject.fairness});
    const Recording raced = checked_with(
        subject, {.reduce_from = 1, .first_plan = explicit_engine::Plan::ByStops}, true);
    ASSERT_EQ(reduced.answers.at(0).verdict, whole.answers.at(0).verdict) << seed;
    ASSERT_EQ(raced.answers.at(0).verdict, whole.answers.at(0).verdict) << seed;
    smaller += std::stoul(reduced.counted.states) < std::stoul(whole.counted.states) ? 1 : 0;
  }
  EXPECT_GT(smaller, 40 * random_scale());
}

TEST(CanReduction, IntentionsThatNeverMeetAreNotInterleaved) {
  const std::string text = can_program("", for_each_number(30, "e{0}", ", "),
                                       for_each_number(30, "e{0} : true <- a{0}; a{0}."),
                                       for_each_number(30, "a{0} : true <- <{{}}, {{b{0}}}>"));
  Settings settings{.formulas = {"AG EF b1"}, .own_properties = false};
  EXPECT_EQ(check_text("apart.can", text, settings).verdicts(), "H");
  settings.flags["--fair"];
  settings.formulas = {"AF b1"};
  EXPECT_EQ(check_text("apart.can", text, settings).verdicts(), "H");
}

TEST(CanReduction, LeavesAloneAFormulaThatCountsSteps) {
  const LoadedFile file(request_for(
      "two.can", can_program("", "e1, e2", for_each_number(2, "e{0} : true <- act; act."),
                             "act : true <- <{}, {}>")));
  EXPECT_TRUE(checked_with(file.subjects().at(0), {.reduce_from = 1}, true).counted.complete);
}

}  // namespace
}  // namespace doxa::testing
