// Each check on a program that has the mistake, and on one that only looks like it.

#include <fmt/core.h>

#include <filesystem>

#include "engine/checks/team.hpp"

namespace doxa::testing {
namespace {

/// "no-race", or "no-failed-goal a.asl:1", for each finding, and "no-race?" for an unknown verdict.
std::string summary_of(const Report& report) {
  std::vector<std::string> parts;
  for (const PropertyResult& result : report.runs.at(0).results) {
    if (result.verdict == Verdict::Unknown) {
      parts.push_back(result.name + "?");
    }
    EXPECT_EQ(result.verdict == Verdict::Violated, !result.defects.empty());
    for (const DefectResult& defect : result.defects) {
      const std::string file = std::filesystem::path(defect.place.file).filename();
      parts.push_back(result.check == Check::Race
                          ? result.name
                          : fmt::format("{} {}:{}", result.name, file, defect.place.line));
    }
  }
  return joined(parts, ", ");
}

/// The same with and without reductions.
std::string found_in(const Team& team) {
  const std::string reduced = summary_of(team.check());
  EXPECT_EQ(reduced, summary_of(team.check({}, false)));
  return reduced;
}

std::string found_alone(const std::string& program, const std::string& environment = {}) {
  return found_in(Team({{"a", program}}, environment));
}

std::string found_between(const std::string& one, const std::string& other) {
  return found_in(Team({{"a", one}, {"b", other}}));
}

constexpr const char* spinner = "!spin. +!spin <- !spin.";

TEST(FailedGoal, CountsOnlyWhereNoFailurePlanTakesIt) {
  EXPECT_EQ(found_alone("!g. +!g <- !h.\n+!h <- ?p."), "no-failed-goal a.asl:2");
  EXPECT_EQ(found_alone("!g. +!g <- !h.\n+!h <- ?p. -!g."), "");
  EXPECT_EQ(found_alone("!g. +!g <- !h.\n+!h <- ?p.\n-!h : q."), "no-failed-goal a.asl:2");
  EXPECT_EQ(found_alone("p. +p <- 1 > 2."), "no-failed-goal a.asl:1");
  EXPECT_EQ(found_alone("!g. +!g <- .wait(p, 5)."), "no-failed-goal a.asl:1");
}

TEST(FailedGoal, IsOneFindingForEachPlaceAndProgram) {
  const Team team({{"a #2", "!g(1). !g(2). !h.\n+!g(X) <- ?p(X).\n+!h <- .fail."}});
  EXPECT_EQ(found_in(team), "no-failed-goal a.asl:2, no-failed-goal a.asl:3");
}

TEST(FailedGoal, FindingsPastTheCapAreCounted) {
  std::string program;
  for (int i = 0; i < 13; ++i) {
    program += fmt::format("!g{0}. +!g{0} <- .fail.\n", i);
  }
  const Report report = Team({{"a", program}}).check();
  EXPECT_EQ(result_of(report, Check::FailedGoal).defects.size(), 10U);
  EXPECT_EQ(result_of(report, Check::FailedGoal).further_defects, 3U);
}

TEST(MissingPlan, IsPlacedWhereTheGoalIsPosted) {
  EXPECT_EQ(found_alone("!g.\n+!g <- !h(1).\n+!h(X) : X > 1."), "no-missing-plan a.asl:2");
  EXPECT_EQ(found_alone("!g.\n+!g <- !h(2).\n+!h(X) : X > 1."), "");
  EXPECT_EQ(found_alone("\n!g."), "no-missing-plan a.asl:2");
  EXPECT_EQ(found_alone("!g. +!g <- !h. -!h."), "");
  EXPECT_EQ(found_alone("!g. +!g <- !h. -!h : p."), "no-missing-plan a.asl:1");
  EXPECT_EQ(found_alone("p. +p : q."), "");
}

TEST(MissingPlan, OfARequestIsPlacedAtThePlanThatDoesNotApply) {
  EXPECT_EQ(found_between("!g. +!g <- .send(b, achieve, h).", "\n+!h : p."),
            "no-missing-plan b.asl:2");
}

TEST(UnknownAction, IsNotAlsoAFailedGoal) {
  EXPECT_EQ(found_alone("!g. +!g <- jump."), "no-unknown-action a.asl:1");
  EXPECT_EQ(found_alone("!g. +!g <- jump. -!g : p."), "no-unknown-action a.asl:1");
  EXPECT_EQ(found_alone("!g. +!g : p <- jump. +!g."), "");
  EXPECT_EQ(found_alone("!g. +!g <- jump.", "action sing;"), "no-unknown-action a.asl:1");
  EXPECT_EQ(found_alone("!g. +!g <- sing.", "action sing;"), "");
}

TEST(LostMessage, ToNobodyIsNotAlsoAFailedGoal) {
  EXPECT_EQ(found_between("!g. +!g <- .send(c, tell, p).", "+p."), "no-lost-message a.asl:1");
  EXPECT_EQ(found_between("!g. +!g <- .send(b, tell, p).", "+p."), "");
}

TEST(LostMessage, NewsNeedsAReader) {
  const std::string sender = "!g. +!g <- .send(b, tell, p(1)).";
  for (const char* reader : {"+p(X).", "+!h : p(_).", "q :- p(1).", "+!h <- ?p(X).", "+X.",
                             "+!h <- .count(p(_), N).", "+!h <- .wait({+p(1)})."}) {
    EXPECT_EQ(found_between(sender, reader), "") << reader;
  }
  for (const char* other :
       {"q.", "+p(X, Y).", "+p(2).", "+!p(X).", "+q <- .send(a, tell, p(1))."}) {
    EXPECT_EQ(found_between(sender, other), "no-lost-message a.asl:1") << other;
  }
  EXPECT_EQ(found_between("!g. +!g <- .send(b, tell, p(1)); .send(b, askOne, p(X), A).", "q."), "");
}

TEST(LostMessage, ARequestNeedsAPlan) {
  const std::string sender = "!g. +!g <- .send(b, achieve, h(1)).";
  EXPECT_EQ(found_between(sender, "+!h."), "no-lost-message a.asl:1");
  EXPECT_EQ(found_between(sender, "+!h(_)."), "");
  EXPECT_EQ(found_between("!g. +!g <- .send(b, achive, h).", "+!h."), "no-lost-message a.asl:1");
  EXPECT_EQ(found_between("+ready <- .send(b, achieve, h).",
                          "!k. +!k <- .add_plan({+!h <- +q}); .send(a, tell, ready)."),
            "");
  // The plan is sent first, but takes some cycles to learn.
  EXPECT_EQ(found_between("!g. +!g <- .send(b, tellHow, {+!h <- +q}); .send(b, achieve, h).", "q."),
            "no-lost-message :0");
}

TEST(LostMessage, ABroadcastMayMeetBystanders) {
  const std::string sender = "!g. +!g <- .broadcast(tell, p); .broadcast(achieve, h).";
  EXPECT_EQ(found_in(Team({{"a", sender}, {"b", "+p. +!h."}, {"c", "q."}})), "");
  EXPECT_EQ(found_in(Team({{"a", sender}, {"b", "+!h."}, {"c", "q."}})), "no-lost-message a.asl:1");
}

TEST(Stuck, AnIntentionThatWaitsInVainButNoIdleAgent) {
  EXPECT_EQ(found_alone("!g. +!g <- .wait(p)."), "nobody-stuck a.asl:1");
  EXPECT_EQ(found_alone("!g. +!g <- .wait(p, 10, _)."), "");
  EXPECT_EQ(found_alone("!g. +!g <- .suspend."), "nobody-stuck a.asl:1");
  EXPECT_EQ(found_alone("+p <- .print(p). +!g."), "");
  EXPECT_EQ(found_alone("!g. +!g <: false <- .print(g)."), "");
}

TEST(Stuck, AtomicPlansThatAskEachOther) {
  EXPECT_EQ(found_between("!g. @l[atomic] +!g <- .send(b, askOne, p, _).",
                          "!g. @l[atomic] +!g <- .send(a, askOne, p, _)."),
            "nobody-stuck a.asl:1, nobody-stuck b.asl:1");
  EXPECT_EQ(
      found_between("!g. +!g <- .send(b, askOne, p, _).", "!g. +!g <- .send(a, askOne, p, _)."),
      "");
}

TEST(Stuck, WhileOthersGoOnForEver) {
  EXPECT_EQ(found_between("!g. +!g <- .wait(p).", spinner), "nobody-stuck a.asl:1");
  EXPECT_EQ(found_between(spinner, "!g. +!g <- .wait(p)."), "nobody-stuck b.asl:1");
  EXPECT_EQ(found_between("!g. +!g <- .wait(p).",
                          std::string(spinner) + " !h. +!h <- .send(a, tell, p)."),
            "");
}

TEST(Stuck, NotInALoopThatWaitsAgainAndAgain) {
  EXPECT_EQ(found_between("!g. +!g <- .send(b, askOne, p, _); !g.", "p."), "");
}

TEST(Stuck, NotBecauseABusyAgentStopsTheClock) {
  EXPECT_EQ(found_in(Team({{"a", "!g. +!g <- .wait(p)."},
                           {"b", "!g. +!g <- .wait(100); .send(a, tell, p)."},
                           {"c", spinner}})),
            "");
}

constexpr const char* reporter = "!g. +!g <- .my_name(N); .send(a, tell, p(N)).";

TEST(Race, TheFirstMessageWins) {
  const Team team({{"a", "+p(X) : not first(_) <- +first(X)."}, {"b #2", reporter}});
  EXPECT_EQ(found_in(team), "no-race");
  const Report report = team.check();
  std::vector<std::string> facts =
      transformed(result_of(report, Check::Race).defects.at(0).differences,
                  [](const Change& change) { return change.fact.name; });
  std::ranges::sort(facts);
  EXPECT_EQ(facts, (std::vector<std::string>{"first(b1)", "first(b2)"}));
}

TEST(Race, NotInTheOrderOfListsOrSources) {
  EXPECT_EQ(
      found_in(Team({{"a", "l([]). @l[atomic] +p(X) : l(L) <- -+l([X|L])."}, {"b #2", reporter}})),
      "");
  EXPECT_EQ(found_in(Team({{"a", "@l[atomic] +p(X) : not q <- +q[by(X)]."}, {"b #2", reporter}})),
            "");
}

TEST(Race, NotInADraw) {
  const std::string gambler = "!g. +!g <- .random([1, 2], X); +n(X).";
  EXPECT_EQ(found_between(gambler, gambler), "");
  EXPECT_EQ(found_between("!g. +!g <- if (math.random < 0.5) { .send(b, tell, p) }.", "+p <- +q."),
            "");
}

TEST(Race, AlsoBesideADraw) {
  EXPECT_EQ(found_in(Team({{"a", "+p(X) : not first(_) <- +first(X)."},
                           {"b #2", reporter},
                           {"c", "!g. +!g <- .random([1, 2], X); +n(X)."}})),
            "no-race");
}

TEST(Race, AlsoWhereRunsSettleWithoutEnding) {
  EXPECT_EQ(found_in(Team(
                {{"a", "+p(X) : not first(_) <- +first(X)."}, {"b #2", reporter}, {"c", spinner}})),
            "no-race");
}

TEST(Race, IsOpenIfAgentsAreStoppedHalfWay) {
  EXPECT_EQ(found_between("!g. +!g <- .send(b, tell, p); .stopMAS.", "+p."), "no-race?");
  EXPECT_EQ(found_between("!g. +!g <- .send(b, askOne, p, _); .stopMAS.", "p."), "");
}

DefectResult::Timing timing_with(int asker, int teller) {
  const Team team({{"a", fmt::format("!g. +!g <- .wait({}); ?p.", asker)},
                   {"b", fmt::format("!g. +!g <- .wait({}); .send(a, tell, p).", teller)}});
  return result_of(team.check(), Check::FailedGoal).defects.at(0).timing;
}

TEST(Timing, AFindingSaysIfItNeedsAnUnusualOne) {
  EXPECT_EQ(timing_with(100, 2000), DefectResult::Timing::Realistic);
  EXPECT_EQ(timing_with(2000, 100), DefectResult::Timing::Unusual);
}

TEST(Timing, IsNotCalledUnusualBecauseABusyAgentStopsTheClock) {
  const Report report = Team({{"a", "!g. +!g <- .wait(100); .fail."}, {"b", spinner}}).check();
  EXPECT_EQ(result_of(report, Check::FailedGoal).defects.at(0).timing, DefectResult::Timing::Any);
}

TEST(Plans, ThatNeverRunAreListedAndNoViolation) {
  const Report report = Team({{"a", "!g.\n@l +!g : true\n <- +p.\n+!g <- +q.\n-!g."}}).check();
  EXPECT_EQ(overall_verdict(report), Verdict::Holds);
  EXPECT_EQ(transformed(report.runs[0].findings, &FindingResult::text),
            (std::vector<std::string>{"the plan +!g on line 4 never runs",
                                      "the plan -!g on line 5 never runs"}));
}

TEST(Plans, OneThatIsTaughtRunsInThePupil) {
  const Report report =
      Team({{"a", "!g. +!g <- .send(b, askHow, {+!h}, P); .add_plan(P); !h."}, {"b", "+!h <- +p."}})
          .check();
  EXPECT_EQ(overall_verdict(report), Verdict::Holds);
  EXPECT_TRUE(report.runs[0].findings.empty());
}

constexpr const char* counter = "n(0). !up. +!up : n(N) <- -+n(N + 1); !up.";

TEST(LargeSpaces, RunsFindWhatLiesTooDeepForTheSearch) {
  const Team team(
      {{"a #3", counter},
       {"b", "!g(0). +!g(N) : N < 15 <- .send(a1, tell, n(-1)); !g(N + 1).\n+!never."}});
  const Report report = team.check({.states = 100});
  EXPECT_EQ(result_of(report, Check::NoPlan).verdict, Verdict::Violated);
  EXPECT_EQ(result_of(report, Check::FailedGoal).reason.kind, Reason::Kind::StateLimit);
  const SearchCoverage coverage = report.runs[0].coverage.value_or(SearchCoverage());
  EXPECT_GT(coverage.runs, 0U);
  EXPECT_EQ(coverage.plans_chosen + 1, coverage.plans);
  EXPECT_EQ(coverage.ways_to_shrink, std::vector<std::string>{"a=2"});
  EXPECT_EQ(report.runs[0].findings.at(0).kind, "unreached plan");
}

TEST(LargeSpaces, SymmetryDecidesTheMishapsOfAFleet) {
  const Team team({{"a", "+!h[source(S)] <- .send(S, achieve, k).\n+!never."},
                   {"b #9", "!g. +!g <- .send(a, achieve, h).\n+!k <- ?p."}});
  const Report report = team.check({.states = 3000});
  EXPECT_EQ(summary_of(report), "no-failed-goal b.asl:2, nobody-stuck?, no-race?");
  EXPECT_EQ(report.runs[0].findings.at(0).kind, "unused plan");
}

TEST(LargeSpaces, AfterAGapFindingsCountAndNothingHolds) {
  const Report report = Team({{"a", "!g. +!g <- +t(system.time); .fail."}}).check();
  for (const PropertyResult& result : report.runs[0].results) {
    EXPECT_EQ(result.verdict,
              result.check == Check::FailedGoal ? Verdict::Violated : Verdict::Unknown);
  }
}

TEST(WithAProperty, MishapsAreNotShown) {
  const Team team({{"a", "!g. !h. +!g <- .send(a, achieve, k); .fail."}});
  ModelRequest request = team.request();
  request.inputs.formulas = {"G true"};
  Budget budget;
  const Report report = check(LoadedFile(request), {}, budget);
  EXPECT_EQ(overall_verdict(report), Verdict::Holds);
  EXPECT_EQ(report.runs.at(0).results.size(), 1U);
  EXPECT_TRUE(report.diagnostics.empty());
}

}  // namespace
}  // namespace doxa::testing
