// When a goal never finishes, the story ends by saying who is stuck, on what, and where.

#include <gtest/gtest.h>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

/// "agent text @line", for the run that breaks the property.
std::vector<std::string> stuck_in(Team team, const Flags& flags = {}) {
  const Checked checked = team.check_psl({"<> B(a, done)"}, flags);
  EXPECT_EQ(checked.verdicts(), "V");
  std::vector<std::string> lines;
  for (const TraceDeed& deed : checked.result(0).evidence.value().traces.front().stuck) {
    lines.push_back(deed.actor + " " + deed.text + " @" + std::to_string(deed.place.line));
    EXPECT_NE(checked.text().find(deed.text), std::string::npos) << checked.text();
  }
  return lines;
}

using Lines = std::vector<std::string>;

TEST(Stuck, OnAWait) {
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- !h(2); +done.\n+!h(N) <-\n .wait(count(N))."})),
            Lines{"a waits until count(2), in the plan for +!h(2) @4"});
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- .wait({+go}); +done."})),
            Lines{"a waits for the event +go, in the plan for +!g @2"});
  EXPECT_EQ(stuck_in(Team({"!g. +!g <- !h; +done.\n+!h <: ready <- +begun."})),
            Lines{"a waits for the goal condition ready, in the plan for +!h @2"});
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- .suspend;\n +done."})),
            Lines{"a is suspended, and nothing resumes it, in the plan for +!g @2"});
}

TEST(Stuck, OnEachOthersReplies) {
  const auto asking = [](const std::string& other) {
    return "p. !g.\n@l[atomic] +!g <-\n .send(" + other + ", askOne, p, _); +done.";
  };
  EXPECT_EQ(stuck_in(Team({asking("b"), asking("a")})),
            (Lines{"a waits for b to answer askOne p, in the plan for +!g @3",
                   "a cannot turn to askOne p from b while its atomic plan for +!g waits @2",
                   "b waits for a to answer askOne p, in the plan for +!g @3",
                   "b cannot turn to askOne p from a while its atomic plan for +!g waits @2"}));
}

TEST(Stuck, ForLackOfAPlan) {
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- +begun;\n !h(1); +done."})),
            Lines{"a gives up: +!h(1) has no plan @3"});
  EXPECT_EQ(stuck_in(Team({"\n!g.\n+!g : ready <- +done. +other <- +ready."})),
            Lines{"a gives up: +!g has no plan that applies @2"});
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- .send(b, achieve, help);\n .wait(helped); +done.",
                           "+!help <-\n ?tools; .send(a, tell, helped)."})),
            (Lines{"b gives up: +!help fails, and no failure plan applies @2",
                   "a waits until helped, in the plan for +!g @3"}));
}

TEST(Stuck, WhileOthersGoOn) {
  const std::string busy = "!g. +!g <- .wait(1); +p; -p; !g.";
  EXPECT_EQ(stuck_in(Team({"!g.\n+!g <- .wait(go); +done.", busy}), {{"--fair", ""}}),
            Lines{"a waits until go, in the plan for +!g @2"});
}

TEST(Stuck, InGwendolen) {
  const Lines lines = stuck_in(Team({gwen({doing("*go, +done")})}));
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_TRUE(lines.front().starts_with("a waits at *go, in the plan for ")) << lines.front();
}

}  // namespace
}  // namespace doxa::bdi::testing
