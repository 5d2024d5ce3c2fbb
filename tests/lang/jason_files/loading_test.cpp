// How files are found and read, and what a project file may say.

#include "lang/jason_files/files.hpp"

namespace doxa::bdi::testing {
namespace {

std::string saying(const std::string& word) {
  return "!g. +!g <- .print(" + word + ").";
}

TEST(JasonSources, AreFoundByAnyOfTheirNames) {
  for (const char* name : {"w", "w.asl", "./w", "sub/x", "./sub/x.asl", R"(sub\x.asl)", "sub/../w",
                           R"(.\sub\x)", R"("sub/x.asl")"}) {
    Files files(std::string("agents: a ") + name + ";",
                {{"w.asl", saying("found")}, {"sub/x.asl", saying("found")}});
    EXPECT_EQ(files.printed(), "found") << name;
  }
}

TEST(JasonSources, AreSoughtInJasonsOrder) {
  const std::string sections = R"(agents: a; aslSourcePath: "one"; "two\\deep";)";
  EXPECT_EQ(Files(sections, {{"a.asl", saying("top")}, {"one/a.asl", saying("one")}}).printed(),
            "top");
  EXPECT_EQ(Files(sections, {{"two/deep/a.asl", saying("two")}}).printed(), "two");
  EXPECT_EQ(Files(sections, {{"a.asl", R"({ include("inc/b.asl") })"},
                             {"inc/b.asl", R"({ include("c.asl") } { include("d.asl", _) })"},
                             {"inc/c.asl", saying("beside")},
                             {"one/c.asl", saying("path")},
                             {"inc/d.asl", "p."}})
                .printed(),
            "path");
}

TEST(JasonSources, AreFoundInUsualFoldersAndInAnotherCaseWithANote) {
  Files files("agents: robot;", {{"src/asl/Robot.asl", saying("found")}});
  EXPECT_EQ(files.printed(), "found");
  EXPECT_TRUE(has(files.messages(), "'robot.asl' is taken to be"));
  EXPECT_TRUE(has(Files("agents: ab;", {{"Ab.asl", ""}, {"aB.asl", ""}}).messages(),
                  "cannot find the file 'ab.asl'"));
  EXPECT_TRUE(has(messages(R"({ include("$jason/test/x.asl") })"), "doxa reads no jar"));
}

TEST(JasonSources, MayBeSavedInAnyWay) {
  EXPECT_EQ(printed("\xEF\xBB\xBF// \xC3\xA9\r\n!g.\r\n+!g <- .print(a).\r\n"), "a");
  const std::string latin = "// \xE9\n!g. +!g : \"\xE9\" = \"\xE8\" <- .print(same).";
  EXPECT_EQ(printed(latin), "same");
  EXPECT_TRUE(has(messages(latin), "2:11: warning: this file is not in UTF-8"));
}

TEST(OldJason, NeedsNoSemicolons) {
  const std::string program =
      "p. !g. +!g <- .print(a)\n!h ?p if (p) { .print(c) .print(d) }. +!h <- .print(b).";
  EXPECT_EQ(printed(program), "a|b|c|d");
  EXPECT_TRUE(has(messages(program), "1:23: warning: a ';' or '.' is missing after this"));
  EXPECT_TRUE(has(messages("+!g <- !h\n+!h."), "error: expected '.' or ';'"));
  // The running Jason reads this text.
  EXPECT_EQ(printed(R"(!g. +!g <- .add_plan("+!h <- a b."). -!g <- .print(refused).)"), "refused");
}

TEST(OldJason, HasOtherNamesAndForms) {
  const std::string program = R"(
      p. !g.
      +!g : not not p <- .myName(N); .print(N); .addPlan({+!h <- .print(h)}); !h; !(k); .print(on).
      +!k <- .dropGoal(k, true); .print(never).)";
  EXPECT_EQ(printed(program), "a|h|on");
  EXPECT_TRUE(has(messages(program), ".myName is a name from before Jason 1"));
  EXPECT_TRUE(has(messages("+!jag_sleeping."), "write +jag_sleeping"));
}

TEST(JasonSlips, Load) {
  const std::string program = "!g. +!g <- +(p(1)); ?p(X); .print(X). .print(stray).";
  EXPECT_EQ(printed(program), "1");
  EXPECT_TRUE(has(messages(program), "warning: this internal action is outside any plan"));
}

TEST(JasonSlips, AMissingInternalActionMattersOnlyIfItIsReached) {
  const auto check = [](const std::string& start) {
    return Files("agents: a;", {{"a.asl", start + " +!g <- .prnt(a); +done."}})
        .check({"AG !B(a, done)"});
  };
  EXPECT_EQ(check("").truths(), "H");
  EXPECT_EQ(check("!g.").truths(), "U");
  EXPECT_TRUE(check("").mentions("warning: doxa does not have the internal action .prnt/1"));
}

TEST(JasonProjects, RunOnWhatFreeInterleavingCovers) {
  for (const char* section :
       {"infrastructure: Centralised", "infrastructure: Local(pool)",
        "infrastructure: Centralised(pool,4,10)", "infrastructure: Local(pool,4,1,1,1,7)",
        "infrastructure: Local(synch_scheduled,2)", "infrastructure: Local(threaded,1,1,1)",
        "executionControl: jason.control.ExecutionControlGUI",
        "environment: jason.environment.Environment",
        "directives: dg = jason.asSyntax.patterns.goal.DG; ld = my.Log;"}) {
    EXPECT_EQ(Files(std::string(section) + " agents: a;", {{"a.asl", saying("ok")}}).printed(),
              "ok")
        << section;
  }
}

TEST(JasonProjects, InAPoolWithAnEnvironmentHaveAScope) {
  const Files files("infrastructure: Local(pool) environment: w.env agents: a;",
                    {{"a.asl", ""}, {"w.env", "percept p; facts p;"}});
  EXPECT_TRUE(has(files.check({"AF B(a, p)"}).text(), "holds (scheduler threaded)"));
}

TEST(JasonProjects, AreRefusedByName) {
  const std::pair<const char*, const char*> cases[] = {
      {R"(infrastructure: Jade(main_container_host("x")) agents: a;)", "the infrastructure Jade"},
      {"infrastructure: Saci agents: a;", "the infrastructure Saci"},
      {"infrastructure: Local(asynch,1,1,1) agents: a;", "the infrastructure Local(asynch)"},
      {"infrastructure: Local(threaded,1,1,5) agents: a;", "the cycle count 5"},
      {"infrastructure: Local(pool,4,3,1,1) agents: a;", "the cycle count 3"},
      {"infrastructure: Local(synch_scheduled,4,2) agents: a;", "the cycle count 2"},
      {"executionControl: my.Control agents: a;", "the execution control my.Control"},
      {"agents: a; directives: dg = my.Goal;", "the Java directive my.Goal"},
      {"agents: a [nrcbp=3];", "the option nrcbp=3"},
      {"agents: a [events=keep];", "the values are discard"},
      {"agents: a [synchronised=true];", "nothing ever starts its cycle"}};
  for (const auto& [sections, cause] : cases) {
    const Checked checked = Files(sections, {{"a.asl", ""}}).check({"AG true"});
    EXPECT_FALSE(checked.loaded()) << sections;
    EXPECT_TRUE(has(checked.messages(), cause));
  }
}

TEST(JasonProjects, GiveTheirArgumentsAndOptionsAsJasonDoes) {
  EXPECT_EQ(printed("!g. +!g : p(X) & q <- .print(X).", R"([beliefs="p(\"x y\"),q", hue=-1])"),
            "x y");
  doxa::testing::JasonProject project(
      R"(environment: example.Env(1.50, "a b", c.D(e, "f"), [g, 2]) agents: a;)");
  project.agent("a", "").java("example.Env", R"~(extends Environment {
    public void init(String[] given) {
      if (String.join("|", given).equals("1.50|a b|c.D(e,\"f\")|[g, 2]")) {
        addPercept(Literal.parseLiteral("same"));
      }
    }})~");
  project.expect("AF B(a, same)", "H");
}

}  // namespace
}  // namespace doxa::bdi::testing
