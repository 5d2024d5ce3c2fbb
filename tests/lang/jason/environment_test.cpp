#include "lang/jason/project.hpp"

namespace doxa::testing {
namespace {

/// `action` is on line 3. There, add("p") adds a percept, and `f` is the action's name.
std::string world(const std::string& members, const std::string& action,
                  const std::string& base = "Environment") {
  return "extends " + base + " { void add(String p) { addPercept(Literal.parseLiteral(p)); } " +
         "void nap(int ms) { try { Thread.sleep(ms); } catch (InterruptedException e) {} } " +
         members + "\npublic boolean executeAction(String who, Structure act) { " +
         "String f = act.getFunctor(); " + action + " return true; } }";
}

const std::string power = "public void init(String[] args) { add(\"power\"); }";
const std::string watcher = "!g. +!g <- step; +done. -power <- +dark.";

TEST(JasonEnvironment, GetsItsArgumentsAndShowsItsFields) {
  JasonProject("environment: World(3, \"x y\", on) agents: a;")
      .agent("a", "!g. +!g : size(N) <- grow(N + 1); +done.")
      .java("World", world("int n; String rest; public void init(String[] args) {"
                           "rest = args[1] + args[2]; add(\"size(\" + args[0] + \")\"); }",
                           "n = Integer.parseInt(act.getTerm(0).toString());"))
      .expect(
          "AF (Field(n) = 4 & B(a, done)); Field(rest) = \"x yon\"; AF D(a, grow(4));"
          "AG (D(a, grow(4)) -> Field(n) = 4); P(size(3))",
          "HHHHH");
}

TEST(JasonEnvironment, KeepsPrivatePerceptsPrivate) {
  JasonProject("environment: World agents: a; b;")
      .agent("a", "!g. +!g <- step.")
      .agent("b", "")
      .java("World", world("",
                           "add(\"all\"); addPercept(\"b\", Literal.parseLiteral(\"own(1)\"));"
                           "removePerceptsByUnif(\"b\", Literal.parseLiteral(\"own(_)\"));"))
      .expect("AF (B(a, all) & B(b, all)); AG !B(a, own(1)); EF B(b, own(1)); AF AG !B(b, own(1))",
              "HHHH");
}

TEST(JasonEnvironment, FailsAnActionThatItRefuses) {
  JasonProject("environment: World agents: a;")
      .agent("a", "!g. +!g <- good; bad; +after. -!g[error(E), code(C)] <- +failed(E, C).")
      .java("World", world("", "if (!f.equals(\"good\")) return false;"))
      .expect("AF B(a, failed(action_failed, bad)); AG !B(a, after)", "HH");
}

TEST(JasonEnvironment, LetsAgentsLookBetweenTwoChanges) {
  const auto project = [](const std::string& action, const std::string& members = {}) {
    auto made = std::make_unique<JasonProject>("environment: World agents: a;");
    made->agent("a", watcher).java("World", world(power + members, action));
    return made;
  };
  const std::string renew = "clearPercepts(); add(\"power\");";
  project(renew)->expect("AG !B(a, dark); AF B(a, done)", "VH");
  project(renew)->expect("AG !B(a, dark)", "H", {{"--instant-actions", ""}});
  project("synchronized (this) {" + renew + "}")->expect("AG !B(a, dark)", "V");
  project("synchronized (percepts) { clearPercepts(); nap(5); add(\"power\"); }")
      ->expect("AG !B(a, dark); AF B(a, done)", "HH");
  project("synchronized (this) {" + renew + "}",
          "public synchronized Collection<Literal> getPercepts(String who) {"
          "return super.getPercepts(who); }")
      ->expect("AG !B(a, dark); AF B(a, done)", "HH");
}

TEST(JasonEnvironment, RunsActionsSideBySide) {
  const auto count = [](const std::string& members, const std::string& action) {
    return JasonProject("environment: World agents: a #2;")
        .agent("a", "!g. +!g <- step; +done.")
        .java("World", world("int n; " + members, action))
        .check("AF AG Field(n) = 2")
        .truths();
  };
  EXPECT_EQ(count("", "int old = n; nap(5); n = old + 1;"), "V");
  EXPECT_EQ(count("", "n++;"), "V");
  EXPECT_EQ(count("", "synchronized (this) { int old = n; nap(5); n = old + 1; }"), "H");
  EXPECT_EQ(count("public World() { super(1); }", "int old = n; nap(5); n = old + 1;"), "H");
}

TEST(JasonEnvironment, NeverAnswersAnActionThatThrows) {
  JasonProject project("environment: World agents: a;");
  project.agent("a", "!g. +!g <- step; +done. -!g <- +failed.")
      .java("World", world("int[] cells = {};", "cells[0] = 1;"));
  project.expect("AG !(B(a, done) | B(a, failed)); AF D(a, step)", "HH");
  const std::string shown = project.shown("AG !B(a, done)");
  EXPECT_TRUE(has(shown, "ArrayIndexOutOfBoundsException"));
  EXPECT_TRUE(has(shown, "World.java:3"));
}

TEST(JasonEnvironment, SharesTimeFairlyWithItsOwnThreads) {
  JasonProject project("environment: World agents: a;");
  project.agent("a", "!g. +!g <- step; +done.")
      .java("World", world("boolean lit; public void init(String[] args) { new Thread(() -> {"
                           "while (isRunning()) { nap(10); lit = !lit; } }).start(); }",
                           "nap(25);"));
  project.expect("AF B(a, done); EF (B(a, done) & !Field(lit))", "VH");
  project.expect("AF B(a, done); AG AF Field(lit)", "HH", {{"--fair", ""}});
  project.expect("AF B(a, done); A(!B(a, done) U Field(lit))", "HH", {{"--timed", ""}});
}

TEST(JasonEnvironment, StopsWithTheSystem) {
  JasonProject("environment: World agents: a;")
      .agent("a", "!g. +!g <- .stopMAS.")
      .java("World", world("boolean lit, over; public void stop() { over = true; }"
                           "public void init(String[] args) { new Thread(() -> {"
                           "while (true) { nap(10); lit = !lit; } }).start(); }",
                           ""))
      .expect("EF Field(over); AG ((Field(over) & Field(lit)) -> AG Field(lit))", "HH");
}

TEST(JasonEnvironment, MayWorkOutPerceptsAtEachLook) {
  JasonProject("environment: World agents: a;")
      .agent("a", "!g. +!g <- step; +done. +at(1) <- +half. +blink <- +blinked.")
      .java("World",
            world("int n, looks; public Collection<Literal> getPercepts(String who) {"
                  "List<Literal> all = new ArrayList<>();"
                  "if (looks < 3 && ++looks == 2) all.add(Literal.parseLiteral(\"blink\"));"
                  "all.add(Literal.parseLiteral(\"at(\" + n + \")\")); return all; }",
                  "n = 1; n = 2;"))
      .expect(
          "AF AG B(a, at(2)); EF B(a, half); EF EG !B(a, half); AF B(a, blinked);"
          "AF AG !B(a, blink); AF B(a, done); EF (B(a, done) & B(a, at(0)))",
          "HHHHHHH");
}

TEST(JasonEnvironment, KeepsItsProbabilities) {
  JasonProject("environment: World agents: a;")
      .agent("a", "!g. +!g <- step.")
      .java("World", world("int n;", "n = 1 + new Random(System.currentTimeMillis()).nextInt(4);"))
      .expect("EF Field(n) = 4; AG Field(n) <= 4; AF Field(n) > 0", "HHH");
}

TEST(JasonEnvironment, StepsInTime) {
  const std::string members =
      "int n; protected void updateAgsPercept() {"
      "clearPercepts(); add(\"power\"); add(\"n(\" + n + \")\"); }";
  JasonProject("environment: World agents: a; b;")
      .agent("a", watcher)
      .agent("b", "!g. +!g <- +ready; step; step; +never.")
      .java("World", world(members, "n++;", "TimeSteppedEnvironment"))
      .expect(
          "AG (B(a, done) -> B(b, ready)); AF B(a, n(2)); AG !B(a, n(1)); AG !B(b, never);"
          "AF D(a, step) & AF D(b, step); AG !B(a, dark)",
          "HHHHHH");
  JasonProject("environment: World(100) agents: a; b;")
      .agent("a", watcher)
      .agent("b", "")
      .java("World", world(members, "n++;", "TimeSteppedEnvironment"))
      .expect("AF B(a, done)", "H", {{"--fair", ""}});
}

TEST(JasonEnvironment, NamesWhatItCannotRun) {
  const auto shown = [](const std::string& sections, const std::string& rest) {
    return JasonProject(sections).agent("a", watcher).java("World", rest).shown("AF B(a, done)");
  };
  const std::string usual = "environment: World agents: a;";
  EXPECT_TRUE(has(shown("environment: Word agents: a;", world("", "")), "team.mas2j:1:25: error"));
  EXPECT_TRUE(has(shown(usual, "{}"), "does not implement jason.environment.Environment"));
  EXPECT_TRUE(has(shown(usual, world("", "new java.net.Socket();")), "java.net.Socket"));
  EXPECT_TRUE(has(shown(usual, world("public void init(String[] all) { add(all[0]); }", "")),
                  "throws java.lang.ArrayIndexOutOfBoundsException"));
  EXPECT_TRUE(has(
      JasonProject(usual)
          .agent("a", "")
          .java("World",
                world("public Collection<Literal> getPercepts(String who) { return null; }", ""))
          .shown("AG !P(x)"),
      "P cannot tell"));
  EXPECT_TRUE(has(shown("agents: a beliefBaseClass World;", "{}"), "cannot run the belief base"));
}

}  // namespace
}  // namespace doxa::testing
