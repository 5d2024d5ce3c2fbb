#include <gtest/gtest.h>

#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

struct CycleCase {
  const char* rule;
  AgentText agent;
  const char* printed;
};

constexpr const char* switches = R"(
  percept X if lit(X);
  action flip(X) if lit(X) do -lit(X);
  action flip(X) do +lit(X);
  action flip(X, Y) if lit(X), lit(Y) do -lit(X), -lit(Y);
  action flip(X, Y) if lit(Y) do +lit(X), -lit(Y);
  action slip do fail;
  action idle;)";

// In both tables, each expected output is what MCAPL's own interpreter prints.
const CycleCase eass_cases[] = {
    {"an action waits while another intention has anything else to do",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- +p, +q, print(x);"
      "+!y [perform] : {True} <- print(y1), print(y2);"
      "+q : {True} <- print(q);"},
     "y1|q|y2|x"},
    {"so does a message",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- +p, -p, +!h [perform];"
      "+!y [perform] : {True} <- +q, .send(a, :tell, m);"
      "+!h [perform] : {.sent(a, a, :tell, m)} <- print(sent);"
      "+!h [perform] : {True} <- print(unsent);"},
     "unsent"},
    {"a percept is believed before the next deed",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), +!h [perform];"
      "+!h [perform] : {B p} <- print(seen);"
      "+!h [perform] : {True} <- print(unseen);"},
     "seen"},
    {"losses come before gains, and p(1) is lost before p",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(p(1)), flip(q), flip(p, p(1)), flip(a, q);"
      "-p : {True} <- print(p);"
      "-p(1) : {True} <- print(p1);"
      "-q : {True} <- print(q);"
      "+a : {True} <- print(a);"},
     "p1|p|q|a"},
    {"a percept ends a wait, and so does its loss",
     {"x [perform] y [perform]",
      "+!x [perform] : {True} <- *p, print(came), *~p, print(went);"
      "+!y [perform] : {True} <- flip(p), print(y), print(y), flip(p);"},
     "y|came|y|went"},
    {"a percept that was believed before is news each time, and the belief outlasts it",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(q), flip(p), *p, print(kept);"
      "+p : {True} <- print(news);",
      "p"},
     "news|news|kept"},
    {"a percept that the agent removes comes back at the next change",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), -p, flip(q);"
      "+p : {True} <- print(p);"},
     "p|p"},
    {"a lost percept that its plan restores last is lost again",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(p), idle, idle, flip(q);"
      "-p : {True} <- print(lost), +p;"},
     "lost|lost"},
    {"but not if another deed follows",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(p), idle, idle, flip(q);"
      "-p : {True} <- +p, print(lost);"},
     "lost"},
    {"a locked wait on a rule ends while another intention is ready",
     {"x [perform] y [perform]",
      "+!y [perform] : {True} <- +.lock, flip(p), -p, flip(q), *d, print(y), -.lock;"
      "+!x [perform] : {True} <- print(x);",
      "", "d :- p;"},
     "y|x"},
    {".sent needs a sender",
     {"g [perform]",
      "+!g [perform] : {True} <- .send(z, :tell, m), +!h [perform];"
      "+!h [perform] : {.sent(z, :tell, m)} <- print(without);"
      "+!h [perform] : {.sent(z, a, :tell, m)} <- print(with);"},
     "with"},
};

const CycleCase gwendolen_cases[] = {
    {"a lock loses what deeds have bound, but not what the guard has",
     {"g [perform]",
      "+!g [perform] : {B m(Y)} <- sum(1, 1, X), print(X), +.lock, sum(Y, 2, X), print(X);",
      "m(5)"},
     "2|7"},
    {"a plan that ends by unlocking binds nothing for its caller",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h(X) [perform], sum(1, 1, X), print(X);"
      "+!h(Y) [perform] : {B m(Y)} <- print(Y), -.lock;",
      "m(5)"},
     "5|2"},
    {"a goal with a variable outlasts a plan that has deeds",
     {"g [perform]",
      "+!g [perform] : {True} <- +!h(X) [perform], +!k [perform];"
      "+!h(Y) [perform] : {True} <- idle;"
      "+!k [perform] : {G h(_) [perform]} <- print(stays);"},
     "stays"},
    {"a plan does not bind the _ of an achieve goal",
     {"g [perform]",
      "+!g [perform] : {True} <- +!n(_) [achieve], +!k [perform];"
      "+!n(X) [achieve] : {B m(X)} <- +n(2);"
      "+!k [perform] : {~G n(_) [achieve]} <- print(gone);",
      "m(1)"},
     "gone"},
    {"an empty handler leaves its goal in the set",
     {"g [perform] x [perform]",
      "+!g [perform] : {True} <- slip, print(never);"
      "-!g [perform] : {~G g [perform]} <- print(gone), *never;"
      "-!g [perform] : {B p} <- print(stays), *never;"
      "-!g [perform] : {True};"
      "+!x [perform] : {True} <- idle, idle, idle, idle, idle, +p;"},
     "stays"},
    {"a percept that was believed before leaves the belief alone when it goes",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(q), flip(p), *p, print(kept);"
      "+p : {True} <- print(news);",
      "p"},
     "kept"},
    {"losses come before gains, and p(1) is lost before p",
     {"g [perform]",
      "+!g [perform] : {True} <- flip(p), flip(p(1)), flip(q), flip(p, p(1)), flip(a, q);"
      "-p : {True} <- print(p);"
      "-p(1) : {True} <- print(p1);"
      "-q : {True} <- print(q);"
      "+a : {True} <- print(a);"},
     "p1|p|q|a"},
    {"only the last intention that is cut back gives up its other goals",
     {"x [perform] y [perform] z [perform]",
      "+!x [perform] : {True} <- +!h [perform], +!k [perform];"
      "+!y [perform] : {True} <- +!h [perform], *never;"
      "+!h [perform] : {True} <- *never;"
      "+!z [perform] : {True} <- idle, idle, idle, idle, -!h [perform];"
      "+!k [perform] : {G x [perform]} <- print(x);"
      "+!k [perform] : {G y [perform]} <- print(y);"
      "+!k [perform] : {True} <- print(neither);"},
     "y"},
};

TEST(Eass, PrintsWhatMcaplPrints) {
  for (const CycleCase& each : eass_cases) {
    EXPECT_EQ(Scenario(eass({each.agent}), switches, {{"--ajpf", ""}}).printed(), each.printed)
        << each.rule;
  }
}

TEST(Eass, SharesTheseCornersWithGwendolen) {
  for (const CycleCase& each : gwendolen_cases) {
    EXPECT_EQ(Scenario(gwen({each.agent}), switches, {{"--ajpf", ""}}).printed(), each.printed)
        << each.rule;
  }
}

TEST(Eass, ReadsAVariableAsAWholeBeliefAsMcaplDoes) {
  AgentText agent = doing("+p, +!try(p) [perform]",
                          "+!try(X) [perform] : {B X} <- print(direct);"
                          "+!try(X) [perform] : {~B X, B holds(X)} <- *~X, print(by_rule);");
  agent.rules = "holds(X) :- X;";
  for (const std::string& program : {eass({agent}), gwen({agent})}) {
    EXPECT_EQ(Scenario(program).printed(), "by_rule");
    const Checked linted = Scenario(program).lint();
    EXPECT_TRUE(linted.mentions("B before a variable never holds")) << linted.messages();
    EXPECT_TRUE(linted.mentions("waits until the belief is held")) << linted.messages();
  }
}

TEST(Eass, TriesEveryOrderOfEventsUnlessItFollowsAjpf) {
  const std::string program = eass({doing("both",
                                          "+p : {~B second} <- +.lock, +first;"
                                          "+q : {~B first} <- +.lock, +second;")});
  const std::string world = "percept p if on; percept q if on; action both do +on;";
  const std::vector<std::string> claims = {"<> B(a, first)", "<> (B(a, first) || B(a, second))",
                                           "[] (B(a, p) -> B(a, q))"};
  EXPECT_EQ(Scenario(program, world).check(claims).verdicts(), "VHH");
  EXPECT_EQ(Scenario(program, world, {{"--ajpf", ""}}).check(claims).verdicts(), "HHH");
}

TEST(Eass, NamesAbstractionEnginesAndReadsCapabilities) {
  Scenario scenario(R"(EASS
    :abstraction: car
    :Initial Beliefs: slow
    :Initial Goals:
    :Plans: +never : {True};
    :name: car
    :Initial Beliefs:
    :Capabilities: {at(X), ~blocked} move(Y) {at(Y)}
    :Initial Goals: go [perform]
    :Plans: +!go [perform] : {True} <- .query(speed(S)), move(2);)",
                    "action query(speed(_)); action move(_);");
  EXPECT_EQ(scenario
                .check({"[] B(abstraction_car, slow)", "<> ItD(car, query(speed(_)))",
                        "<> D(car, move(2))", "<> B(car, at(2))"})
                .verdicts(),
            "HHHV");
  EXPECT_TRUE(scenario.lint().mentions("capabilities have no effect"));
}

TEST(Eass, FoldsALoopThatNeverReturns) {
  Scenario scenario(eass({doing("flip(p), +!go [perform]")}), switches);
  EXPECT_EQ(scenario.check({"[] <> B(a, p)", "[] <> ~B(a, p)", "[] I(a, go)"}).verdicts(), "HHV");
}

TEST(Eass, WarnsOfATestThatNeverHolds) {
  EXPECT_TRUE(Scenario(eass({doing("+p", "+p : {.sent(a, :tell, m)};")}))
                  .lint()
                  .mentions("never holds without a sender"));
}

TEST(Eass, WarnsOfABindingThatIsLost) {
  const auto warns = [](const char* deeds) {
    return Scenario(eass({doing(deeds)})).lint().mentions("is unbound again");
  };
  EXPECT_TRUE(warns("sum(1, 1, X), +.lock, print(X)"));
  EXPECT_FALSE(warns("+.lock, sum(1, 1, X), print(X), -.lock"));
}

TEST(Eass, RefusesBadSyntax) {
  const std::string start = "EASS :name: a :Initial Beliefs: ";
  const std::pair<std::string, const char*> texts[] = {
      {start + ":Capabilities: move {p} :Initial Goals: :Plans:", "at the start of a capability"},
      {start + ":Capabilities: {p} move :Initial Goals: :Plans:", "a postcondition"},
      {eass({doing(".query(p, q)")}), "expected ')'"},
      {eass({doing(".ask(p)")}), ".query(…)"},
      {gwen({doing(".query(p)")}), "the only deeds with a dot"},
      {"GWENDOLEN :abstraction: a", "expected ':name:'"},
  };
  for (const auto& [text, words] : texts) {
    const Checked linted = Scenario(text).lint();
    EXPECT_TRUE(linted.mentions(words) && linted.mentions("error")) << linted.messages();
  }
}

TEST(Eass, NeedsItsHeaderOnlyInTheFileOfAWholeSystem) {
  doxa::testing::ScratchFolder folder;
  const auto check = [&](const std::string& name, const std::string& text) {
    return doxa::testing::check_file(folder.write(name, text), {.formulas = {"AF B(a, p)"}});
  };
  const std::string agent = eass({doing("+p")}).substr(std::string_view("EASS").size());
  EXPECT_EQ(check("a.eass", agent).verdicts(), "H");
  for (const std::string builder : {"eass.EASS", "gwendolen.Gwendolen"}) {
    EXPECT_EQ(check("one.ail",
                    "mas.agent.1.file = a.eass\nmas.agent.1.builder = " + builder + "AgentBuilder")
                  .verdicts(),
              "H");
    EXPECT_TRUE(check("all.ail", "mas.file = a.eass\nmas.builder = " + builder + "MASBuilder")
                    .mentions("at the start of the file"));
  }
}

TEST(Eass, DecidesTheExample) {
  const Checked checked = doxa::testing::check_file("examples/bdi/pump.ail",
                                                    {.property_files = {"examples/bdi/pump.psl"}});
  EXPECT_EQ(checked.verdicts(), "HV") << checked.messages();
}

}  // namespace
}  // namespace doxa::bdi::testing
