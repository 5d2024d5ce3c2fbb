#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

std::string init(const std::string& sections) {
  return "init module { " + sections + " }\n";
}

std::string event(const std::string& rules) {
  return "event module { program { " + rules + " } }\n";
}

/// A main module that makes one pass.
std::string once(const std::string& rules, const std::string& order = "linear") {
  return "main module [exit=always] { program [order=" + order + "] { " + rules + " } }\n";
}

std::string user(const std::string& heading, const std::string& rules) {
  return "module " + heading + " { program { " + rules + " } }\n";
}

TEST(Goal, AnswersConditions) {
  const std::string start = init(R"(
    knowledge { big(X) :- n(X), X > 1. edge(u, v). % a comment
                stack(X, Z) :- on(X, Y), on(Y, Z). }
    beliefs { n(1). n(2). on(y, z). small(X) :- n(X), not(big(X)). }
    goals { on(x, y), on(y, z). far. }
    program { #define wanted(X) a-goal(on(X, Y)). })");
  const std::pair<const char*, bool> cases[] = {
      {"true", true},
      {"bel(n(1), edge(u, v))", true},
      {"bel(big(1))", false},
      {"bel(big(2), small(1))", true},
      {"not(bel(n(3))), self.bel(n(2))", true},
      {"bel(n(3) ; n(2))", true},
      {"bel(n(1) ; n(2), fail)", true},
      {"bel((n(1) ; n(2)), \\+ n(1))", false},
      {"bel(n(X), Y is X * 2 + 1, (Y + 1) =:= 6, Y mod 2 == 1)", true},
      {"bel(1 < 2, 2 =< 2, 2 >= 1, u \\= v, f(X) = f(1), X \\== 2)", true},
      {"bel(2 < 2)", false},
      {"bel(forall(n(X), X < 3))", true},
      {"bel(forall(n(X), big(X)))", false},
      {"bel(findall(X, n(X), L), length(L, 2), nth0(1, L, 2), member(1, L))", true},
      {"bel(me(a), agent(a))", true},
      {"goal(on(x, y), on(y, z))", true},
      {"goal(stack(x, Z)), bel(Z = z)", true},
      {"goal(on(x, y), far)", false},
      {"goal(n(1))", false},
      {"a-goal(on(x, y))", true},
      {"a-goal(on(y, z))", false},
      {"goal-a(on(y, z))", true},
      {"goal-a(on(x, y))", false},
      {"bel(Y = 7), wanted(X), bel(X = x)", true},
      {"wanted(y)", false},
  };
  for (const auto& [condition, holds] : cases) {
    const Checked checked =
        Team({start + once(std::string("if ") + condition + " then insert(yes).")})
            .check({"AF B(a, yes)"});
    EXPECT_EQ(checked.verdicts(), holds ? "H" : "V") << condition << checked.messages();
  }
}

struct Behaviour {
  std::string name;
  std::vector<std::string> programs;
  std::vector<std::string> truths;
  std::string environment;
};

void expect_all(const std::vector<Behaviour>& cases) {
  for (const Behaviour& each : cases) {
    const Checked checked = Team(each.programs, each.environment).check(each.truths);
    EXPECT_EQ(checked.truths(), std::string(each.truths.size(), 'H')) << each.name << "\n"
                                                                      << checked.messages();
  }
}

const std::string numbers = init("beliefs { n(1). n(2). }");
const std::string two_rules = "if bel(n(X)) then insert(p(X)). if true then insert(q).";

TEST(Goal, AppliesRulesAndActions) {
  const std::string take = init(
      "beliefs { n(1). n(2). } actionspec { take(X)@int { pre { n(X) } "
      "post { not(n(X)), has(X) } } }");
  expect_all({
      {"linear", {numbers + once(two_rules)}, {"AF B(a, p(1))", "AG !(B(a, p(2)) | B(a, q))"}},
      {"linearall",
       {numbers + once(two_rules, "linearall")},
       {"AF B(a, q)", "AG (B(a, q) -> B(a, p(1)))", "AG !B(a, p(2))"}},
      {"random",
       {numbers + once(two_rules, "random")},
       {"EF B(a, p(1))", "EF B(a, p(2))", "EF B(a, q)", "AG !(B(a, q) & B(a, p(_)))"}},
      {"randomall",
       {numbers + once(two_rules, "randomall")},
       {"AF (B(a, q) & B(a, p(_)))", "EF (B(a, q) & !B(a, p(_)))", "EF (!B(a, q) & B(a, p(2)))"}},
      {"a random choice without effect is no sleep",
       {numbers + "main module { program [order=random] { if true then insert(n(1)). "
                  "if true then insert(q). } }"},
       {"AG EF B(a, q)", "EG !B(a, q)"}},
      {"forall",
       {numbers + once("forall bel(n(X)) do delete(n(X)) + insert(n(X + 10)).")},
       {"AF AG (B(a, n(11)) & B(a, n(12)) & !B(a, n(1)) & !B(a, n(21)))"}},
      {"listall",
       {numbers + once("listall L <- bel(n(X)) do insert(one(L)). "
                       "listall bel(n(X), n(Y), X < Y) -> L do insert(two(L)). "
                       "listall L <- bel(n(X), X > 5) do insert(none(L)).",
                       "linearall")},
       {"AF (B(a, one([1, 2])) & B(a, two([[1, 2]])) & B(a, none([])))"}},
      {"nested rules",
       {numbers + once("forall bel(n(X)) do { if bel(X > 1) then insert(big(X)). "
                       "if true then insert(small(X)). }",
                       "linearall")},
       {"AF (B(a, big(2)) & B(a, small(1)))", "AG !B(a, small(2))"}},
      {"updates",
       {numbers + once("if true then insert(p, not(n(1))) + delete(n(_), not(q)).")},
       {"AG (B(a, p) -> !B(a, n(1)))", "AF (B(a, q) & !B(a, n(_)))"}},
      {"a goal goes when all of it is believed",
       {init("goals { p, q. }") + once("if true then insert(p) + insert(q) + delete(q).")},
       {"G(a, p) & I(a, q)", "AF (B(a, p) & G(a, p))", "AF AG !G(a, q)"}},
      {"adopt and drop",
       {numbers + once("if true then adopt(n(1)) + adopt(p, q) + adopt(r) + drop(p).")},
       {"AG !G(a, n(1))", "AF G(a, q)", "AF AG (G(a, r) & !G(a, q))"}},
      {"a precondition decides whether a rule applies",
       {take + once("if true then take(3). if true then take(2) + take(2) + insert(late).")},
       {"AF (D(a, take(2)) & B(a, has(2)) & !B(a, n(2)))", "AG !B(a, late)"}},
      {"a precondition chooses",
       {take + once("if true then take(X).")},
       {"EF D(a, take(1))", "EF D(a, take(2))"}},
      {"actions still to come",
       {take + once("if true then print(hello) + take(1) + a.send(m).")},
       {"AF (ItD(a, take(1)) & ItD(a, send(a, 1, m)))", "AF AG !ItD(a, take(_))"}},
  });
}

TEST(Goal, RunsModules) {
  const std::string count = "if bel(c(N), N < 3) then insert(not(c(N)), c(N + 1)).";
  const std::string zero = init("beliefs { c(0). } goals { c(2). }");
  const std::string caller = once("if true then m + insert(back).");
  const std::string goals = init("goals { p, q. r. }");
  expect_all({
      {"init, event, main",
       {init("program { if true then insert(i). }") + event("if bel(i) then insert(e).") +
        once("if bel(e) then insert(m).")},
       {"AF B(a, m)"}},
      {"always", {zero + caller + user("m", count)}, {"AF AG (B(a, back) & B(a, c(1)))"}},
      {"nogoals",
       {zero + caller + user("m [exit=nogoals]", count)},
       {"AF AG (B(a, back) & B(a, c(2)))"}},
      {"noaction",
       {zero + caller + user("m [exit=noaction]", count) + event("if true then print(tick).")},
       {"AF AG (B(a, back) & B(a, c(3)))"}},
      {"never",
       {zero + caller + user("m [exit=never]", count) + event("if bel(c(2)) then insert(seen).")},
       {"AF (B(a, c(3)) & B(a, seen))", "AG !B(a, back)"}},
      {"exit-module",
       {caller + user("m [exit=never]", "if true then { if true then exit-module + insert(x). }")},
       {"AF B(a, back)", "AG !B(a, x)"}},
      {"parameters",
       {once("if true then m(1, Y).") +
        "module m(X, Y) { beliefs { has(X). } goals { w(X). } "
        "program { if bel(has(Y)) then delete(has(X)) + insert(p(X, Y)). } }"},
       {"AF B(a, has(1))", "AF (B(a, p(1, 1)) & G(a, w(1)))"}},
      {"focus=new",
       {goals + caller + user("m [focus=new]", "if not(goal(r)) then adopt(s).")},
       {"AF (I(a, s) & G(a, r) & !I(a, r))", "AF AG (I(a, r) & !G(a, s))"}},
      {"focus=select",
       {goals + once("#define wish a-goal(p). if wish then m.") +
        user("m [focus=select]", "if goal(q), not(goal(r)) then insert(yes).")},
       {"AF B(a, yes)"}},
      {"focus=filter",
       {goals + once("if goal(p) then m.") +
        user("m [focus=filter]", "if goal(p), not(goal(q)) then insert(yes).")},
       {"AF B(a, yes)"}},
  });
}

TEST(Goal, CommunicatesAndPerceives) {
  const std::string idle = "main module { }";
  expect_all({
      {"moods",
       {once("if true then b.send(:p) + b.send(!q) + b.send(?r(_))."), idle},
       {"AF (B(b, received(a, p)) & B(b, received(a, imp(q))) & B(b, received(a, int(r(1)))))",
        "AF B(a, sent(b, imp(q)))", "AG !B(b, p)"}},
      {"selectors",
       {init("program { if bel(To = [c]) then "
             "allother.send(o) + all.send(l) + self.send(s) + To.send(t). }"),
        idle, idle},
       {"AF (B(b, received(a, o)) & B(a, received(a, l)) & B(a, received(a, s)))",
        "AF B(c, received(a, t))", "AG !(B(a, received(a, o)) | B(b, received(a, s)))"}},
      {"someother",
       {once("if true then someother.send(p)."), idle, idle},
       {"EF B(b, received(a, p))", "EF B(c, received(a, p))",
        "AG !(B(b, received(a, p)) & B(c, received(a, p)))"}},
      {"sendonce",
       {event("if true then b.sendonce(p)."), event("if bel(received(a, p)) then "
                                                    "delete(received(a, p)).")},
       {"AF B(b, received(a, p))", "AF AG !B(b, received(a, p))"}},
      {"percepts and external actions",
       {init("actionspec { press { pre { percept(off) } post { true } } }") +
        event("if true then press.")},
       {"AF (B(a, percept(on)) & !B(a, percept(off)))", "AF Fact(on)"},
       "facts off; percept on; percept off; action press do -off, +on;"},
      {"a percept cannot be deleted",
       {event("if true then delete(percept(on)) + insert(tried).")},
       {"AF AG (B(a, tried) & B(a, percept(on)))"},
       "facts on; percept on;"},
      {"with Gwendolen",
       {gwen({doing(".send(b, :perform, work)", "+.received(:tell, done) : {True} <- +glad;")}),
        event("forall bel(received(A, imp(work))) do A.sendonce(:done).")},
       {"AF B(a, glad)"}},
  });
}

TEST(Goal, ImportsEachFileOnce) {
  Team team({"#import \"m.mod2g\".\n" + init("#import \"k.pl\".") + once("if true then m.")});
  team.folder.write("m.mod2g",
                    "#import \"a.gl\".\n" + user("m", "if bel(k(X)) then insert(p(X))."));
  team.folder.write("k.pl", "k(X) :- X is 2 + 2.");
  const Checked checked = team.check({"AF B(a, p(4))"});
  EXPECT_EQ(checked.verdicts(), "H") << checked.messages();
}

TEST(Goal, RefusesWhatItCannotRun) {
  const std::pair<std::string, const char*> cases[] = {
      {"// no module", "expected a module"},
      {once("", "adaptive"), "'adaptive'"},
      {once("if true then log(x)."), "'log' as an action"},
      {once("if b.bel(p) then print(x)."), "models of other agents"},
      {once("if true then b.insert(p)."), "only on send"},
      {once("if true then send(p)."), "no receiver"},
      {once("if true then jump."), "neither a module nor"},
      {once("if p then print(x)."), "no earlier #define"},
      {once("if bel(sort([], L)) then print(L)."), "Prolog's sort/2"},
      {once("if true then m.") + user("m [focus=select]", ""), "tests none"},
      {once("") + once(""), "two main modules"},
      {init("knowledge { p :- q, !. }"), "the cut"},
      {init("goals { p(X). }"), "no variables"},
      {"#import \"absent.mod2g\"." + once(""), "absent.mod2g"},
      {"main module { program { if true then print(x).", "expected"},
  };
  for (const auto& [program, words] : cases) {
    const Checked checked = Team({program}).check({"AG !B(a, p)"});
    EXPECT_FALSE(checked.loaded()) << program;
    EXPECT_TRUE(checked.mentions(words)) << program << checked.messages();
  }
}

TEST(Goal, LeavesUnknownWhatComesAfterAFault) {
  for (const char* action : {"insert(q(X))", "adopt(q(X))", "X.send(q)", "m"}) {
    const Team team({once(std::string("if true then ") + action + " + insert(p).") +
                     user("m", "if true then m.")});
    const Settings settings{.flags = {{"--max-stack", "20"}}, .formulas = {"AG !B(a, p)"}};
    EXPECT_EQ(doxa::testing::check_file(team.path, settings).verdicts(), "U") << action;
  }
}

TEST(Goal, IsNamedByItsBuilder) {
  Team team({"main module { }"});
  team.folder.write("program.txt", once("if true then insert(p)."));
  team.path = team.folder.write("built.ail",
                                "env = goal.mas.GoalEnvironment\nmas.agent.1.file = program.txt\n"
                                "mas.agent.1.builder = goal.GOALAgentBuilder\n");
  EXPECT_EQ(team.check({"AF B(goal_agent, p)"}).verdicts(), "H");
}

TEST(Goal, ChecksItsExample) {
  const Checked checked = doxa::testing::check_file("examples/bdi/ferry.gl",
                                                    {.property_files = {"examples/bdi/ferry.psl"}});
  EXPECT_EQ(checked.verdicts(), "HHV");
  EXPECT_EQ(checked.messages(), "");
}

}  // namespace
}  // namespace doxa::bdi::testing
