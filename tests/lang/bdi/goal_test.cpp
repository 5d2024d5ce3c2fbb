#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "lang/bdi/goal_programs.hpp"

namespace doxa::bdi::testing::goal_text {
namespace {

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
      {"bel(n(1) ; n(2), fail)", false},
      {"bel((n(1) ; n(2)), \\+ n(1))", false},
      {"bel(n(X), Y is X * 2 + 1, (Y + 1) =:= 6, Y mod 2 == 1)", true},
      {"bel(1 < 2, 2 =< 2, 2 >= 1, u \\= v, f(X) = f(1), X \\== 2)", true},
      {"bel(2 < 2)", false},
      {"bel(forall(n(X), X < 3))", true},
      {"bel(forall(n(X), big(X)))", false},
      {"bel(findall(X, n(X), L), length(L, 2), nth0(1, L, 2), member(1, L))", true},
      {"bel(me(a), agent(a))", true},
      {"goal(on(x, y), on(y, z))", true},
      {"goal(stack(x, Z)), bel(Z == z)", true},
      {"goal(on(x, y), far)", true},
      {"goal(n(1))", false},
      {"a-goal(on(x, y))", true},
      {"a-goal(on(y, z))", false},
      {"goal-a(on(y, z))", true},
      {"goal-a(on(x, y))", false},
      {"wanted(X), bel(X == x)", true},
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

const std::string two_rules = "if bel(n(X)) then insert(p(X)). if true then insert(q).";

TEST(Goal, AppliesRulesAndActions) {
  const std::string taking = init(
      "beliefs { n(1). n(2). } actionspec { take(X)@int { pre { n(X) } "
      "post { not(n(X)), has(X) } } }");
  expect_all({
      {"linear", {numbers + once(two_rules)}, {"AF B(a, p(1))", "AG !(B(a, p(2)) | B(a, q))"}},
      {"linearall",
       {numbers + once(two_rules, "linearall")},
       {"AF B(a, q)", "AG (B(a, q) -> B(a, p(1)) & B(a, p(2)))"}},
      {"random",
       {numbers + once(two_rules, "random")},
       {"EF B(a, p(1))", "EF B(a, p(2))", "EF B(a, q)", "AG !(B(a, q) & B(a, p(_)))"}},
      {"randomall",
       {numbers + once(two_rules, "randomall")},
       {"AF (B(a, q) & B(a, p(_)))", "EF (B(a, q) & !B(a, p(_)))",
        "EF (B(a, p(2)) & !B(a, p(1)))"}},
      {"a random order keeps the sides of a disjunction apart",
       {numbers + once("if bel(n(X) ; X = 3) then insert(p(X)).", "random")},
       {"EF B(a, p(2))", "AG !B(a, p(3))"}},
      {"forall",
       {numbers + each("forall bel(n(X)) do delete(n(X)) + insert(n(X + 10)).")},
       {"AF AG (B(a, n(11)) & B(a, n(12)) & !B(a, n(1)) & !B(a, n(21)))"}},
      {"a random order shuffles a list",
       {numbers + once("listall L <- bel(n(X)) do insert(l(L)).", "random")},
       {"EF B(a, l([[1], [2]]))", "EF B(a, l([[2], [1]]))"}},
      {"a _ may have any place in an element",
       {init("beliefs { e(1, 2). }") + once("listall L <- bel(e(X, _)) do insert(l(L)).")},
       {"EF B(a, l([[1, 2]]))", "EF B(a, l([[2, 1]]))"}},
      {"nested rules",
       {numbers + once("forall bel(n(X)) do { if bel(1 < X) then insert(big(X)). "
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
       {numbers + once("if true then adopt(n(1)) + adopt(p) + adopt(q) + drop(p).")},
       {"AG !G(a, n(1))", "AF G(a, p)", "AF AG (G(a, q) & !G(a, p))"}},
      {"a precondition decides whether a rule applies",
       {taking + once("if true then take(3). if true then take(2) + take(2) + insert(late).")},
       {"AF (D(a, take(2)) & B(a, has(2)) & !B(a, n(2)))", "AG !B(a, late)"}},
      {"a precondition chooses",
       {taking + once("if true then take(X).")},
       {"EF D(a, take(1))", "EF D(a, take(2))"}},
      {"actions still to come",
       {taking + once("if true then print(hello) + take(1) + a.send(:m).")},
       {"AF (ItD(a, take(1)) & ItD(a, send(a, 1, m)))", "AF AG !ItD(a, take(_))"}},
  });
}

TEST(Goal, RunsModules) {
  const std::string count = "if bel(c(N), not(2 < N)) then insert(not(c(N)), c(N + 1)) + print(N).";
  const std::string zero = init("beliefs { c(0). } goals { c(2). }");
  const std::string watch = event("if bel(c(2)) then insert(seen).");
  expect_all({
      {"init, event, main",
       {init("program { if true then insert(i). }") + event("if bel(i) then insert(e).") +
        once("if bel(e) then insert(m).")},
       {"AF B(a, m)"}},
      {"always",
       {zero + user("m", count) + each("if true then m. if true then insert(back).")},
       {"AF AG (B(a, back) & B(a, c(1)))"}},
      {"nogoals",
       {zero + user("m [exit=nogoals]", count) + watch +
        each("if true then m. if true then insert(back).")},
       {"AF AG (B(a, back) & B(a, c(2)))"}},
      {"never",
       {zero + user("m [exit=never]", count) + watch +
        each("if true then m. if true then insert(back).")},
       {"AF (B(a, c(3)) & B(a, seen))", "AG !B(a, back)"}},
      {"a loop without an effect",
       {user("m", "if true then { if bel(no) then print(x). }") +
        each("if true then m. if true then insert(back).")},
       {"AG !B(a, back)", "EG true"}},
  });
}

TEST(Goal, CommunicatesAndPerceives) {
  const std::string idle = "main module { }";
  expect_all({
      {"moods",
       {once("if true then b.send(:p) + b.send(!q) + b.send(?r(_))."), idle},
       {"AF (B(b, received(a, p)) & B(b, received(a, imp(q))) & B(b, received(a, int(r(1)))))",
        "AF B(a, sent(imp(q)))", "AG !B(b, p)"}},
      {"the interpreter sends to all",
       {once("if true then b.send(:p)."), idle, idle},
       {"AF (B(b, received(a, p)) & B(c, received(a, p)))"}},
      {"equal messages from two senders can merge",
       {once("if true then c.send(:p)."), once("if true then c.send(:p)."), idle},
       {"EF AG (B(c, received(a, p)) & !B(c, received(b, p)))",
        "EF AG (B(c, received(b, p)) & !B(c, received(a, p)))"}},
      {"beside another language the selector counts",
       {once("if true then b.send(:p)."), idle, gwen({doing("+p")})},
       {"AF B(b, received(a, p))", "AG !B(a, p)"}},
      {"beside another language an unbound variable is Prolog's",
       {once("if true then b.send(?r(X)) + b.send(?r(Y))."), idle, gwen({doing("+p")})},
       {"AF B(b, received(a, int(r(1))))"}},
      {"percepts and external actions",
       {init("actionspec { press { pre { percept(off) } post { true } } }") +
        always("if true then press.")},
       {"AF (B(a, percept(on)) & !B(a, percept(off)))", "AF Fact(on)"},
       "facts off; percept on; percept off; action press do -off, +on;"},
      {"a percept cannot be deleted",
       {once("if true then delete(percept(on)) + insert(tried).")},
       {"AF AG (B(a, tried) & B(a, percept(on)))"},
       "facts on; percept on;"},
      {"an internal action wakes the others",
       {always("if bel(p) then insert(q). if true then insert(p)."),
        init("actionspec { go@int { pre { true } post { true } } }") + once("if true then go.")},
       {"EF B(a, q)", "EG !B(a, q)"}},
      {"with Gwendolen",
       {gwen({doing(".send(b, :perform, work)", "+.received(:tell, done) : {True} <- +glad;")}),
        always("if bel(received(A, imp(work))) then A.sendonce(:done).")},
       {"AF B(a, glad)"}},
  });
}

TEST(Goal, KeepsSelectorsUnderAjpfsConventions) {
  const std::string idle = "main module { }";
  const auto truths = [&](const std::string& actions, const std::vector<std::string>& formulas) {
    return Team({once("if bel(B = b, C = c) then " + actions + "."), idle, idle})
        .check(formulas, {{"--ajpf", ""}})
        .truths();
  };
  const std::vector<std::string> arrives = {"AF B(b, received(a, p))", "AF B(c, received(a, p))"};
  EXPECT_EQ(truths("C.send(:p)", arrives), "VH");
  EXPECT_EQ(truths("allother.send(:p)", arrives), "HH");
  EXPECT_EQ(truths("someother.send(:p)", arrives), "HV");
  EXPECT_EQ(truths("this.send(:p)", arrives), "VV");
  EXPECT_EQ(truths("B.sendonce(:p) + C.sendonce(:p)", arrives), "HV");
  EXPECT_EQ(truths("b.send(:p)", {arrives[0]}), "U");
}

TEST(Goal, ProvesNothingWhereTheSchedulerMissesAWaking) {
  const Team team({always("if bel(p) then insert(q). if true then insert(p)."),
                   init("actionspec { go@int { pre { true } post { true } } }") +
                       once("if true then insert(r) + insert(s) + insert(t) + insert(u) + go.")});
  const std::vector<std::string> claim = {"AG (B(a, p) & !B(a, q) & B(b, u) -> AG !B(a, q))"};
  EXPECT_EQ(team.check(claim).truths(), "V");
  EXPECT_EQ(team.check(claim, {{"--scheduler", "round-robin"}}).truths(), "U");
}

// MCAPL switches at the end of a round in which something changed, and not at the change.
TEST(Goal, MayBeInterruptedAnywhereUnderOnChange) {
  const Team team({once("if true then insert(p) + insert(q)."), once("if true then insert(x).")});
  EXPECT_EQ(team.check({"EF (B(a, p) & !B(a, q) & !B(b, x) & E(!B(a, q) U B(b, x)))"},
                       {{"--scheduler", "on-change"}})
                .truths(),
            "H");
}

TEST(Goal, WarnsWhereMcaplSurprises) {
  const std::pair<std::string, const char*> cases[] = {
      {user("m [focus=new]", "") + once(""), "ignores the focus"},
      {user("m [exit=noaction]", "") + once(""), "noaction for always"},
      {init("#import \"k.pl\".") + once(""), "does not read this file"},
      {event("") + once(""), "no init module"},
      {once("if true then exit-module."), "leaves out a rule"},
      {once("forall true do print(x)."), "one solution only"},
      {numbers + each("if bel(n(X)) then print(X)."), "more than one solution"},
      {once("if bel(me(X), X = b) then print(x)."), "succeeds even if"},
      {once("if bel(me(X), X < 3) then print(x)."), "cannot read this comparison"},
      {once("if true then drop(g(_))."), "drops nothing"},
      {once("if true then jump."), "neither a module nor"},
      {once("if bel(sort([], L)) then print(L)."), "Prolog's sort/2"},
      {once("if true then allother.send(:q)."), "ignores the selector"},
      {numbers + always("if bel(n(X)) then delete(n(X))."), "falls asleep although"},
      {user("m", "if true then print(x).") +
           "main module { program [order=linearall] { if true then m. } }",
       "stops for good"},
  };
  for (const auto& [program, words] : cases) {
    const Checked checked = Team({program}).check({"AG B(a, me(a))"});
    EXPECT_TRUE(checked.loaded() && checked.mentions(words)) << program << checked.messages();
  }
}

TEST(Goal, RefusesWhatItCannotRun) {
  const std::pair<std::string, const char*> cases[] = {
      {"// no module", "expected a module"},
      {once("", "adaptive"), "'adaptive'"},
      {once("if true then log(x)."), "'log' as an action"},
      {once("if b.bel(p) then print(x)."), "models of other agents"},
      {once("if true then b.insert(p)."), "only on send"},
      {once("if true then send(p)."), "no receiver"},
      {once("if true then b.send(p)."), "without a mood"},
      {once("if true then adopt(p, q)."), "more than a positive literal"},
      {once("if true then { if true then exit-module. }"), "nested rules"},
      {user("m(X)", "") + once(""), "with parameters"},
      {user("m", "if true then k.") + user("k", "if true then m.") + once(""), "calls itself"},
      {init(""), "without a main module"},
      {init("knowledge { same(X, X). }"), "a fact's variables"},
      {once("if p then print(x)."), "no earlier #define"},
      {once("") + once(""), "two main modules"},
      {init("knowledge { p :- q, !. }"), "the cut"},
      {init("goals { p(X). }"), "no variables"},
      {"#import \"absent.mod2g\"." + once(""), "cannot import modules"},
      {"main module { program { if true then print(x).", "expected"},
  };
  for (const auto& [program, words] : cases) {
    const Checked checked = Team({program}).check({"AG !B(a, p)"});
    EXPECT_FALSE(checked.loaded()) << program;
    EXPECT_TRUE(checked.mentions(words)) << program << checked.messages();
  }
}

TEST(Goal, LeavesUnknownWhatItCannotFollow) {
  const std::string start = init(
      "knowledge { d(X) :- e(X, Y). k :- d(1), e(Y, 2). } beliefs { e(1, 2). } "
      "actionspec { go(Y) { pre { d(1) } post { true } } "
      "run(Y) { pre { d(Y) } post { true } } }");
  for (const char* rule :
       {"if true then insert(q(X)).", "if true then adopt(q(X)).",
        "if bel(d(X)) then delete(q(Y)).", "if bel(d(X)) then { if bel(e(Y, _)) then print(Y). }",
        "if true then go(1).", "if true then run(1).", "if bel(k) then print(x).",
        "listall L <- bel(d(_)) do print(L)."}) {
    const Team team({start + each(std::string(rule) + " if true then insert(p).")});
    EXPECT_EQ(team.check({"AG !B(a, p)"}).verdicts(), "U") << rule;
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
}  // namespace doxa::bdi::testing::goal_text
