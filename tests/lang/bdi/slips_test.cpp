// Slips in properties and environments, which must not pass in silence.

#include <gtest/gtest.h>

#include "doxa/api/replay.hpp"
#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

using doxa::testing::check_loaded;
using doxa::testing::request_for;

constexpr const char* shopper = "!shop. +!shop <- buy(tea); +happy(much).";

TEST(AgentSlips, ANameThatNoProgramHas) {
  Team team({shopper}, "action buy(X) do +sold(X);");
  const std::pair<const char*, const char*> cases[] = {
      {"never B(a, hapy(_))", "did you mean 'happy'?"},
      {"AG !B(a, happy(mutch))", "did you mean 'much'?"},
      {"G !Fact(solt(_))", "did you mean 'sold'?"},
      {"G !D(a, bye)", "can make D(a, bye) true"},
  };
  for (const auto& [formula, message] : cases) {
    const Checked checked = team.check({formula});
    EXPECT_EQ(checked.verdicts(), "E") << formula;
    EXPECT_TRUE(checked.mentions(message)) << checked.messages();
  }
  EXPECT_TRUE(team.check_psl({"[] ~B(a, hapy)"}).mentions("did you mean 'happy'?"));
  EXPECT_EQ(team.check({"G !D(a, buy(_))", "F B(a, happy(_)[source(self)])"}).messages(), "");
  EXPECT_TRUE(team.check({"never happy"}).mentions("atoms look like B(agent, belief)"));
}

TEST(AgentSlips, InAnEnvironment) {
  const std::pair<const char*, const char*> cases[] = {
      {"facts stock(1); percept stok(N);", "did you mean 'stock/1'?"},
      {"facts stock(1); turn if ~stock(1, 2) do skip;", "makes stock/2 true"},
      {"parameter items = 1; facts stock(items);", "not the value of that parameter"},
      {"facts p q; turn if p & q do -p;", "write ','"},
      {"parameter n = 1; input x; rule r :- n(_), x, agent(_); turn if r, ~y do +y; percept y;",
       ""},
      {"turn if ~y, X = y do +X;", ""},
  };
  for (const std::string action = "action buy(_); "; const auto& [text, message] : cases) {
    const Checked checked = Team({shopper}, action + text).check({"true"});
    EXPECT_TRUE(checked.mentions(message)) << text << checked.messages();
    EXPECT_EQ(checked.messages().empty(), std::string_view(message).empty()) << checked.messages();
  }
}

TEST(AgentSlips, AMessageThatIsLostIsToldOf) {
  const Team team({"!g. +!g <- .send(b, tell, p).", ""},
                  "message _ -> _ : _ _ do choose { deliver | skip };");
  EXPECT_NE(team.check({"F B(b, p)"}).text().find("does not deliver the message"),
            std::string::npos);
  EXPECT_EQ(team.check({"G !B(b, p)"}).text().find("does not deliver"), std::string::npos);
}

TEST(AgentSlips, APropertyFileThatServesSeveralSystems) {
  Team team({shopper}, "action buy(_);");
  const std::string file = team.folder.write("all.psl", "1: [] ~B(a, happy(_))\n2: <> B(z, p)\n");
  ModelRequest request = request_for(team.path, std::nullopt, {.property_files = {file}});
  EXPECT_FALSE(LoadedFile(request).ok());
  request.only = {"2"};
  EXPECT_FALSE(LoadedFile(request).ok());
  request.only = {"1"};
  const Checked checked = check_loaded(LoadedFile(request));
  EXPECT_EQ(checked.verdicts(), "V");

  const LoadedFile again(request_for_replay({.path = team.path}, checked.report));
  ASSERT_TRUE(again.ok());
  EXPECT_EQ(replay(again, checked.report).runs.at(0).results.at(0).verdict, Verdict::Violated);
}

}  // namespace
}  // namespace doxa::bdi::testing
