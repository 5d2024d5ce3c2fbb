#include <gtest/gtest.h>

#include "doxa/evidence/check/paths.hpp"
#include "support/checking.hpp"
#include "support/counter_model.hpp"

namespace doxa::testing {
namespace {

struct EvidenceCase {
  std::string formula;
  Verdict verdict;
  std::vector<std::vector<std::size_t>> runs;  ///< The counter's values.
  std::optional<std::size_t> loop;
  std::optional<Path::Link> link;
  std::string misfit;
  std::vector<std::string> fairness;
};

std::string misfit_in(const EvidenceCase& test) {
  const LoadedFile file(request_for(
      "counter.ispl", counter_model("2"),
      {.formulas = {test.formula}, .fairness = test.fairness, .own_properties = false}));
  const Subject& subject = file.subjects().at(0);
  const std::unique_ptr<Stepper> stepper = subject.model->space().stepper();
  Random random(1);
  std::vector<Hazard> hazards;
  std::vector<State> states(3, *stepper->sample_initial(random));
  stepper->sample_step(states[0].data(), random, states[1].data(), hazards);
  stepper->sample_step(states[1].data(), random, states[2].data(), hazards);

  Evidence evidence;
  for (const std::vector<std::size_t>& run : test.runs) {
    Path& path = evidence.paths.emplace_back();
    for (const std::size_t value : run) {
      path.states.push_back(states[value]);
    }
  }
  evidence.paths.front().loop = test.loop;
  evidence.paths.back().link = test.link;
  return EvidenceCheck(subject, *stepper)
      .misfit_of(evidence, subject.properties[0].formula, test.verdict)
      .value_or("");
}

TEST(EvidenceCheck, FindsEachKindOfMisfit) {
  using enum Verdict;
  const std::string unbroken = "the run does not break the property";
  const std::string knows = "AG K(Watcher, top)";
  const EvidenceCase cases[] = {
      {"AG !top", Violated, {{0, 1, 2}}},
      {"EF top", Holds, {{0, 1, 2}}},
      {"GF !top", Violated, {{0, 1, 2}}, 2},
      {knows, Violated, {{0, 1, 2}, {0, 1}}, {}, {{0, 2, 1, {1}}}},
      {"AG !top", Violated, {{}}, {}, {}, "it is not made of states of the model"},
      {"AG !top", Violated, {{1, 2}}, {}, {}, "the start is not an initial state"},
      {"AG !top", Violated, {{0, 2}}, {}, {}, "step 1 is not a step of the model"},
      {"AG !top", Violated, {{0, 1}}, {}, {}, unbroken},
      {"EF top", Holds, {{0, 1}}, {}, {}, "the run does not meet the property"},
      {"AF top", Violated, {{0, 1, 2}}, 2, {}, unbroken},
      {"FG top", Violated, {{0, 1, 2}}, 2, {}, unbroken},
      {"GF !top",
       Violated,
       {{0, 1, 2}},
       1,
       {},
       "step 3, which closes the loop, is not a step of the model"},
      {"GF !top",
       Violated,
       {{0, 1, 2}},
       2,
       {},
       "the loop never meets the fairness condition !top",
       {"!top"}},
      {knows,
       Violated,
       {{0, 1, 2}, {0}},
       {},
       {{0, 2, 0, {1}}},
       "in run 2, Watcher can tell step 0 from step 2 of run 1"},
      {knows,
       Violated,
       {{0, 1, 2}, {0, 1}},
       {},
       {{0, 2, 1}},
       "in run 2, its step 1 is not the state of step 2 of run 1"},
      {knows,
       Violated,
       {{0, 1, 2}, {0, 1}},
       {},
       {{0, 3, 1, {1}}},
       "in run 2, it is linked to a state that is not there"},
  };
  for (const EvidenceCase& test : cases) {
    EXPECT_EQ(misfit_in(test), test.misfit) << test.formula;
  }
}

}  // namespace
}  // namespace doxa::testing
