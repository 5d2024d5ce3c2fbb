// Random numbers, time and the results of actions: every behaviour that Jason can show must be
// explored, or else nothing may be proved.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

const Flags timed = {{"--timed", ""}};

std::string verdict_on_never_hit(const std::string& deeds, const Flags& flags = {}) {
  return Team({"!g. +!g <- " + deeds + "."}).check_psl({"[] ~B(a, hit)"}, flags).verdicts();
}

TEST(AgentSpeakChoices, ComparesRandomNumbersExactly) {
  const std::pair<const char*, const char*> cases[] = {
      {".random(R); if (R > 0.31 & R < 0.3100001) { +hit }", "V"},
      {".random(R); if (R < 0.3) { if (R >= 0.3) { +hit } }", "H"},
      {".random(R); if (R >= 1 | R < 0) { +hit }", "H"},
      {".random(R); if (R == 0.375) { +hit }", "V"},
      {".random(R); if (R = 0.375) { +hit }", "V"},
      {"X = 100 - math.random(10) / 2; if (X <= 95.001) { +hit }", "V"},
      {"X = 100 - math.random(10) / 2; if (X < 95) { +hit }", "H"},
      {"if (math.floor(math.random(12)) == 7) { +hit }", "V"},
      {"if (math.round(math.random(5)) > 5) { +hit }", "H"},
      {".random(R); N = math.floor(R * 4); if (N == 1 & R >= 0.5) { +hit }", "H"},
      {".nth(math.floor(math.random(3)), [x, y, hit], V); +V", "V"},
      {".random([x, y, hit], V); +V", "V"},
      {".shuffle([1, 2, 3], [3, 1, 2]); +hit", "V"},
      {".wait(math.random(100) + 5); .print(math.random); if (false) { +hit }", "H"},
  };
  for (const auto& [deeds, verdict] : cases) {
    EXPECT_EQ(verdict_on_never_hit(deeds), verdict) << deeds;
  }
}

TEST(AgentSpeakChoices, AgreesWithAFineGridOfRandomNumbers) {
  Random random(7);
  for (int round = 0; round < 15; ++round) {
    const int scale = static_cast<int>(random.below(9)) - 4;
    const double low = static_cast<double>(random.below(17)) / 2 - 4;
    const int whole = static_cast<int>(random.below(7)) - 3;
    bool can_hit = false;
    for (int i = 0; i < 4096; ++i) {
      const double value = scale * (i / 4096.0) + 1;
      can_hit = can_hit || (value > low && std::floor(value) == whole);
    }
    const std::string deeds =
        fmt::format("X = {} * math.random + 1; if (X > {} & math.floor(X) == {}) {{ +hit }}", scale,
                    low, whole);
    EXPECT_EQ(verdict_on_never_hit(deeds), can_hit ? "V" : "H") << deeds;
  }
}

TEST(AgentSpeakChoices, ProvesNothingFromSamples) {
  const std::string keeps = ".random(R); +n(R); ?n(X); ";
  EXPECT_EQ(verdict_on_never_hit(keeps + "if (X > 0.31 & X < 0.32) { +hit }"), "U");
  EXPECT_EQ(verdict_on_never_hit(keeps + "if (X > 0.5) { +hit }"), "V");
  EXPECT_EQ(verdict_on_never_hit(keeps + "if (X > 2) { +hit }", {{"--random-values", "3"}}), "H");
  EXPECT_EQ(verdict_on_never_hit("if (math.random - math.random > 0.9) { +hit }"), "U");
}

TEST(AgentSpeakChoices, LetsTimersRunOutInAnyOrderUnlessTimed) {
  Team team({"!g. +!g <- .wait(1); +one; .send(b, tell, one).", "!h. +!h <- .wait(1000); +two."});
  const std::vector<std::string> claims = {"[] (B(b, two) -> B(b, one))",
                                           "<> (B(a, one) & B(b, two))"};
  EXPECT_EQ(team.check_psl(claims).verdicts(), "VH");
  EXPECT_EQ(team.check_psl(claims, timed).verdicts(), "HH");
  EXPECT_EQ(team.check_psl({"[] ~B(a, never)"}, {{"--scheduler", "round-robin"}}).verdicts(), "U");
}

TEST(AgentSpeakChoices, RacesTimeLimits) {
  Team team({"!g. +!g <- .send(b, askOne, p, A, 100); +A.", "p."});
  const std::vector<std::string> claims = {"[] ~B(a, timeout)", "[] ~B(a, p)"};
  EXPECT_EQ(team.check_psl(claims).verdicts(), "VV");
  EXPECT_EQ(team.check_psl(claims, timed).verdicts(), "HV");
  EXPECT_EQ(verdict_on_never_hit(
                "!!h; .wait(p, 100, T); if (T > 40 & T < 41) { +hit }. +!h <- .wait(1); +p"),
            "V");
  expect_printed({{"!h. +!g <- .wait(2e9); .print(2). +!h <- .wait(5); .print(1).", "1|2"},
                  {"!h[hard_deadline(1)]. +!g. +!h <- .wait(5); .print(h).", "h"},
                  {"+!g <- !!h; .wait(p, 100, T); .print(T). +!h <- .wait(30); +p.", "30"},
                  {"+!g <- !h(1)[hard_deadline(5)]; !h(9)[hard_deadline(5)]. "
                   "+!h(T) <- .wait(T); .print(T). -!h(_) <- .print(late).",
                   "1|late"},
                  {"+!g <- .stopMAS(5); .wait(4); .print(1); .wait(2); .print(2).", "5|1",
                   "+jag_shutting_down(T) <- .print(T)."}},
                 timed);
}

TEST(AgentSpeakChoices, RunsOutEveryTimerOnAFairRun) {
  Team team({"!g. !h. +!g <- .wait(1); !g. +!h <- .wait(1); work; +done."});
  EXPECT_EQ(team.check_psl({"<> B(a, done)"}).verdicts(), "V");
  EXPECT_EQ(team.check_psl({"<> B(a, done)", "<> B(a, never)"}, {{"--fair", ""}}).verdicts(), "HV");
}

TEST(AgentSpeakChoices, KeepsFairARunWhoseTimersAreAlwaysCancelled) {
  Team team({"!g. !h. +!g <- .wait({+p}, 5); !g. -!g <- +late. +!h <- +p; -p; !h."});
  EXPECT_EQ(team.check_psl({"<> B(a, late)"}, {{"--fair", ""}}).verdicts(), "V");
}

TEST(AgentSpeakChoices, LetsAnActionTakeAnyTime) {
  Team team({"!g. !h. +!g <- work; +done. +!h <- +x; +y; +z; +last."});
  EXPECT_EQ(team.check_psl({"[] (B(a, last) -> B(a, done))", "[] (B(a, done) -> B(a, last))",
                            "<> B(a, done)"})
                .verdicts(),
            "VVH");
}

}  // namespace
}  // namespace doxa::bdi::testing
