// The parts of the language, one by one. Each expected output is one that Jason 3.3.2 prints.

#include <gtest/gtest.h>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

TEST(AgentSpeak, KeepsBeliefs) {
  expect_printed({
      {"p(1). p(2). +!g <- +p(3); +>p(4); .findall(X, p(X), L); .print(L).", "[3,1,2,4]"},
      {"p(1). p(2). +!g <- -p(X); -q; .print(X, .count(p(_))).", "11"},
      {"p(1). +!g <- -+p(2); .findall(X, p(X), L); .print(L).", "[2]"},
      {"p(1). +!g <- -+p(2). -p(X) <- .print(lost, X).", "lost1"},
      {"~p. +!g : ~p & not p <- .print(yes).", "yes"},
      {"p[a(1), b]. +!g : p[a(X), source(S)] & not p[c] <- .print(X, S).", "1self"},
      {"p[a, b]. +!g : p[a|T] <- .print(T).", "[b,source(self)]"},
      {"p[source(x)]. +!g <- +p; -p; ?p[source(S)]; .print(S).", "x"},
      {"+!g <- +p; +p; .print(after). +p <- .print(1); .print(2).", "1|2|after"},
      {"+!g <- ++p; .print(after). +p <- .print(1); .print(2).", "after|1|2"},
      {"p(1). +p(X) <- .print(initial, X). +!g.", "initial1"},
      {"p(1). p(2)[source(x)]. +!g <- .abolish(p(_)); .print(.count(p(_))).", "0"},
      {"e(a,b). e(b,c). r(X,Y) :- e(X,Y) | e(X,Z) & r(Z,Y). +!g <- .setof(Y, r(a,Y), L); "
       ".print(L).",
       "[b,c]"},
      {"p(1) :- true. p(2). +!g <- .findall(X, p(X), L); .print(L).", "[1,2]"},
      {"b. +!g <- +{a :- b}; ?a; .print(yes); -{a :- b}; .print(.count(a)).", "yes|0"},
      {"p(1) :- true. p(2). +!g <- -p(2); +p(3); .findall(X, p(X), L); .print(L).", "[3,1]"},
      {"p(1). +!g <- .assertz(p(2)); .asserta(p(3)); .findall(X, .belief(p(X)), L); .print(L).",
       "[3,1,2]"},
      {"p[a, b]. +!g : X = p[a] & X[b] & not X[c] & p[|All] <- .print(All).", "[a,b,source(self)]"},
      {"+!g <- p[a, b] = X[H|T]; .print(X, H, T).", "pa[b]"},
      {"+!g <- X = p[a]; +X[b]; ?p[a, b]; Y = q; +~Y; ?~q; .print(yes).", "yes"},
  });
}

TEST(AgentSpeak, PursuesGoals) {
  expect_printed({
      {"+!g : false <- .print(1). +!g <- .print(2). +!g <- .print(3).", "2"},
      {"+!g <- !h(X); .print(X). +!h(Y) <- Y = 2 + 3.", "5"},
      {"+!g <- !!h; .print(1). +!h <- .print(2); .print(3).", "1|2|3"},
      {"p(7). +!g <- ?p(X); ?q(Y); .print(X, Y). +?q(8).", "78"},
      {"+!g <- ?p; .print(no). -!g[error(E)] <- .print(E).", "test_goal_failed"},
      {"+!g <- !h. -!g[error(E)] <- .print(E).", "no_relevant"},
      {"+!g <- !h. +!h : p. -!h[error(E)] <- .print(E).", "no_applicable"},
      {"+!g <- 1 > 2. -!g[error(E), code_line(L)] <- .print(E, L).", "constraint_failed1"},
      {"+!g <- !h(X); .print(X). +!h(_) <- !i; .print(no). +!i <- .fail. -!h(saved).", "saved"},
      {"+!g <- !h. +!h <- .fail. -!h <- .fail. -!g <- .print(outer).", "outer"},
      {"+!g <- .print(1); .fail; .print(2).", "1"},
      {"!h. +!g <- .print(1); .print(2); .print(3). +!h <- .print(x); .print(y).", "1|2|x|3|y"},
      {"!h. @l[atomic] +!g <- .print(1); !i; .print(3). +!i <- .print(2). +!h <- .print(x).",
       "1|2|3|x"},
      {"+!g <- G = h(1); !G; A = .print(2); A. +!h(X) <- .print(X).", "1|2"},
      {"+!g <- X = 2; if (X < 2) { .print(a) } elif (X == 2) { Y = b } else { Y = c }; .print(Y).",
       "b"},
      {"+!g <- for (.member(X, [1,2])) { Y = X * 2; .print(Y) } X = free; .print(X).", "2|4|free"},
      {"n(0). +!g <- while (n(X) & X < 3) { .print(X); -+n(X + 1); }; .print(end).", "0|1|2|end"},
      {"+!g <- (X = 1; .print(a); .print(c)) |&| .print(b); .print(X).", "b|a|c|1"},
      {"+!g <- .fail ||| (.print(a); .print(b)); .print(c).", "a|b|c"},
      {"+!g <- !h(X); .print(X). +!h(Y) <- Y = 1; .fail. -!h(2).", ""},
      {"+!g <- !n(3, X); .print(X). +!n(0, done). +!n(K, R) <- !n(K - 1, R).", "done"},
      {"+!g <- .fail(error(mine), why(1)). -!g[error(mine), why(W)] <- .print(W).", "1"},
      {"+!g <- .nth(5, [a], _). -!g[error(E)] <- .print(E).", "internal_action"},
      {"+!g <- B = {.print(1); .print(2)}; B; B = {_; Rest}; Rest.", "1|2|2"},
      {"{ register_function(\"my.twice\", 1, \"twice\") } twice(X, 2 * X). "
       "+!g <- .print(my.twice(my.twice(3))).",
       "12"},
      {"+!g <- .wait(never) ||| .print(a); .print(b).", "a|b"},
      {"+!g <- .wait(never) |&| .fail. -!g <- .print(failed).", "failed"},
      {"select__option(_,_,P,_) :- P = {@L +!_ : _ <- _} & two = L. "
       "+!g <- .print(1). @two +!g <- .print(2).",
       "2"},
  });
}

TEST(AgentSpeak, ControlsIntentions) {
  const std::string waiter = "+!h <- !i; .print(h). +!i <- .wait(go); .print(i). ";
  const std::string start = waiter + "+!g <- !!h; .wait(.intend(i)); 1 = 1; ";
  expect_printed({
      {start + "+go.", "i|h"},
      {start + ".succeed_goal(i).", "h"},
      {start + ".fail_goal(i). -!h <- .print(failed).", "failed"},
      {start + ".drop_intention(h); +go; .print(end).", "end"},
      {start + ".drop_desire(i); +go; ?not .desire(h); .print(end).", "end"},
      {start + ".drop_all_desires; +go; .print(end).", "end"},
      {start + ".suspend(h); +go; 1 = 1; 1 = 1; .print(g); .resume(h).", "g|i|h"},
      {"@l[atomic] +!g <- !!h; .desire(h); ?not .intend(h); .drop_event(h); .print(g). "
       "+!h <- .print(h).",
       "g"},
      {"+!g <- !!h(1); !!h(2); .wait(.count(.suspended(h(1), _) & .suspended(h(2), _), 1)); "
       ".resume(h(_)). +!h(_) <- .suspend; .print(one).",
       "one"},
      {"+!g <- .drop_intention; .print(no).", ""},
      {"+!g <- !!h; .wait({+p(X)}); .print(X). +!h <- true; +p(4).", "4"},
      {"+!g <- .wait(p, 10). -!g[error(E)] <- .print(E).", "wait_timeout"},
      {"+!g <- .wait(p, 10, T); T >= 10; .print(late).", "late"},
      {"+!g <- !h[hard_deadline(5)]. +!h <- .wait(p). -!h[error(E)] <- .print(E).",
       "deadline_reached"},
      {"+!g <- .add_plan({@l +!h <- .print(1)}); !h; .remove_plan(l); !h. -!g <- .print(gone).",
       "1|gone"},
      {"+!g <- .intention(_, S, [im(_, {+!G}, _, _)|_], current); .print(S, G).",
       "runningg[source(self)]"},
      {"+!g. +jag_sleeping <- .print(idle).", "idle"},
      {"+!g <- .add_plan(\"+!h <- .print(h).\"); +{+!h <- .print(first)}; !h.", "first"},
      {"+!g <- .signal({+p}); .at(\"now +1 s\", {+!h}). +p <- .print(p). +!h <- .print(h).", "p|h"},
      {"+!g <- !h. +!h <- .fail. -!h. ^!h[state(S)] <- .print(S).",
       "pending|executing|failed|executing|achieved|finished"},
  });
}

TEST(AgentSpeak, Communicates) {
  expect_printed({
      {"+!g <- .send(b, tell, [p(1), p(2)]).", "1a|2a", "+p(X)[source(S)] <- .print(X, S)."},
      {"+!g <- .send(b, tell, p); .send(b, untell, p).", "gone", "-p <- .print(gone)."},
      {"+!g <- .broadcast(achieve, h). +!h <- .print(no).", "a", "+!h[source(S)] <- .print(S)."},
      {"+!g <- .send(b, signal, p).", "0", "+p <- .print(.count(p))."},
      {"+!g <- .send(b, achieve, h). +r <- .send(b, unachieve, h).", "dropped",
       "+!h <- !!w; .send(a, tell, r); .wait(never). +!w <- .wait(not .intend(h)); "
       ".print(dropped)."},
      {"+!g <- .send(b, askOne, p(_), A); .print(A).", "p(1)[source(b)]", "p(1). p(2)."},
      {"+!g <- .send(b, askOne, p(_), A); .print(A).", "false", ""},
      {"+!g <- .send(b, askOne, p(_), p(X)); .print(X).", "5", "+?p(5)."},
      {"+!g <- .send(b, askOne, p(_)). +p(X)[source(b)] <- .print(X).", "1", "p(1)."},
      {"+!g <- .send([b], askAll, p(_), [[p(X), p(Y)]]); .print(X, Y).", "12", "p(1). p(2)."},
      {"+!g <- .send(b, tellHow, {+!h <- .print(h)}); .send(b, tell, p).", "h",
       "+p <- .wait(.relevant_plans({+!h}, [_])); !h."},
      {"+!g <- .send(b, askHow, {+!h}, P); .add_plan(P); !h.", "h", "+!h <- .print(h)."},
      {"+!g <- .send(b, askOne, p, A); .print(A).", "p[k,source(b)[source(c)]]",
       "p[k, source(c)]."},
      {"+!g <- .send(b, tell, n::p(1)).", "n1", "+N::p(X) <- .print(N, X)."},
      {"+!g <- X = nobody; .send(X, tell, p). -!g <- .print(failed).", "failed"},
      {"+!g <- .send(b, greet, x).", "ax", "+!kqml_received(S, greet, C, _) <- .print(S, C)."},
      {"+!g <- .df_subscribe(s). +provider(A, S) <- .df_search(S, L); .print(A, L).", "b[b]",
       "!r. +!r <- .df_register(s)."},
  });
}

TEST(AgentSpeak, AnswersQueries) {
  const std::pair<std::string, std::string> cases[] = {
      {"X = 2 + 3 * 2 ** 2 - 7 div 2 + 7 mod 4", "14"},
      {"X = math.max(math.abs(-2), math.sum([1,2])) + math.floor(math.pi)", "6"},
      {"[X|[b]] = [a,b]", "a"},
      {"p(1)[a] =.. X", "[default,p,[1],[a]]"},
      {"X =.. [p,[1],[]]", "p(1)"},
      {"{+!g : c <- d} =.. [_, X, _]", "c"},
      {"{@l +!g <- d} =.. [X, _, _, _]", "l"},
      {"p[t(b, 2), t(_, 3)] = p[t(a, _) | X]", "[t(b,2)]"},
      {"X = .length([a,b]) & .length(\"abc\", 3)", "2"},
      {".concat([a], [b], [c], X)", "[a,b,c]"},
      {".concat(\"a\", b, 1, X)", "\"ab1\""},
      {".nth(X, [a,b,a], a)", "0,2"},
      {".reverse([a,b], X)", "[b,a]"},
      {".delete(a, [a,b,c,a], X) | .delete(0, [a,b], X)", "[b,c],[b]"},
      {".sort([b,\"s\",3,[1],a(1)], X)", "[3,\"s\",[1],a(1),b]"},
      {".min([3,1,2], X) | .max([3,1,2], X)", "1,3"},
      {".union([b,a], [c,a], X) | .intersection([b,a], [a], X) | .difference([b,a], [a], X)",
       "[a,b,c],[a],[b]"},
      {".prefix(X, [a,b]) | .suffix(X, [a,b])", "[a,b],[a],[],[a,b],[b],[]"},
      {".sublist(X, [a,b])", "[a,b],[a],[b],[]"},
      {".range(X, 1, 5, 2)", "1,3,5"},
      {".substring(\"a\", \"bbacca\", X)", "2,5"},
      {".upper_case(\"a\", X) | .lower_case(\"B\", X) | .term2string(p(1), X)",
       "\"A\",\"b\",\"p(1)\""},
      {".member(X, [a, f(b), 1, \"s\", [c]]) & (.atom(X) | .number(X) | .string(X))", "a,1,\"s\""},
      {".member(X, [a, 1, []]) & (.literal(X) | .list(X) & .empty(X)) & .ground(X)", "a,[]"},
      {".add_annot(p, k, X) | .add_nested_source(p[source(b)], c, X)",
       "p[k],p[source(c)[source(b)]]"},
      {"X = -2 ** 2 + .5 + 5 div 1.5", "9.5"},
      {"X = math.median([3,1,2]) + math.std_dev([1,3,5]) + math.mean([1,3])", "6"},
      {"p(1)[a] =.. [_, _, X] | n::p =.. [X|_]", "[a],n"},
      {".sort([b, a(2), Y, a(1,1)], [X, _, b, _])", "a(1,1)"},
      {"p[a,b] == p[b,a] & p[a] \\== p & X = 1", "1"},
      {".delete(1, 3, [a,b,c,d], X) | .delete(\"a\", \"banana\", X)", "[a,d],\"bnn\""},
      {".substring(\"abcd\", X, 1, 3) | .replace(\"a-b\", \"-\", \"+\", X)", "\"bc\",\"a+b\""},
      {".term2string(X, \"p([1,a])\") | Y = 1 & .puts(\"y=#{Y}\", X)", "p([1,a]),\"y=1\""},
      {".type(a, X)", "atom,literal,ground"},
      {".max(Y, .member(Y, [1,3,2]), X)", "3"},
      {".count(.member(Y, [1,2]) & .count(.member(Y, [1,1])) > 1, X)", "2"},
      {".set.add_all(S, [b,a,b]) & .set.add(S, c) & .set.remove(S, b) & .member(X, S)", "a,c"},
      {".queue.create(Q, priority) & .queue.add_all(Q, [3,1,2]) & .queue.remove(Q, _) & "
       ".queue.head(Q, X)",
       "2"},
      {".map.put(M, k, 1) & .map.put(M, k, 2) & (.map.get(M, k, X) | .map.get(M, j, X, 0))", "2,0"},
      {".my_name(X) | .all_names(All) & .sort(All, X)", "a,[a,b]"},
      {".eval(X, 1 < 2) | .count(.member(_, [a,b]), X)", "true,2"},
  };
  for (const auto& [query, expected] : cases) {
    expect_printed({{"+!g <- .findall(X, " + query + ", L); .print(L).", "[" + expected + "]"}});
  }
}

TEST(AgentSpeak, KeepsNamespacesApart) {
  expect_printed({
      {"p(1). n::p(2). +!g <- ?p(X); ?n::p(Y); .findall(N, N::p(_), L); .print(X, Y, L).",
       "12[default,n]"},
      {"+!g <- N = n; !N::h. +!h <- .print(no). +!n::h <- .print(yes).", "yes"},
      {"{ begin namespace(n) } p(1). +!h : p(X) <- +q(X); .print(this_ns). { end } "
       "+!g <- !n::h; ?n::q(X); .print(X, .count(q(_))).",
       "n|10"},
  });
  Team team(
      {"{ include(\"m.asl\", x) } !g. +!g <- .include(\"m.asl\", y); !x::add; !x::add; !y::add; "
       "?x::sum(A); ?y::sum(B); .print(A, B, .count(own::n(_)))."});
  team.folder.write("m.asl",
                    "{ namespace(own, local) } own::n(0). sum(N) :- own::n(N). "
                    "+!add : own::n(N) <- -+own::n(N + 1).");
  EXPECT_EQ(team.printed(), "210");
  EXPECT_EQ(team.check_psl({"<> B(a, x::sum(2))", "[] ~B(a, sum(_))"}).verdicts(), "HH");
}

TEST(AgentSpeak, RunsSubplansAndGoalConditions) {
  expect_printed({
      {"+!g <- !h(1); !i. +!h(X) <- !i. { +!i <- .print(X). } +!i <- .print(outer).", "1|outer"},
      {"+!g <- !h; .print(end). +!h <: p <- ++p; .print(1); .print(2).", "end"},
      {"!k. +!k <- .wait(.intend(h)); ++p(4). +!g <- !h(7); .print(end). +!h <- .wait(never). "
       "+!h(X) <: false <- !!h. { +p(Y) <- .print(X, Y); .done. }",
       "74|end"},
  });
}

// The order of these lines is that of Jason 3.3, in which each depends on how many cycles a
// construct takes.
TEST(AgentSpeak, InterleavesIntentionsAsJasonDoes) {
  const std::string ticks = "!t. +!t <- .print(1); .print(2); .print(3); .print(4); .print(5). ";
  expect_printed({
      {ticks + "+!g <- for (.range(I, 1, 2)) { .print(a) }; .print(b).", "a|1|2|a|3|4|b|5"},
      {ticks + "+!g <- !h; .print(b). +!h <- +p.", "1|2|3|4|b|5"},
      {ticks + "+!g <- true; !h; .print(b); .print(c). @l[atomic] +!h <- .print(a).",
       "1|a|b|2|c|3|4|5"},
      {ticks + "+!g <- .print(a) |&| .print(b); .print(c).", "a|b|1|2|c|3|4|5"},
      {"!h. +!g <- .my_name(_); .desire(h); .print(selected).", "selected"},
      {"!h. !t. +!g <- .fail_goal(h); .print(a); .print(b). +!h. +!t <- .print(1).", "a|b|1"},
      {"+!g <- +p. +p <- .fail. -p. -!g <- .print(handled).", ""},
  });
}

TEST(AgentSpeak, CreatesAndKillsAgents) {
  Team team(
      {"p(1). !g. +!g <- .all_names(Before); .create_agent(kid, \"b.asl\"); +p(2); "
       ".clone(\"twin\"); .send(twin, askOne, p(_), p(X)); .send(kid, askOne, q(_), q(Y)); "
       ".kill_agent(kid); while (.all_names(L) & .member(kid, L)) {} .all_names(All); "
       ".sort(All, After); .print(Before, X, Y, After).",
       "q(3)."});
  EXPECT_EQ(team.as_project("agents: a;").printed(), "[a]23[a,twin]");
  EXPECT_EQ(team.check_psl({"~B(kid, q(3))", "<> B(kid, q(3))"}).verdicts(), "HH");
}

TEST(AgentSpeak, CanChooseAnyPlan) {
  Team plans({"n(1). n(2). !g. +!g <- +one. @l[all_unifs] +!g : n(X) <- +two(X)."});
  const std::vector<std::string> claims = {"<> B(a, one)", "[] ~B(a, two(1))", "[] ~B(a, two(2))"};
  EXPECT_EQ(plans.check_psl(claims).verdicts(), "HHH");
  EXPECT_EQ(plans.check_psl(claims, {{"--all-plans", ""}}).verdicts(), "VVV");
}

TEST(AgentSpeak, ShowsPropertiesWhatLastsOneCycle) {
  Team team({"!g. +!g <- .send(b, tell, p); .send(b, achieve, h); .send(b, achieve, unplanned).",
             "+p <- .abolish(p). +!h <- wave."});
  EXPECT_EQ(team.check_psl({"<> B(b, p[source(a)])", "<> I(b, h)", "<> G(b, h)", "<> ItD(b, wave)",
                            "<> D(b, wave)", "<> ItD(a, send(b, 3, h))", "<> [] ~B(b, p)",
                            "<> G(b, unplanned)"})
                .verdicts(),
            "HHHHHHHH");
}

TEST(AgentSpeak, ShowsPropertiesEveryMessage) {
  Team team({"!g. +!g <- .broadcast(tell, p); .send(b, askOne, q, _).", "", ""});
  EXPECT_EQ(team.check_psl({"<> D(a, send(p, b))", "<> D(a, send(p, c))", "<> D(a, send(q, b))"})
                .verdicts(),
            "HHH");
}

TEST(AgentSpeak, LoopsInFinitelyManyStates) {
  for (const char* loop :
       {"!g. +!g : n(X) <- -+n((X + 1) mod 3); !g.", "+n(X) <- -+n((X + 1) mod 3).",
        "!g. +!g : n(X) <- -+n((X + 1) mod 3); .fail. -!g <- !g.",
        "!g. +!g <- while (n(X)) { .random(R); .set.create(S); -+n((X + 1) mod 3) }."}) {
    EXPECT_EQ(Team({std::string("n(0). ") + loop}).check_psl({"[] <> B(a, n(2))"}).verdicts(), "H")
        << loop;
  }
}

TEST(AgentSpeak, QueuesNoEventThatNoPlanCanWant) {
  std::string program = "!g. +!g <- .abolish(p(_)); +done. ";
  for (int i = 0; i < 30; ++i) {
    program += "p(" + std::to_string(i) + "). ";
  }
  EXPECT_EQ(Team({program}).check_psl({"<> B(a, done)"}, {{"--max-stack", "10"}}).verdicts(), "H");
  expect_printed({{"@l[atomic] +!g <- ++p; +{+p <- .print(late)}.", "late"}});
}

TEST(AgentSpeak, CutsOffQueriesThatNestWithoutEnd) {
  std::string deep = ".count(r)";
  for (int i = 0; i < 400; ++i) {
    deep = "f(" + deep.append(")");
  }
  for (const std::string& term : {std::string(".count(r)"), deep}) {
    const Checked checked =
        Team({"r :- " + term + " == 1. !g. +!g : r."}).check_psl({"[] ~B(a, p)"});
    EXPECT_EQ(checked.verdicts(), "U");
    EXPECT_TRUE(checked.mentions("nested too deeply"));
  }
}

TEST(AgentSpeak, ActsInAnEnvironment) {
  const std::string program =
      "!g. +!g <- look(X); .print(X); open; .wait(not shut); push. "
      "-!g[error(E)] <- .print(E). -shut[source(percept)] <- .print(open).";
  Team team({program},
            "facts shut; percept shut if shut; action look(7); action open do -shut; "
            "action push do fail;");
  EXPECT_EQ(team.as_project("environment: world.env agents: a;").printed(), "7|open|action_failed");
  EXPECT_EQ(team.as_project("agents: a;").printed(), "action_failed");
  EXPECT_TRUE(team.check({"AG true"}).mentions("no environment"));
}

TEST(AgentSpeak, ReadsProjects) {
  Team team({"{ include(\"b.asl\") }", "+!g(N) : p(M) <- +sum(N + M)."});
  team.as_project("infrastructure: Local agents: w a.asl [beliefs=\"p(1)\", goals=\"g(2)\"] #2;");
  EXPECT_EQ(team.check_psl({"<> (B(w1, sum(3)) & B(w2, sum(3)))"}).verdicts(), "H");
}

TEST(AgentSpeak, NamesWhatItCannotRun) {
  const std::pair<std::string, std::string> programs[] = {
      {"+!g <- my.action(1).", "only in a project that is checked by itself"},
      {"{ begin log(g) }", "Java directive log"},
      {"{ begin namespace(n) }", "no { end }"},
      {"{ include(\"a.asl\") }", "include itself"},
      {"@l +!g. @l +!h.", "the label l"},
      {"+!g <- a 1.", "a.asl:1:10"},
      {"p(" + std::string(2000, '['), "nested more than"},
  };
  for (const auto& [program, message] : programs) {
    const Checked checked = Team({program}).check_psl({"T"});
    EXPECT_TRUE(!checked.loaded() && checked.mentions(message)) << checked.messages();
  }
  const std::pair<std::string, std::string> projects[] = {
      {"environment: my.World(1) agents: a;", "source of the class my.World"},
      {"agents: a agentClass my.Agent;", "source of the class my.Agent"},
      {"agents: a [cycles_act=2];", "cycles_act=2"},
      {"agents: z;", "z.asl"},
  };
  for (const auto& [text, message] : projects) {
    EXPECT_TRUE(Team({""}).as_project(text).check_psl({"T"}).mentions(message)) << text;
  }
}

TEST(AgentSpeak, LeavesUnknownWhatComesAfterAnUnsupportedUse) {
  for (const std::string deed :
       {".replace(\"a\", \"(a*)*\", \"\", _)", ".random(_, 0)",
        ".set.create(S); .send(a, tell, p(S))", "X = system.time", "?(.wait(1) & true)",
        ".add_plan(\"+!i <- my.action\"); !i", ".save_agent(x)"}) {
    Team team({"!g. +!g <- " + deed + "."});
    EXPECT_EQ(team.check_psl({"[] ~B(a, never)"}).verdicts(), "U") << deed;
  }
}

TEST(AgentSpeak, ChecksTheExample) {
  EXPECT_EQ(doxa::testing::check_file("examples/bdi/printer.mas2j",
                                      {.property_files = {"examples/bdi/printer.psl"}})
                .verdicts(),
            "HHV");
}

}  // namespace
}  // namespace doxa::bdi::testing
