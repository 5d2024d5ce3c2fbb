// Where Jason 3.3.2 does not do what its manual suggests. Each expected output is what it printed.

#include <gtest/gtest.h>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

TEST(AgentSpeakQuirks, HandlesTheFailureOfAFailurePlan) {
  expect_printed({
      {"n(0). +!g <- .fail. -!g : n(0) <- -+n(1); .fail. -!g <- .print(again).", "again"},
      {"+!g <- !h. +!h <- !i. -!i <- .fail. -!h <- .print(h). -!g <- .print(g).", "g"},
      {"+!g <- !h; .print(after). +!h <- .fail. -!h : .intend(h) <- .print(still).", "still|after"},
      {"n(0). +!g <- .fail. -!g : n(N) & N < 3 <- -+n(N + 1); !g. "
       "-!g <- .print(.count(.intend(g))).",
       "4"},
      {"+!g <- !h(X); .print(X). +!h(1) <- .fail. -!h(_).", "X<no-value>"},
      {"+!g <- !h(X, Y); .print(X, Y). -!h(2, Y) <- Y = 0.", "20"},
      {"+!g <- G = h; !G; .print(after). -!h <- .print(handled).", "handled"},
      {"+!g <- (!h; .print(a)) |&| .print(b). -!h <- .print(handled).", "handled"},
      {"+!g <- .print(a) ||| .print(b); .fail. -!g <- .print(handled).", "a|b"},
      {"!h. +!g <- ?~p. -!g <- .print(g). -!h <- .print(h). +?p.", "h|g"},
  });
}

TEST(AgentSpeakQuirks, SaysWhyADeedFailed) {
  const std::string told = "-!g[error(E), error_msg(M)] <- .print(E, \": \", M). ";
  expect_printed({
      {told + "+!g <- X = 1; ?p(X, Y).", "test_goal_failed: Failed to test 'p(X,Y)'"},
      {told + "+!g <- X = 2; X > 3; .print(X).",
       "constraint_failed: Constraint (X > 3); .print(X) was not satisfied (file:a.asl:1) "
       "un={X=2}"},
      {told + "+!g <- !h(1).",
       "no_relevant: Found a goal for which there is no relevant plan: +!h(1)[source(self)]"},
      {told + "+!g <- !G.", "body_var_without_value: file:a.asl:1: Variable 'G' must be ground."},
      {told + "+!g <- .fail(error_msg(\"mine\")).", "internal_action: mine"},
      {told + "+!g <- .succeed_goal(1).",
       "wrong_arguments: Wrong argument for internal action 'succeed_goal': first argument must "
       "be a literal"},
      {"+!g <- To = nobody; .send(To, tell, p). -!g[error(E), agent_not_found(A)] <- .print(E, A).",
       "receiver_not_foundnobody"},
      {"\n!g. -!g[code_line(L)] <- .print(L).", "1|2"},
      {"+!g <- X = 1; ?p(X). -!g[code(C), code_src(F)] <- .print(C, F).", "p(1)file:a.asl"},
  });
}

TEST(AgentSpeakQuirks, TakesAFormulaInABodyForAnAction) {
  for (const std::string deed : {"true", "false", "not p", "q & q"}) {
    Team team({"q. !g. +!g <- +begun; " + deed + "; .print(on). -!g[noenv] <- .print(failed)."});
    EXPECT_EQ(team.as_project("agents: a;").printed(), "failed") << deed;
    EXPECT_TRUE(team.check({"AG true"}).mentions("Jason takes this for an action")) << deed;
  }
}

TEST(AgentSpeakQuirks, EndsGoals) {
  const std::string waiter = "+!h(X) <- !i(X); .print(h, X). +!i(_) <- .wait(never). ";
  expect_printed({
      {"!h. +!g <- 1 = 1; .fail_goal(h); .print(on). +!h <- .wait(never). -!h <- .print(h). "
       "-!g[error(E)] <- .print(E).",
       "unknown"},
      {"!t. +!g <- .print(a); .fail_goal(g); .print(b). +!t <- .print(1); .print(2).", "a"},
      {"+!g <- !h; .print(after). +!h <- .fail_goal(h). -!h <- .print(failed).", "failed"},
      {waiter + "+!g <- !!h(1); .wait(.intend(i(1))); 1 = 1; .drop_intention(h(X)); .print(X).",
       "1"},
      {"!k(1). !k(2). +!k(X) <- !h(X); .print(k, X). +!h(X) <- 1 = 1; 1 = 1; 1 = 1; 1 = 1; "
       ".print(h, X). +!g <- .wait(.intend(h(2))); .succeed_goal(h(_)).",
       "k2|h1|k1"},
      {"+!g <- !h; .print(on). +!h <- .done(other); .print(no).", ""},
      {"@l[atomic] +!g <- .print(a) |&| .print(b); .print(c).", "b"},
      {"!h. +!g <- 1 = 1; 1 = 1; .resume(h); .print(g). @l[atomic] +!h <- .suspend; .print(h).",
       ""},
  });
}

TEST(AgentSpeakQuirks, PassesOverABranchThatEndingAGoalHasDropped) {
  Team team({R"(!g(2). !j(0). !i(0).
      +!g(X) <- .print(g); .fail_goal(j(X)); (!j(X); .print(j)) ||| (!j(2); if (true) { .print(k) }).
      +!i(X) <: false <- -p(1).
      ^!i(X)[state(S)] <- .print(S).
      +!j(X) <- +p(1).
      +!leaf(X) <- .print(X).
      -p(X) <- !leaf(0) ||| !leaf(0); .print(m).
      +p(X) <- -p(0); (.print(a); (.print(b); .print(c); .print(d)) ||| !leaf(X); !leaf(X) ||| !leaf(2))
               |&| (!leaf(X); .fail_goal(j(Y))).)"});
  EXPECT_EQ(team.printed(),
            "pending|g|executing|a|0|0|k|1|a|b|m|dropped|finished|1|dropped|finished|waiting|1|2");
}

TEST(AgentSpeakQuirks, LetsALoopSeeWhatItsBodyDoes) {
  const std::string jobs = "p(1). p(2). p(3). p(4). ";
  expect_printed({
      {jobs + "+!g <- for (p(X)) { .print(X); -p(3) }.", "1|2|4"},
      {jobs + "+!g <- for (p(X)) { .print(X); -p(2) }.", "1|2|3|4"},
      {jobs + "+!g <- for (p(X)[source(_)]) { .print(X); -p(2) }.", "1|3|4"},
      {jobs + "+!g <- for (p(X)) { .print(X); +p(0); +>p(5) }.", "1|2|3|4|5"},
      {jobs + "+!g <- for (p(X)) { .print(X); -p(1); -p(2); +p(0) }.", "1|2|0|3|4"},
      {jobs + "q(1). +!g <- for (p(X) & q(X)) { .print(X); +q(X + 2) }.", "1|3"},
      {jobs + "r(X) :- p(X) & not q(X). +!g <- for (r(X)) { .print(X); +q(X + 1) }.", "1|3"},
      {"+!g <- for (.member(X, [1, 2]) | q(X)) { .print(X); +q(3) }.", "1|2|3"},
  });
}

TEST(AgentSpeakQuirks, ChangesRulesAndOpenBeliefs) {
  expect_printed({
      {"p(_). +!g <- -p(_); .print(.count(p(1))).", "0"},
      {"q. p(X) :- q & X = 1. +!g <- -p(_); .print(.count(p(_))).", "0"},
      {"q. p :- q. +!g <- -p; .print(.count(p)).", "1"},
      {"q. p(1) :- q. p(2) :- q. +!g <- -{p(X) :- other}; .findall(Y, p(Y), L); .print(L).", "[2]"},
      {"+!g <- +p(_); +p(_); .print(.count(p(1))).", "2"},
      {"p(1). +!g <- --p(X); .print(X).", "X<no-value>"},
      {"+!g <- .asserta(q); .assertz(p(1)); .print(.count(q), .count(p(1)[source(_)])).", "00"},
      {"p(1)[u]. +!g <- .abolish(p(_)). -p(_)[|A] <- .print(A).", "[]"},
      {"+!g <- +p(1)[u|_]. +p(_)[u] <- .print(yes).", "yes"},
  });
}

TEST(AgentSpeakQuirks, ShowsIntentions) {
  expect_printed({
      {"!h. +!g <- 1 = 1; 1 = 1; .suspended(h, R); .intention(2, S); .print(R, S). +!h <- "
       ".wait(p).",
       "wait(2)[p]waiting[reason(wait(2)[p])]"},
      {"+!g <- !!h; 1 = 1; 1 = 1; !!h. +!h <- .intention(I, _, _, current); .print(I).", "2|3"},
      {"+!g <- X = 4; .intention(_, _, [im(_, _, _, [map(_, V)])], current); .print(V).", "4"},
      {"@l +!g <- .plan_label(P, l); P = {@L +!_ : _ <- _}; .print(L).",
       "l[source(self),url(\"file:a.asl\")]"},
      {"select__option(_, _, _, [map(_, 2)]). n(1). n(2). +!g : n(X) <- .print(X).", "2"},
      {"+!g <- .print(.count(.desire(g))); .print(.count(.desire(g))).", "2|1"},
      {"+!g <- .plan_label(P, l); .add_plan(P). @l +!h(X) <- .print(X). "
       "-!g[error(E)] <- .print(E).",
       "internal_action"},
  });
}

TEST(AgentSpeakQuirks, HearsOfGoalsOnlyOnceItHasAPlanForThem) {
  expect_printed({
      {"+!g <- .add_plan({^!g[state(S)] <- .print(S)}).", "achieved|finished"},
      {"@l +!g <- .add_plan([{^!g[state(S)] <- .print(S)}, {@l +!h}]).", ""},
      {"+!g <- B = { 1 = 1; .print(Y) }; B.", "Y<no-value>"},
      {"+!g <- .add_plan([{+!h <- .print(Y)}]); !h.", "Y<no-value>"},
      {"+!g <- .print({+!h <- a}).", "{ +!h <- a }"},
  });
}

TEST(AgentSpeakQuirks, WarnsOfThem) {
  const std::string waiting = "!h(1). !h(2). +!h(_) <- .wait(never). +!g <- .wait(.intend(h(2))); ";
  const std::pair<std::string, std::string> cases[] = {
      {"+!g <- .fail. -!g : not p <- +p; ?q.", "runs the failure plans of this goal again"},
      {"+!g <- !h. +!h <- !i. -!i <- ?p. -!h. -!g.", "can pass over other failure plans"},
      {"!k(1). !k(2). +!k(X) <- !h(X). +!h(_) <- +a; +b; +c; +d. "
       "+!g <- .wait(.intend(h(2))); .succeed_goal(h(_)).",
       "misses the goals that differ"},
      {waiting + ".drop_intention(h(X)); +p(X).", "binds the variables of this goal"},
      {waiting + ".fail_goal(h(1)).", "when the lowest goal of an intention is made to fail"},
      {"+!g <- !h; +p. +!h <- .fail_goal(h).", "go on after that goal"},
      {"@l[atomic] +!g <- +a |&| +b.", "loses all branches but the last"},
      {"+!g <- +a ||| +b; .fail. -!g.", "has come through |||"},
      {"+!g <- .asserta(p).", "adds no belief"},
      {"+!g <- true.", ""},
      {"+!g <- !h. +!h <- .fail. -!h <- .fail. -!g.", ""},
      {waiting + ".drop_desire(h(_)).", ""},
      {waiting + ".succeed_goal(h(1)).", ""},
  };
  for (const auto& [program, warning] : cases) {
    const Checked checked = Team({"!g. " + program}).check({"AG EX true"});
    EXPECT_EQ(checked.verdicts(), "H") << program;
    EXPECT_EQ(checked.mentions("Jason 3.3"), !warning.empty()) << program << checked.messages();
    EXPECT_TRUE(checked.mentions(warning)) << program << checked.messages();
  }
}

TEST(AgentSpeakQuirks, ProvesNothingWhereItCannotFollowJason) {
  for (const std::string program :
       {"+!g <- .send(a, achieve, h(X, 1)). +!h(Y, X) <- +p(Y).",
        "+!g <- !h(Y, Y). +!h(X, Y) <- !i(X, Y). +!i(X, 0) <- +p(X).",
        "+!g <- !h(X, Y). +!h(X, X) <- .fail. -!h(X, 1) <- +p(X).",
        "+!g <- .send([a, a], tell, p(_)).",
        "+!g <- X = 1; .relevant_plan({+!h(0)}, _). +!h(X).",
        "+!g <- B = { for (.range(I, 1, 2)) { +p(I) } }; B.",
        "+!g <- +q[v(_)]; +q[v(_)].",
        "p(Z) :- q(Z). +!g <- -p(0)[source(_)]; +r(Z).",
        "+!g <- .relevant_plans({+!h(_)}, L); .relevant_plans({+!h(_)}, L). +!h(X).",
        "s(Z, Z). +!g <- --s(1, _); +r(Z).",
        "+!g <- X[a] = {p :- q}.",
        "+!g <- +p(_); ?p(0); if (p(1)) { +q }.",
        "+!g <- +p(_). +p(X) : p(1) <- +q(X).",
        "+!g <- !!h(_, _). +!h(Y, Y) <- .fail. -!h(X, 2) <- +p(X).",
        "+!g <- !h(0 / 0). +!h(_) <- .fail. -!h(_).",
        "+!g <- !i(0). -!g <- !h. +!h <- !i(0). -!h <- .done. -!i(X) <- X > 0.",
        "+!g <- !h(.count(p)); +q. -!h(_) <- +p.",
        "+!g <- !h(X, Y); +p(Y). +!h(Y, X) <- X = f(Z); Y = 1; .fail. -!h(Y, Y) <- +q(Y).",
        "!h(1). +!h(_) <- !i(_). -!h(X) <- if (X > 0) { !h(X - 1) }. -!i(_) <- .fail.",
        "+!g <- !h(1) ||| !h(2) ||| (.wait(.intend(h(2))); 1 = 1). +!h(_) <- .wait(q). ^!h(_).",
        "+!g <- !h({a; b}). +!h([_|_]).",
        "+!g <- !h(_). +!h(f(Z)) <- .fail. -!h(X) <- Z = 1; +p(X).",
        "+!g <- !h(X); +p(X). -!h(f(Z)) <- Z = 1.",
        "+!g <- X = 0; X > 1. -!g[code_line(1)] <- +p.",
        "n(0). +!g <- .fail. -!g : n(N) & N < 20 <- -+n(N + 1); .fail; +p. -!g."}) {
    EXPECT_EQ(Team({"!g. " + program}).check_psl({"[] ~B(a, never)"}).verdicts(), "U") << program;
  }
}

TEST(AgentSpeakQuirks, ProvesNothingWhereASumLosesItsValues) {
  const auto verdict = [](const std::string& program) {
    return Team({"!g. " + program}).check_psl({"<> B(a, is(3))"}).verdicts();
  };
  // In none of these does Jason come to 3.
  for (const std::string program :
       {"+!g <- N = 1; !h(N + X, X). +!h(S, 2) <- +is(S).",
        "+!g <- N = 1; .add_plan({+!h(X) <- +is(X + N)}); !h(2).",
        "+!g <- N = 1; P = {+!h(X) <- +is(X + N)}; .add_plan(P); !h(2).",
        "+!g <- N = 1; +{r(X) :- X + N == 3}; ?r(2); +is(3).",
        "+!g <- N = 1; !h({X = 2; +is(X + N)}). +!h(B) <- B.",
        "p(2). +!g <- N = 1; !h(p(X) & X + N == 3). +!h(F) : F <- +is(3).",
        "r(S, X) :- N = 1 & S = N + X. +!g <- ?r(S, X); X = 2; +is(S).",
        "r(S, 2) :- S == 3. +!g <- N = 1; ?r(N + X, X); +is(3)."}) {
    EXPECT_EQ(verdict(program), "U") << program;
  }
  for (const std::string program :
       {"sum([], 0). sum([H | T], H + S) :- sum(T, S). +!g <- ?sum([1, 2], S); +is(S).",
        "up(3, 3). up(N, R) :- N < 3 & up(N + 1, R). +!g <- ?up(0, R); +is(R).",
        "p(2). +!g <- N = 1; .findall(X + N, p(X), [S]); +is(S).",
        "p(1, 1). +!g <- N = 1; +is(2 + .count(p(N, _))).",
        "+!g <- .add_plan({+!h(X, Y) <- +is(X + Y)}); !h(2, 1).",
        "+!g <- P = {+!h(X) <- +is(X + 1)}; .add_plan(P); !h(2)."}) {
    EXPECT_EQ(verdict(program), "H") << program;
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
