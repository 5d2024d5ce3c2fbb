// A newcomer's slips: each must get a message, and above all none may pass for a plain "holds".

#include <gtest/gtest.h>

#include "doxa/api/replay.hpp"
#include "doxa/api/run.hpp"
#include "lang/can/programs.hpp"
#include "support/checking.hpp"

namespace doxa::testing {
namespace {

constexpr const char* library = R"(
  capacity 2; bound 2;
  agent Reader { fact Busy; action read { add Busy(self); } join; }
)";

TEST(Slips, AMisspeltBeliefInCan) {
  const auto lint = [](const std::string& context) {
    return lint_text(
        "agent.can",
        can_program("teabag", "main", "main : " + context + " <- brew.\nmain : true <- brew.",
                    "brew : true <- <{}, {done}>"));
  };
  EXPECT_TRUE(lint("teabg").mentions("did you mean 'teabag'?"));
  EXPECT_EQ(lint("teabag & done & flood").messages(), "");
}

TEST(Slips, SymbolsOfOtherLanguagesAreErrors) {
  const Checked ispl = lint_text("model.ispl", "// it's a comment\nAgent P == ");
  EXPECT_TRUE(ispl.mentions("1:1: error") && ispl.mentions("write '--'")) << ispl.messages();
  EXPECT_TRUE(ispl.mentions("write '='") && !ispl.mentions("unexpected")) << ispl.messages();
  const Checked agent = check_text("a.asl", "+!g : 1 != 2 <- +p.", {.formulas = {"true"}});
  EXPECT_FALSE(agent.loaded());
  EXPECT_TRUE(agent.mentions("write '\\=='")) << agent.messages();
}

TEST(Slips, AQuantifierOverNobody) {
  const Checked checked = check_text(
      "model.omas", library,
      {.formulas = {"for every x, never Busy(x)", "at any time, for every x, never Busy(x)",
                    "AG forall x. Busy(x) -> active(x)"},
       .engine = "auto"});
  ASSERT_EQ(checked.verdicts(), "EVH") << checked.messages();
  EXPECT_EQ(checked.result(0).vacuity, Vacuity{Vacuity::Kind::NobodyAtStart});
  EXPECT_EQ(checked.result(2).vacuity, std::nullopt);
}

TEST(Slips, RunsMonitorQuantifiedInvariants) {
  const LoadedFile file(
      request_for("model.omas", library,
                  {.formulas = {"AG forall x. !Busy(x)", "AG forall x. Busy(x) -> active(x)",
                                "AG forall x. AF Busy(x)"}}));
  Budget budget;
  SimulationOptions options;
  options.step_limit = 50;
  const Checked run{execute(file, options, budget, nullptr)};
  EXPECT_EQ(run.verdicts(), "VUU");
  EXPECT_EQ(run.result(1).observed, "met so far");
  EXPECT_EQ(run.result(2).observed, "not monitored");
}

TEST(Slips, AStrategyThatWinsOnlyBecauseRunsStop) {
  const std::string model = R"(
    Agent P Vars: n : 0..1; end Vars Actions = {go}; Protocol: Other : {go}; end Protocol
      Evolution: n = n + 1 if Action = go; end Evolution end Agent
    Evaluation one if P.n = 1; end Evaluation InitStates P.n = 0; end InitStates
    Groups g = {P}; end Groups Formulae <g>F (one and !one); <g>F one; end Formulae)";
  for (const char* engine : {"explicit", "bdd"}) {
    const Checked checked = check_text("model.ispl", model, {.engine = engine});
    ASSERT_EQ(checked.verdicts(), "EH") << checked.messages();
    EXPECT_EQ(checked.result(0).vacuity, Vacuity{Vacuity::Kind::EveryRunStops}) << engine;
    EXPECT_EQ(checked.result(1).vacuity, std::nullopt) << engine;
  }
}

TEST(Slips, AStrategyServesEveryInitialState) {
  const std::string model = R"(
    Agent P Vars: n : 0..2; end Vars Actions = {up, down}; Protocol: Other : {up, down}; end Protocol
      Evolution: n = 1 if n = 0 and Action = up; n = 1 if n = 2 and Action = down; end Evolution
    end Agent
    Evaluation one if P.n = 1; end Evaluation InitStates P.n = 0 or P.n = 2; end InitStates
    Groups g = {P}; end Groups Formulae <g>F one; end Formulae)";
  for (const char* engine : {"explicit", "bdd"}) {
    const std::string text = check_text("model.ispl", model, {.engine = engine}).text();
    EXPECT_NE(text.find(": P does up"), std::string::npos) << text;
    EXPECT_NE(text.find(": P does down"), std::string::npos) << text;
  }
}

TEST(Slips, ATemporalWordWhereAConditionBelongs) {
  const Checked checked = check_file("examples/ispl/bit_transmission.ispl",
                                     {.formulas = {"never eventually acknowledged"}});
  EXPECT_TRUE(checked.mentions("'eventually' cannot stand here")) << checked.messages();
}

TEST(Slips, ReplayAgainstAModelInAnotherLanguage) {
  const Report saved = check_file("examples/can/uav.can").report;
  EXPECT_THROW(request_for_replay({.path = "door.ispl"}, saved), InputError);
  EXPECT_EQ(request_for_replay({.path = "copy.CAN"}, saved).inputs.language, "can");
  EXPECT_EQ(request_for_replay({.path = "copy.txt"}, saved).inputs.language, "can");
}

}  // namespace
}  // namespace doxa::testing
