// What a search that runs out says of its progress, and of the cause.

#include <gtest/gtest.h>

#include "doxa/evidence/data/wording.hpp"
#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

void expect_growth(const Team& team, const std::vector<std::string>& phrases) {
  const Checked checked = doxa::testing::explore_file(
      team.path, {.reduce = false, .limits = {.seconds = 120, .states = 20'000}});
  const std::string reason = summary_of(checked.census().reason);
  EXPECT_TRUE(reason.starts_with("the limit of 20000 states was reached; the search had found 2"))
      << reason << checked.messages();
  for (const std::string& phrase : phrases) {
    EXPECT_NE(reason.find(phrase), std::string::npos) << reason;
  }
}

TEST(Growth, OfAMailbox) {
  expect_growth(Team({"+!enter <- +busy; -busy.", "!go. +!go <- .send(a, achieve, enter)."})
                    .as_project("agents: a; b #8;"),
                {"to depth", "a has the most local states", "mailbox", "in many orders"});
}

TEST(Growth, OfABelief) {
  expect_growth(Team({"ready. n(0). !go. +!go : n(N) <- -+n(N + 1); !!go."}),
                {"a has many local states", "beliefs", "above all 'n'"});
}

TEST(Growth, OfTheEnvironment) {
  expect_growth(Team({""}, "facts open, t(0); turn if t(N) do -t(N), +t(N + 1);"),
                {"the environment has", "above all 't'"});
}

TEST(Growth, ByInterleaving) {
  expect_growth(Team({"!go. +!go <- +p; +q; +r."}).as_project("agents: a #12;"),
                {"the interleaving of 12 agents"});
}

TEST(Growth, WithoutEnd) {
  expect_growth(Team({"!go(0). +!go(N) <- !!go(N + 1); +seen(N)."}), {"a has", "beliefs"});
}

}  // namespace
}  // namespace doxa::bdi::testing
