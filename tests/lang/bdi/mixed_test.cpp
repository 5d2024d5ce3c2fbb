#include <gtest/gtest.h>

#include <array>

#include "doxa/model/narrator.hpp"
#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

/// The first or a later agent of a token ring, in Gwendolen, AgentSpeak and GOAL.
std::array<std::string, 3> ring_member(bool starts, const std::string& next) {
  const std::string deeds = "+busy, -busy, .send(" + next + ", :tell, token), +logged";
  const std::string body = " <- +busy; -busy; .send(" + next + ", tell, token); +logged.";
  const std::string actions =
      "insert(busy) + delete(busy) + " + next + ".send(:token) + insert(logged). } }";
  if (starts) {
    return {gwen({doing(deeds)}), "!g. +!g" + body,
            "main module [exit=always] { program { if true then " + actions};
  }
  return {gwen({{"", "+.received(:tell, token) : {True} <- " + deeds + ";"}}), "+token" + body,
          "main module { program { if bel(received(_, token), not(logged)) then " + actions};
}

TEST(MixedSystems, GiveTheTokenRingTheSameVerdictsInAnyLanguages) {
  const std::vector<std::string> claims = {
      "[] ~((B(a, busy) & B(b, busy)) || (B(b, busy) & B(c, busy)))",
      "<> (B(a, logged) & B(b, logged) & B(c, logged))",
      "[] (B(b, logged) -> B(a, logged))",
      "[] ~B(c, busy)",
      "~B(c, busy) U B(b, busy)",
      "<> D(c, send(token, a))",
      "<> ItD(b, send(c, 1, token))",
  };
  // The last mix is left out: among GOAL agents alone, every message goes to all.
  for (std::size_t mix = 0; mix < 26; ++mix) {
    Team team({ring_member(true, "b")[mix % 3], ring_member(false, "c")[mix / 3 % 3],
               ring_member(false, "a")[mix / 9]});
    EXPECT_EQ(team.check_psl(claims).verdicts(), "HHVVHHH") << mix;
  }
}

TEST(MixedSystems, LetAgentSpeakAnswerGoal) {
  Team team({"init module { program { if true then b.send(?p(_)). } } main module { }", "p(1)."});
  EXPECT_EQ(team.check_psl({"<> B(a, received(b, p(1)))"}).verdicts(), "H");
}

TEST(MixedSystems, StopAgentsOfEveryLanguage) {
  for (const std::string& other : ring_member(true, "a")) {
    Team team({"!g. +!g <- .df_register(s); .stopMAS.", other});
    EXPECT_EQ(team.check_psl({"<> B(b, logged)", "[] ~B(b, logged)", "[] ~B(b, received(_, _))"})
                  .truths(),
              "VVH")
        << other;
  }
}

TEST(MixedSystems, LetAnEnvironmentLoseAQuestion) {
  Team team({"!g. +!g <- .send(b, askOne, p, A); +A.", "p."},
            "message _ -> _ : _ _ do choose { deliver | skip };");
  EXPECT_EQ(team.check_psl({"<> B(a, p)", "[] ~B(a, p)"}).verdicts(), "VV");
}

TEST(MixedSystems, LoadTheirSavedStatesAndSurviveDamagedOnes) {
  for (const char* program :
       {"init module { goals { p. } } main module [exit=always] { program { if goal(p) then m. } } "
        "module m { program [order=linearall] { if bel(me(X) ; agent(X)) then insert(q) + "
        "insert(p). } }",
        "!g. +!g <- .random(R); .wait(R) ||| a."}) {
    Team team({program});
    const std::unique_ptr<Model> model = team.load();
    const auto narrator = model->space().narrator();
    Stepper* const stepper = &narrator->stepper();
    Random random(1);
    State state = stepper->sample_initial(random).value();
    std::vector<Hazard> hazards;
    for (State next = state;
         stepper->sample_step(state.data(), random, next.data(), hazards) && next != state;
         state = next) {
      const std::string saved = narrator->save(next.data());
      EXPECT_EQ(narrator->load(saved), next);
      for (std::size_t i = 0; i < saved.size(); i += 1 + saved.size() / 100) {
        if (const auto damaged = narrator->load(saved.substr(0, i) + saved.substr(i + 1))) {
          stepper->is_step(damaged->data(), damaged->data());
        }
      }
    }
  }
}

TEST(MixedSystems, CheckTheExample) {
  const Checked checked = doxa::testing::check_file("examples/bdi/mixed.ail",
                                                    {.property_files = {"examples/bdi/mixed.psl"}});
  EXPECT_EQ(checked.verdicts(), "HV");
  EXPECT_EQ(checked.messages(), "");
}

}  // namespace
}  // namespace doxa::bdi::testing
