// What Jason leaves to threads, clocks and hash tables can go any way; and it costs no states where
// the program cannot tell.

#include <gtest/gtest.h>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

const Flags instant = {{"--instant-actions", ""}};

template <typename T>
std::string never_seen(T&& team, const Flags& flags = {}) {
  return team.check_psl({"[] ~B(a, seen)"}, flags).verdicts();
}

std::size_t states_of(Team team) {
  return std::stoul(team.check({"AG EX true"}, {}).states());
}

TEST(AgentSpeakThreads, LetsAnActionTakeEffectLate) {
  const std::string door =
      "percept crash; action open do +open; action drive if ~open do +crash; action drive;";
  const std::vector<std::string> overtaken = {"+go <- drive. +crash <- +seen.",
                                              "!x. !y. +!x <- open. +!y <- .send(a, tell, go)."};
  const std::vector<std::string> swapped = {"!x. !y. +!x <- open. +!y <- drive. +crash <- +seen."};
  for (const auto& programs : {overtaken, swapped}) {
    EXPECT_EQ(never_seen(Team(programs, door)), "V");
    EXPECT_EQ(never_seen(Team(programs, door), instant), "H");
  }
  EXPECT_EQ(never_seen(Team({"!x. +!x <- open; drive. +crash <- +seen."}, door)), "H");
}

TEST(AgentSpeakThreads, LetsAResultOvertakeItsPerceptsByOneDeed) {
  const std::string world = "percept open; action open do +open;";
  const auto testing_after = [&](const std::string& deeds) {
    return Team({"!g. +!g <- " + deeds + "; if (not open) { +seen }."}, world);
  };
  EXPECT_EQ(never_seen(testing_after("open")), "V");
  EXPECT_EQ(never_seen(testing_after("open"), instant), "H");
  EXPECT_EQ(never_seen(testing_after("open; .print(done)")), "H");
}

TEST(AgentSpeakThreads, LetsMailComeBetweenSensingAndActing) {
  // Only so can c hear from b first, although a has written before reading b's earlier message.
  Team team(
      {"!g. +!g <- +ready; .send(c, tell, a); +sent.", "!g. +!g <- .send(a, tell, m); +told.", ""});
  EXPECT_EQ(team.check({"EF (B(b, told) & !D(a, send(a, c)) & EX (D(a, send(a, c)) & !B(a, m)))"})
                .verdicts(),
            "H");
}

TEST(AgentSpeakThreads, SendsToSeveralOneAfterAnother) {
  const auto relayed = [](const std::string& deed) {
    return never_seen(Team({"+relayed : not order <- +seen.", "!g. +!g <- " + deed + ".",
                            "+order <- .send(a, tell, relayed)."}));
  };
  EXPECT_EQ(relayed(".broadcast(tell, order)"), "V");
  EXPECT_EQ(relayed(".send([c, a], tell, order)"), "V");
  EXPECT_EQ(relayed(".send([a, c], tell, order)"), "H");
  EXPECT_EQ(relayed(".all_names(All); .send(All, tell, order)"), "V");
}

TEST(AgentSpeakThreads, BroadcastsToThoseWhoWereThereAtTheStart) {
  Team team({"!g. +!g <- .broadcast(tell, p). -!g <- +seen.", "!g. +!g <- .kill_agent(b)."});
  EXPECT_EQ(never_seen(team), "V");
}

TEST(AgentSpeakThreads, UsesTheDirectoryInSeveralSteps) {
  const std::string provider = "!g. +!g <- .df_register(cook).";
  EXPECT_EQ(
      never_seen(Team(
          {"!g. +!g : .all_names(L) & .member(df, L) & .df_search(cook, []) <- +seen.", provider})),
      "V");
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .df_subscribe(cook). +provider(_, _) : once <- +seen. "
                             "+provider(_, _) <- +once; .abolish(provider(_, _)).",
                             provider})),
            "V");
}

TEST(AgentSpeakThreads, TakesAWhileToStop) {
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .stopMAS; +x; +y; +seen."})), "V");
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .stopMAS; .send(b, tell, p). -!g <- +seen.", ""})), "V");
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .kill_agent(b); .send(b, askOne, p, p); +seen.", "p."})),
            "V");
  Team busy({"!g. +!g <- .stopMAS; !h. +!h <- +p; -p; !h."});
  EXPECT_EQ(busy.check({"F G B(a, p) | F G !B(a, p)"}, {{"--fair", ""}}).verdicts(), "H");
}

TEST(AgentSpeakThreads, LetsAKilledAgentFinishItsCycle) {
  const std::string killer =
      "!g. +!g <- .kill_agent(b); while (.all_names(L) & .member(b, L)) {} +gone.";
  Team team({killer, "!g. +!g <- +one; +two."});
  EXPECT_EQ(team.check({"EF (B(a, gone) & !B(b, one) & EF B(b, one))",
                        "EF (B(a, gone) & !B(b, one) & EF B(b, two))"})
                .verdicts(),
            "HV");
  Team late({"!g. +!g <- .stopMAS; .create_agent(kid); +seen."});
  EXPECT_EQ(never_seen(late.as_project("agents: a;")), "V");
}

TEST(AgentSpeakThreads, NumbersAnAgentWhoseNameIsInUse) {
  const std::string twice =
      "!g. +!g <- .create_agent(kid); .create_agent(kid); .all_names(L); "
      "if (.member(kid_1, L)) { +seen }.";
  EXPECT_EQ(Team({twice}).as_project("agents: a;").check_psl({"<> B(a, seen)"}).verdicts(), "H");
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .create_agent(kid); !g."}).as_project("agents: a;")), "U");
}

TEST(AgentSpeakThreads, PerceivesInAnyOrder) {
  const std::string world = "facts on(1) on(2) on(3); percept on(X);";
  const std::pair<std::string, std::string> cases[] = {
      {"@l[atomic] +on(X) : not first(_) <- +first(X). +first(2) <- +seen.", "V"},
      {"+on(1) : ready <- +seen. @l[atomic] +on(2) <- +ready.", "V"},
      {"!g. +!g : on(X) <- +got(X). +got(2) <- +seen.", "V"},
      {"!g. +!g <- ?on(X); ?on(Y); if (X \\== Y) { +seen }.", "H"},
      {"!g. +!g <- .findall(X, on(X), L); if (L == [2, 3, 1]) { +seen }.", "V"},
      {"!g. +!g <- .findall(X, on(X), [First|_]); ?on(Y); if (Y \\== First) { +seen }.", "H"},
      {"r(X) :- on(X) & X > 1. !g. +!g : r(X) & on(Y) & Y \\== X <- +got(X, Y). +got(2, 1) <- "
       "+seen.",
       "V"},
      {"n([]). !g. +!g <- for (on(X)) { ?n(L); -+n([X|L]) }. +n([1, 3, 2]) <- +seen.", "V"},
      {"!g. +!g <- -on(X)[source(percept)]; if (X == 2) { +seen }.", "V"},
      {"!g. +!g <- .send(a, askOne, on(_), on(2)); +seen. -!g.", "V"},
  };
  for (const auto& [program, verdict] : cases) {
    EXPECT_EQ(never_seen(Team({program}, world)), verdict) << program;
  }
  const std::string both = "percept p; percept q; turn if ~p do +p, +q;";
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .wait(q & not p); +seen."}, both)), "V");
}

TEST(AgentSpeakThreads, ListsNamesInAnyOrderButInOne) {
  const std::string leader = "!g. +!g <- .all_names([First|_]); +leader(First).";
  EXPECT_EQ(Team({leader, leader, leader})
                .check({"EF B(a, leader(c))", "AG !(B(a, leader(a)) & B(b, leader(b)))"})
                .verdicts(),
            "HH");
  const std::string seller = "!g. +!g <- .df_register(tea).";
  EXPECT_EQ(never_seen(Team({"!g. +!g <- .df_search(tea, [c, b]); +seen.", seller, seller})), "V");
  EXPECT_EQ(
      never_seen(Team({"!g. +!g <- .df_register(tea); .all_names(L); .member(df, L); +seen."})),
      "V");
}

TEST(AgentSpeakThreads, ResumesWaitingIntentionsInAnyOrder) {
  Team team(
      {"!h(1). !h(2). !g. +!h(X) <- .suspend(h(X)); +at(X). +!g <- .wait(1); .resume(h(_))."});
  EXPECT_EQ(team.check({"EF (B(a, at(1)) & AG !B(a, at(2)))", "EF (B(a, at(2)) & AG !B(a, at(1)))"},
                       {{"--timed", ""}})
                .verdicts(),
            "HH");
}

TEST(AgentSpeakThreads, ReportsAtLeastTheLimitAsElapsed) {
  const auto after_wait = [](const std::string& test) {
    return never_seen(Team({"!g. +!g <- .wait(never, 5, T); if (" + test + ") { +seen }."}));
  };
  EXPECT_EQ(after_wait("T > 5000"), "V");
  EXPECT_EQ(after_wait("T == 5"), "V");
  EXPECT_EQ(after_wait("T < 5"), "H");
}

TEST(AgentSpeakThreads, LetsTheLimitOfAnEarlierWaitEndALaterOne) {
  EXPECT_EQ(never_seen(Team({"!g. !h. +!g <- .wait({+p}, 5); +once; .wait({+p}). +!h <- +p. "
                             "-!g : once <- +seen."})),
            "V");
}

TEST(AgentSpeakThreads, IsWokenByALimitThatHasNothingLeftToEnd) {
  const std::string sleeper = "+!h. +jag_awaking : done <- +seen. !g. +!g <- ";
  EXPECT_EQ(never_seen(Team({sleeper + "!h[hard_deadline(5)]; +done."})), "V");
  EXPECT_EQ(never_seen(Team({sleeper + "!h; +done."})), "H");
  EXPECT_EQ(never_seen(Team({sleeper + "!!i; .wait({+p}, 5); +done. +!i <- 1 = 1; +p."})), "V");
}

TEST(AgentSpeakThreads, GivesEachGoalItsOwnDeadline) {
  Team team(
      {"!g. +!g <- !!h[hard_deadline(5)]; !!h[hard_deadline(5)]; +posted. +!h <- .wait(never)."});
  EXPECT_EQ(
      Team({"!g. +!g <- !!h[hard_deadline(1)]; .wait(never, 2, _); +done. +!h <- 1 = 1; 1 = 1."})
          .check({"AF B(a, done)"})
          .verdicts(),
      "H");
  EXPECT_EQ(team.check({"AG (B(a, posted) -> AF !G(a, h))"}).verdicts(), "H");
}

TEST(AgentSpeakThreads, LetsADeadlineEndTheWaitOfAnAtomicPlan) {
  EXPECT_EQ(never_seen(Team({"!g. @l[atomic] +!g <- !h[hard_deadline(1)]. +!h <- .wait(never). "
                             "-!g <- +seen."})),
            "V");
}

TEST(AgentSpeakThreads, HandlesATimedEventBeforeItsWaitersWake) {
  Team team({R"(!g. +!g <- .at("now +1 s", {+p}); .wait({+p}); if (handled) { +seen }.
                +p <- 1 = 1; 1 = 1; 1 = 1; +handled.)"});
  EXPECT_EQ(never_seen(team), "V");
  EXPECT_EQ(team.check_psl({"[] ~B(a, seen)"}, {{"--timed", ""}}).verdicts(), "H");
}

TEST(AgentSpeakThreads, LetsAnAnswerRaceWithItsLimit) {
  Team limited({"!g. +!g <- .send(b, askOne, p, _, 100); +done.", "p."});
  const Checked checked = limited.check({"AF B(a, done)"});
  EXPECT_EQ(checked.verdicts(), "V");
  EXPECT_TRUE(checked.mentions("at the very moment")) << checked.messages();
  EXPECT_EQ(limited.check({"AF B(a, done)"}, {{"--timed", ""}}).verdicts(), "H");
  Team advised({"!g. +!g <- .send(b, askOne, p); .wait(p, 100, _); +done.", "p."});
  EXPECT_EQ(advised.check({"AF B(a, done)"}).verdicts(), "H");
}

TEST(AgentSpeakThreads, LetsADropMissAnIntentionWhoseLimitIsRunningOut) {
  Team team(
      {"!g. !h. +!g <- +asked; .send(b, askOne, p, _, 100); if (dropped) { +seen }. "
       "+!h <- .wait(asked); 1 = 1; .drop_desire(g); +dropped.",
       "+!kqml_received(_, _, _, _)."});
  EXPECT_EQ(never_seen(team), "V");
  EXPECT_EQ(team.check_psl({"[] ~B(a, seen)"}, {{"--timed", ""}}).verdicts(), "H");
}

TEST(AgentSpeakThreads, DoesNotBranchOnAnOrderThatCannotShow) {
  const auto with_percepts = [](int count, const std::string& program) {
    std::string world = "percept on(X); facts";
    for (int i = 1; i <= count; ++i) {
      world += " on(" + std::to_string(i) + ")";
    }
    return states_of(Team({program}, world + ";"));
  };
  for (const std::string program :
       {"!g. +!g : on(_) & not on(0) & .count(on(_)) > 0 <- +done.",
        "!g. +!g <- ?on(X); if (on(_)) { while (on(Y) & not done) { +done } }.",
        "!g. +!g : on(X) & X < 2 <- +got(X).", "+on(1) <- +done.",
        "!g. +!g <- .findall(X, on(X), L); .print(L); .min(L, Least); +got(Least).",
        "!g. +!g <- .setof(X, on(X), [Least|_]); .abolish(on(_)); +got(Least)."}) {
    EXPECT_EQ(with_percepts(12, program), with_percepts(1, program)) << program;
  }
  EXPECT_LE(with_percepts(12, "!g. +!g : on(X) <- +got(X)."),
            12 * with_percepts(1, "!g. +!g : on(X) <- +got(X)."));
  const std::vector<std::string> others(5);
  std::vector<std::string> counting = others;
  std::vector<std::string> plain = others;
  counting[0] = "!g. +!g <- .all_names(L); +n(.length(L)).";
  plain[0] = "!g. +!g <- N = 5; +n(N).";
  EXPECT_EQ(states_of(Team(counting)), states_of(Team(plain)));
  counting[0] =
      "!g(b). +!g(A) : .all_names(L) & .member(A, L) <- .all_names(M); .member(A, M); +n.";
  plain[0] = "!g(b). +!g(A) <- A = b; A = b; +n.";
  EXPECT_EQ(states_of(Team(counting)), states_of(Team(plain)));
  counting[0] = "!g(_). +!g(A) : .all_names(L) & .member(A, L) <- +n(A). +n(c) <- +seen.";
  EXPECT_EQ(never_seen(Team(counting)), "V");
}

}  // namespace
}  // namespace doxa::bdi::testing
