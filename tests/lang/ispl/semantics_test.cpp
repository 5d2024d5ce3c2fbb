#include <gtest/gtest.h>

#include "small_file.hpp"

namespace doxa::testing {
namespace {

struct KnownFile {
  std::string path;
  std::string verdicts;
  std::string states;
};

void expect_known_answers(const KnownFile& file) {
  for (const char* engine : {"explicit", "bdd"}) {
    const Checked checked = check_file(file.path, {.engine = engine});
    EXPECT_EQ(checked.verdicts(), file.verdicts)
        << file.path << ' ' << engine << checked.messages();
    EXPECT_EQ(explore_file(file.path, {.engine = engine}).states(), file.states) << file.path;
  }
}

// The verdicts are those of MCMAS 1.3.0, which says TRUE for E too.
TEST(IsplSemantics, Corners) {
  const KnownFile files[] = {
      {"protocol", "HHVHHH", "4"},           {"multi_assignment", "VVHHVHV", "6"},
      {"single_assignment", "HHVVVHH", "3"}, {"overflow", "HHVVHV", "4"},
      {"division", "HVHHEHH", "3"},          {"enums_and_bits", "HHHHHV", "3"},
      {"deadlock", "HVEVEEVEVEHVVHE", "3"},  {"no_initial_state", "EEEE", "0"},
      {"state_count", "HVVH", "9"},          {"knowledge", "HVHHVVHHVHHV", "6"},
      {"deontic", "HVHVHHHV", "3"},          {"fairness", "EVVEVEEEVE", "4"},
      {"fair_atl", "HVVVHHHH", "2"},         {"atl_until", "VVVHVHVH", "2"},
      {"precedence", "HHHHVHHHHVHVH", "3"},
  };
  for (const auto& [name, verdicts, states] : files) {
    expect_known_answers({"tests/lang/ispl/corners/" + name + ".ispl", verdicts, states});
  }
}

TEST(IsplSemantics, Examples) {
  expect_known_answers({"examples/ispl/dining_cryptographers.ispl", "HHHH", "64"});
  expect_known_answers({"examples/ispl/bit_transmission.ispl", "HHHV", "10"});
  expect_known_answers({"examples/ispl/matches.ispl", "HHH", "20"});
  expect_known_answers({"examples/ispl/tunnel.ispl", "HHV", "8"});
}

// Here x is 12, y is 3 and z is 0.
TEST(IsplSemantics, DivisionIsExactAndHasInfinities) {
  const std::pair<std::string, bool> cases[] = {
      {"1 / 10 + 2 / 10 = P.y / 10", true},
      {"P.y / 2 > 1 and P.y / 2 < 2", true},
      {"P.y / -2 < -1", true},
      {"P.x / (P.z - P.y) = 0 - 4", true},
      {"1 / P.y - 1 / P.x = 1 / 4", true},
      {"P.z / P.z = 0", true},
      {"P.x / P.z = P.y / P.z", true},
      {"P.x / P.z > P.y / P.z", false},
      {"-1 / P.z < P.y / P.z", true},
      {"-1 / P.z = P.y / P.z", false},
      {"P.x / P.z + P.y / P.z > 1000", true},
      {"P.x / P.z - P.y / P.z = 0", true},
      {"P.x / P.z - -1 / P.z > 1000", true},
      {"P.x / P.z * P.z = 0", true},
      {"P.y / (P.x / P.z) = 0", true},
      {"(P.x / P.z) / (P.y / P.z) >= 0", false},
      {"(P.x / P.z) / (P.y / P.z) <= 0", false},
      {"(P.x / P.z) / (P.y / P.z) * 0 = 0", true},
      {"P.x / P.z + -1 / P.z <> 0", true},
  };
  for (const auto& [condition, truth] : cases) {
    const Checked checked = SmallFile{.atoms = "p if " + condition + ";"}.check();
    EXPECT_EQ(checked.verdicts(), truth ? "H" : "V") << condition << checked.messages();
  }
}

TEST(IsplSemantics, OnlyAQuantifierOverNothingTemporalIsDroppedInADeadlock) {
  const SmallFile file{.protocol = "x = 0 : {a};",
                       .formulas =
                           "CTL* E p; CTL* A q; CTL* E K(P, A G q); LTL q; LTL K(P, q);"
                           "CTL* A(E q); CTL* E(p or A F p); LTL G q; LTL K(P, F q);"};
  EXPECT_EQ(file.check().verdicts(), "HVEVVEVEE");
}

TEST(IsplSemantics, WarnsOnlyOfOverflowsAndDeadlocksThatCanHappen) {
  const auto explore = [](const std::string& evolution) {
    return explore_text("small.ispl", SmallFile{.evolution = evolution}.text());
  };
  const Checked climbing = explore("x = x + 1 if Action = a;");
  EXPECT_TRUE(climbing.mentions("overflow: line 6 gives P.x a value that is outside 0..15"));
  EXPECT_TRUE(climbing.mentions("deadlock is reachable"));
  EXPECT_TRUE(explore("x = x / 2 if x > 0;").mentions("not a whole number"));
  EXPECT_EQ(explore("x = x + 1 if x < 15;").messages(), "");
  EXPECT_EQ(explore("x = x + 9 if Action = b;").messages(), "");
}

TEST(IsplSemantics, FormulasInDoxaSyntaxReadVariables) {
  const SmallFile file{.variables = "b : boolean; e : {u, v};",
                       .initial = "P.x = 12 and P.y = 3 and P.z = 0 and P.b = true and P.e = v"};
  const Checked checked = file.check(
      {.formulas = {"p & !q", "P.b & P.x < 99", "(P.x + 1) * 2 = 26 | r", "v = P.e & P.e != u",
                    "(P.y <> 3)", "-1 < P.z", "<g>G P.GreenStates", "GK(P, P.y / 2 > 1)"},
       .own_properties = false});
  EXPECT_EQ(checked.verdicts(), "HHHHVHHH") << checked.messages();
  for (const char* bad : {"P.x", "P.w = 1", "P.e = w", "P.Action = a", "K(g, p)", "P.x = 1.5"}) {
    EXPECT_FALSE(file.check({.formulas = {bad}}).loaded()) << bad;
  }
}

TEST(IsplSemantics, ARunNamesEachAction) {
  const std::string story = check_file("examples/ispl/tunnel.ispl").text();
  EXPECT_NE(story.find("does west_enters"), std::string::npos) << story;
  const std::string game =
      check_file("examples/ispl/matches.ispl", {.formulas = {"AG !bob_won"}}).text();
  EXPECT_NE(game.find("does take3"), std::string::npos) << game;
}

}  // namespace
}  // namespace doxa::testing
