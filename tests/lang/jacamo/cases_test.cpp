// Each folder of cases/ is a project in which no agent's output depends on timing. Its expected.txt
// is what JaCaMo printed: see bench/jacamo.py.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/language.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa::bdi {
namespace {

constexpr std::uint64_t runs_of_a_case = 4;

/// Each agent's lines in their order, one agent after another; then what stopped the run.
std::string printed_in_run(const Model& model, std::uint64_t seed) {
  const auto narrator = model.space().narrator();
  Stepper& stepper = narrator->stepper();
  Random random(seed);
  State state = stepper.sample_initial(random).value();
  std::vector<std::string> lines;
  std::vector<Hazard> hazards;
  for (State next = state; stepper.sample_step(state.data(), random, next.data(), hazards);
       state = next) {
    append_all(lines, narrator->describe_step(state.data(), next.data()).output);
  }
  std::ranges::stable_sort(lines, {},
                           [](const std::string& line) { return line.substr(0, line.find(']')); });
  append_all(lines, transformed(filtered(hazards, &Hazard::hides_steps), &Hazard::message));
  return joined(lines, "\n") + "\n";
}

class JacamoCase : public ::testing::TestWithParam<const char*> {};

TEST_P(JacamoCase, PrintsWhatJacamoPrints) {
  const auto project = std::filesystem::path("tests/lang/jacamo/cases") / GetParam();
  Sources sources;
  Diagnostics diagnostics;
  const std::vector<Language> all = languages();
  const auto models = std::ranges::find(all, "agentspeak", &Language::name)
                          ->load({sources.read(project.string()), sources, diagnostics, {}, {}});
  ASSERT_EQ(models.size(), 1U) << render(diagnostics.all().back());
  const Source& expected = sources.read((project.parent_path() / "expected.txt").string());
  for (std::uint64_t seed = 1; seed <= runs_of_a_case; ++seed) {
    ASSERT_EQ(printed_in_run(*models.front(), seed), expected.text()) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Recorded, JacamoCase,
                         ::testing::Values("arguments/app.mas2j", "failures/app.jcm",
                                           "guards/app.jcm", "properties/app.jcm", "relay/app.jcm",
                                           "tools/app.jcm", "workspaces/app.jcm"));

}  // namespace
}  // namespace doxa::bdi
