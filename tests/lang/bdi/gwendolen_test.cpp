#include <gtest/gtest.h>

#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

struct PrintCase {
  const char* rule;
  AgentText agent;
  const char* printed;
};

// Each expected output is what MCAPL's own interpreter prints.
const PrintCase print_cases[] = {
    {"the second initial goal starts first, and deeds alternate",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- print(x1), print(x2);"
      "+!y [perform] : {True} <- print(y1), print(y2);"},
     "y1|x1|y2|x2"},
    {"facts are tried in the order of their text",
     {"g [perform]", "+!g [perform] : {B p(X)} <- print(X);", "p(2) p(10) p(3)"},
     "10"},
    {"facts come before rules",
     {"g [perform]", "+!g [perform] : {B p(X)} <- print(X);", "p(z) q(a)", "p(X) :- q(X);"},
     "z"},
    {"a negated first test swaps with the second",
     {"g [perform]", "+!g [perform] : {~B q(X), B p(X)} <- print(X);", "p(1) p(2) q(1)"},
     "2"},
    {"a cut commits to the rule",
     {"g [perform]",
      "+!g [perform] : {B r} <- print(yes);"
      "+!g [perform] : {True} <- print(no);",
      "p(1) p(2) q(2)", "r :- p(X), !, q(X); r :- q(2);"},
     "no"},
    {"a plan whose trigger is a variable comes last",
     {"g [perform]",
      "+B : {True} <- print(any);"
      "+p : {True} <- print(p);"
      "+!g [perform] : {True} <- +p, +q;"},
     "p|any"},
    {"a subgoal binds its caller's variables",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h(X) [perform], print(X);"
      "+!h(Y) [perform] : {B p(Y)} <- print(h);",
      "p(7)"},
     "h|7"},
    {"an achieve goal is tried until it is believed",
     {"n(3) [achieve]", "+!n(3) [achieve] : {B n(N)} <- print(N), -n(N), +n((N + 1));", "n(0)"},
     "0|1|2"},
    {"a goal that is already held is skipped",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- +!g [achieve], print(x);"
      "+!y [perform] : {True} <- +!g [achieve], print(y);"
      "+!g [achieve] : {True} <- print(g1), print(g2), +g;"},
     "g1|x|g2|y"},
    {"a handler runs, and the goal is tried again",
     {"g [perform]",
      "+!g [perform] : {B ready} <- print(g);"
      "-!g [perform] : {True} <- print(handler), +ready;"},
     "handler|g"},
    {"a handler gets out by dropping the goal",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h [achieve], print(after);"
      "-!h [achieve] : {True} <- print(handler), -!h [achieve], print(never);"},
     "handler|after"},
    {"dropping a goal resumes the intention that waits in it",
     {"g [perform]",
      "+!g [perform] : {True} <- +p, +!h [perform], print(after);"
      "+!h [perform] : {True} <- *never, print(never);"
      "+p : {True} <- print(1), print(2), print(3), -!h [perform];"},
     "1|2|3|after"},
    {"removal takes every match and binds to the first",
     {"g [perform]",
      "+!g [perform] : {True} <- -p(X), print(X);"
      "-p(Y) : {True} <- print(lost);",
      "p(1) p(2)"},
     "lost|lost|1"},
    {"a belief that already follows raises no event",
     {"g [perform]",
      "+!g [perform] : {True} <- +p, +r;"
      "+p : {True} <- print(p);"
      "+r : {True} <- print(r);",
      "q", "p :- q;"},
     "r"},
    {"a wait on a derived belief never ends",
     {"x [perform] y [perform]",
      "+!y [perform] : {True} <- *p, print(never);"
      "+!x [perform] : {True} <- print(x), +q;",
      "", "p :- q;"},
     "x"},
    {"shorter stacks resume first",
     {"x [perform] y [perform] z [perform]",
      "+!x [perform] : {True} <- *go, print(x);"
      "+!y [perform] : {True} <- +!w [perform];"
      "+!w [perform] : {True} <- *go, print(w);"
      "+!z [perform] : {True} <- n, n, n, +go;"},
     "x|w"},
    {"a lock keeps the intention",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- print(x1), print(x2);"
      "+!y [perform] : {True} <- +.lock, print(y1), print(y2), -.lock, print(y3);"},
     "y1|y2|x1|y3|x2"},
    {"a wait can be for absence",
     {"x [perform] y [perform]",
      "+!y [perform] : {True} <- *~p, print(gone);"
      "+!x [perform] : {True} <- print(x), -p;",
      "p"},
     "x|gone"},
    {"G includes the kind",
     {"g [perform]",
      "+!g [perform] : {G g [achieve]} <- print(achieving);"
      "+!g [perform] : {G g [perform]} <- print(performing);"},
     "performing"},
    {"rules apply to goals",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h(1) [achieve];"
      "+!h(X) [achieve] : {G both(Y) [perform]} <- print(Y), +h(X);",
      "", "both(Z) :- g, h(Z);"},
     "1"},
    {"a goal that was bound later stays in the set",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h(X) [perform], +!k [perform];"
      "+!h(1) [perform] : {True} <- print(h);"
      "+!k [perform] : {G h(_) [perform]} <- print(stays);"
      "+!k [perform] : {True} <- print(gone);"},
     "h|stays"},
    {"From and To are atoms",
     {"g [perform]",
      "+!g [perform] : {True} <- .send(a, :tell, m(a)), .send(a, :tell, m(z));"
      "+.received(:tell, m(From)) : {B me(To)} <- print(From);",
      "me(a)"},
     "a"},
    {".sent takes the receiver first, and binds strings",
     {"g [perform]",
      "+!g [perform] : {True} <- .send(z, :tell, m), +!h [perform];"
      "+!h [perform] : {.sent(z, a, :tell, m), ~.sent(z, :perform, m), .sent(R, :tell, M)} <- "
      "toString(R, S), print(S, M);"},
     "\"z\"m"},
    {"the default actions compute",
     {"g [perform]",
      "+!g [perform] : {True} <- sum(1, 2, S), minus(S, 5, M), times(M, 3, T), div(T, 4, D), "
      "toString(D, U), append(\"=\", U, V), print(V, \" \", f(S, M));"},
     "=-1.5 f(3,-2)"},
    {"comparisons bind, and order other terms by text",
     {"g [perform]", "+!g [perform] : {B p(X, Y), X < Y, ~Y < X, Z == 2, ~U == V} <- print(Z);",
      "p(a, b)"},
     "2"},
    {"member is predefined",
     {"g [perform]", "+!g [perform] : {B l(L), B member(X, L), B p(X)} <- print(X);",
      "l([c, b, a]) p(a) p(b)"},
     "b"},
};

TEST(Gwendolen, PrintsWhatMcaplPrints) {
  for (const PrintCase& each : print_cases) {
    EXPECT_EQ(Scenario(gwen({each.agent})).printed(), each.printed) << each.rule;
  }
}

TEST(Gwendolen, KeepsTheVariablesOfEachPlanApart) {
  const std::string program = gwen({doing("+!h [perform], sum(1, 1, X), print(X)",
                                          "+!h [perform] : {True} <- sum(2, 3, X), print(X);")});
  EXPECT_EQ(Scenario(program).printed(), "5|2");
}

TEST(Gwendolen, GivesEachModalityItsMeaning) {
  Scenario scenario(
      gwen({doing("+x, act(\"s\", 1), .send(a, :tell, m), print(hi), +!h(2) [achieve]",
                  "+!h(N) [achieve] : {True} <- +h(N), late(N);")}));
  const std::pair<const char*, char> claims[] = {
      {"~G(a, go) & <> (G(a, go) & ~I(a, go))", 'H'},
      {"<> (I(a, go) & ItD(a, act(_, 1)) & ItD(a, send(a, 1, m)))", 'H'},
      {"<> D(a, act(\"s\", 1))", 'H'},
      {"<> D(a, act(s, 1))", 'V'},
      {"<> A(a, send(m, a))", 'H'},
      {"<> D(a, print(hi))", 'V'},
      {"[] (B(a, h(2)) -> ~ItD(a, print(hi)))", 'H'},
      {"[] ((I(a, h(2)) & ~D(a, late(2))) -> ItD(a, late(2)))", 'H'},  // Even while it is queued.
      {"<> ([] (D(a, late(2)) & ~G(a, _)))", 'H'},
  };
  for (const auto& [claim, verdict] : claims) {
    EXPECT_EQ(scenario.check({claim}).verdicts(), std::string(1, verdict)) << claim;
  }
}

TEST(Gwendolen, MergesUnreadMessagesAndReadsThemInTextOrder) {
  Scenario scenario(
      gwen({doing(".send(b, :achieve, x), .send(b, :tell, z), .send(b, :tell, z)"),
            {"",
             "+.received(:tell, z) : {B z} <- +twice; +.received(:tell, z) : {True} <- +z;"
             "+.received(:achieve, x) : {True} <- +x;"}}));
  scenario.settings.formulas = {"EF AG (B(b, z) & !B(b, twice))", "EF B(b, twice)",
                                "EF (B(b, z) & !B(b, x))", "AF (B(b, z) & B(b, x))"};
  EXPECT_EQ(scenario.check({"T"}).verdicts(), "HHHHH");
}

TEST(Gwendolen, NamesThePlanOrRuleThatRunsAway) {
  const std::pair<AgentText, const char*> runaways[] = {
      {doing("+!go [perform]", "+!go [perform] : {True} <- +end;"),
       "frames in one intention, in the plan for +!go [perform] on line 6"},
      {doing("+!h(X) [perform]",
             "+!h(X) [perform] : {True} <- +!h(Y) [perform], act(X, Y);"
             "+!h(_) [perform] : {True} <- +end;"),
       "in the plan for +!h(X) [perform] on line 7"},
      {doing("+p", "+p : {True} <- -p, +p, *never;"), "intentions, in the plan for +p on line 7"},
      {{"go [perform]", "+!go [perform] : {B p(1)} <- act;", "", "p(X) :- p(X), q;"},
       "in the rule for p/1 on line 4"},
      {doing("+!h(z) [achieve]",
             "+!h(_) [achieve] : {B n(X)} <- -n(X), +n(f(X, X, X, X, X, X, X, X, X, X, X, X, X, X, "
             "X, X, X, X, X, X, X, X, X, X)); +!h(_) [achieve] : {True} <- "
             "+n(z);"),
       "symbols, in the plan for +!h(_) [achieve]"},
      {doing("sum(one, 2, X)"), "sum takes two numbers and a result, in the plan of a on line 6"},
      {doing("+X"), "a uses an unbound variable as a belief"},
  };
  for (const auto& [agent, words] : runaways) {
    Scenario scenario(gwen({agent}), "", {{"--max-stack", "50"}, {"--max-query-steps", "20000"}});
    const Checked checked = scenario.check({"[] ~B(a, bad)"});
    EXPECT_EQ(checked.verdicts(), "U") << agent.plans;
    EXPECT_TRUE(checked.mentions(words)) << checked.messages();
  }
}

TEST(Gwendolen, LeavesAnAtomUnknownIfItsQueryRunsAway) {
  Scenario scenario(gwen({{"go [perform]", "+!go [perform] : {True} <- +x;", "", "p :- p;"}}), "",
                    {{"--max-query-steps", "20000"}});
  const Checked checked = scenario.check({"[] ~B(a, p)", "<> B(a, x)"});
  EXPECT_EQ(checked.verdicts(), "UH");
  EXPECT_TRUE(checked.mentions("in the rule for p/0")) << checked.messages();
}

TEST(Gwendolen, WarnsOfLikelyMistakes) {
  const std::pair<AgentText, const char*> mistakes[] = {
      {doing("+!h(1) [perform]", "+!h(2) [perform] : {True};"),
       "a has no plan for the goal h/1 [perform]"},
      {doing("+!go [achieve]"), "it has one for the same goal with [perform]"},
      {doing(".send(nobody, :tell, x)"), "no agent or group is called 'nobody'"},
      {doing("fly(1)"), "the environment does not define the action fly/1"},
  };
  for (const auto& [agent, words] : mistakes) {
    const Checked linted = Scenario(gwen({agent})).lint();
    EXPECT_TRUE(linted.mentions(words) && !linted.mentions("error")) << linted.messages();
  }
  const AgentText clean =
      doing("print(x), sum(1, 1, X), .send(a, :tell, x), +!h((X + 1)) [perform]",
            "+!h(3) [perform] : {True};");
  EXPECT_EQ(Scenario(gwen({clean})).lint().messages(), "");
}

TEST(Gwendolen, RefusesBadSyntax) {
  const std::pair<std::string, const char*> texts[] = {
      {"", "1:1: error: expected 'GWENDOLEN'"},
      {"GWENDOLEN :name: a :Initial Beliefs: :Initial Goals:", "expected ':Plans:'"},
      {gwen({{"go", ""}}), "expected [achieve] or [perform]"},
      {gwen({{"", "+p : {ready} <- act;"}}), "put B before a belief"},
      {gwen({{"", "+p : {X > 1} <- act;"}}), "write X > Y as Y < X"},
      {gwen({{"", "+p : {True} <- act +q : {True};"}}), "expected ';' or ',' after the deed"},
      {gwen({doing(".send(a, :ask, p)")}), "expected :tell, :perform or :achieve"},
      {gwen({doing("act(1, +p")}), "6:"},
      {gwen({{"", "", "p, q"}}), "separated by white space"},
      {gwen({{"", "", "", "p :- q"}}), "expected ';'"},
      {gwen({{}}) + gwen({{}}), "two agents are called 'a'"},
      {gwen({doing("act(" + std::string(5000, '['))}), "nested more than"},
  };
  for (const auto& [text, words] : texts) {
    const Checked linted = Scenario(text).lint();
    EXPECT_TRUE(linted.mentions(words) && linted.mentions("error")) << linted.messages();
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
