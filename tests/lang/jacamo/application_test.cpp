#include <gtest/gtest.h>

#include <ranges>

#include "lang/jason/project.hpp"

namespace doxa::testing {
namespace {

constexpr const char* includes = R"(
{ include("$jacamo/templates/common-cartago.asl") }
{ include("$jacamoJar/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }
)";

/// A JaCaMo application in a folder of its own.
class Jcm {
 public:
  explicit Jcm(const std::string& declarations)
      : path_(folder_.write("app.jcm", "mas app {\n" + declarations + "\n}")) {}

  /// Agents ann and bob, which both focus on the artifact `tool` of the class Tool.
  static std::string pair_at_tool() {
    return "agent ann\nagent bob\nworkspace hall {\nartifact tool: Tool() {\nfocused-by: *\n}\n}";
  }

  Jcm& agent(const std::string& name, const std::string& program) {
    folder_.write(name + ".asl", program + includes);
    return *this;
  }

  Jcm& tool(const std::string& members, const std::string& superclass = "Artifact") {
    folder_.write("Tool.java",
                  "import cartago.*; import cartago.tools.*; import javax.swing.*;\n"
                  "public class Tool extends " +
                      superclass + " {" + members + "}");
    return *this;
  }

  /// Formulas between semicolons.
  Checked check(std::string_view claims, Settings settings = {}) const {
    for (const auto claim : std::views::split(claims, ';')) {
      settings.formulas.emplace_back(claim.begin(), claim.end());
    }
    return check_file(path_, settings);
  }

  void expect(std::string_view claims, const std::string& truths, Settings settings = {}) const {
    const Checked checked = check(claims, std::move(settings));
    EXPECT_EQ(checked.truths(), truths) << claims << "\n" << checked.messages() << checked.text();
  }

  std::string shown(std::string_view claims = "AG !B(ann, never)") const {
    const Checked checked = check(claims);
    return checked.messages() + checked.text();
  }

  /// What the built-in checks show.
  std::string findings() const {
    ModelRequest request = request_for(path_, std::nullopt);
    request.wants_built_in_checks = true;
    const Checked checked = check_loaded(LoadedFile(request));
    return checked.messages() + checked.text();
  }

 private:
  ScratchFolder folder_;
  std::string path_;
};

TEST(JcmFile, TellsWhatIsWrongAndWhere) {
  const std::pair<const char*, const char*> cases[] = {
      {"agent ann {\nbeliefs: p(1\n}", "app.jcm:4:1: error: expected a closing bracket"},
      {"agent ann {\nbeliefs: p q\n}", "app.jcm:3:12: error: expected ',' or the end of the line"},
      {"agent ann {\ngoals: X\n}", "app.jcm:3:8: error: a variable cannot be an initial"},
      {"agent ann {\nfocus: tool\n}", "app.jcm:3:8: error: no workspace has an artifact 'tool'"},
      {"agent nobody", "app.jcm:2:7: error: cannot find the file"},
      {"agents: ann", "app.jcm:2:1: error: expected 'agent', 'workspace'"},
      {"agent ann\nworkspace w {\nartifact a Tool()\n}", "app.jcm:4:12: error: expected ':'"},
      {"agent ann\nworkspace w {\nartifact a: no.Such()\n}", "app.jcm:4:13: error: "},
      {"agent ann\norganisation o: o.xml {}", "app.jcm:3:1: error: doxa does not run Moise"},
      {"agent ann {\nroles: r in g\n}", "app.jcm:3:1: error: doxa does not run Moise"},
      {"agent ann\nplatform: jade()", "app.jcm:3:11: error: doxa does not run JADE"},
      {"agent ann\nplatform: my.Own()", "app.jcm:3:11: error: doxa does not run the platform my"},
      {"agent ann\nuses package: p \"a:b:1\"", "app.jcm:3:1: error: doxa cannot read the jar"}};
  for (const auto& [declarations, error] : cases) {
    const Checked checked = Jcm(declarations).agent("ann", "p.").check("true");
    EXPECT_FALSE(checked.loaded()) << declarations;
    EXPECT_TRUE(has(checked.messages(), error));
  }
}

TEST(JcmFile, AFileThatUsesItselfMeetsTheLimit) {
  ScratchFolder folder;
  const Checked checked = check_file(folder.write("app.jcm", "mas app uses app {}"), {});
  EXPECT_TRUE(has(checked.messages(), "files that a .jcm file uses"));
}

TEST(JcmFile, JoinsThePiecesOfAPathAsJacamoDoes) {
  Jcm app("agent ann: ann.as l");
  app.agent("ann", "p.").expect("B(ann, p)", "H");
  EXPECT_TRUE(has(app.shown(), "JaCaMo reads this path as 'ann.asl'"));
}

TEST(JcmFile, AgentsThatNeverActKeepTheReductions) {
  Jcm app("agent ann\nagent guest: bob.asl {\ninstances: 9\n}");
  app.agent("ann", "+hello[source(A)] <- .send(A, tell, welcome).")
      .agent("bob", "!go. +!go <- +a; +b; +c; +d; .send(ann, tell, hello).");
  // Without them there are more than 7^9 states.
  app.expect("AG !(B(ann, hello) & B(ann, welcome))", "H", {.limits = {.seconds = 20}});
}

TEST(JcmFile, AnAgentThatAsksIsInTheMainWorkspace) {
  Jcm("agent ann").agent("ann", "+joinedWsp(_, W, _) <- +in(W).").expect("F B(ann, in(main))", "H");
  Jcm("agent ann")
      .agent("ann", "+X[source(_)] : X \\== seen <- +seen.")
      .expect("F B(ann, seen)", "H");
}

TEST(JcmFile, AnOrganisationThatAnAgentMakesIsUnknownByName) {
  for (const char* deed : {"makeArtifact(o, \"ora4mas.nopl.OrgBoard\", [\"o.xml\"], _)",
                           "!jcm::initial_roles([role(o, g, r)], 5)"}) {
    Jcm app("agent ann");
    app.agent("ann", std::string("!go. +!go <- ") + deed + "; +done.")
        .expect("F B(ann, done)", "U");
    EXPECT_TRUE(has(app.shown("F B(ann, done)"), "Moise organisation"));
  }
}

TEST(Artifacts, AnOperationIsAtomicBetweenItsAwaits) {
  const auto counter = [](const std::string& between) {
    return "int n; @OPERATION void add(OpFeedbackParam<Integer> got) { int old = n; " + between +
           " n = old + 1; got.set(n); }";
  };
  Jcm app(Jcm::pair_at_tool());
  app.agent("ann", "!go. +!go <- add(N); +got(N).").agent("bob", "!go. +!go <- add(N); +got(N).");
  const std::string claims = "AG !(B(ann, got(1)) & B(bob, got(1))); EF B(ann, got(2))";
  app.tool(counter("")).expect(claims, "HH");
  app.tool(counter("delay(5);")).expect(claims, "HH");
  app.tool(counter("await_time(5);")).expect(claims, "VH");
}

TEST(Artifacts, ChangesAreSeenTogetherUnlessTheyAreCommittedApart) {
  const auto mover = [](const std::string& between) {
    return "void init() { defineObsProperty(\"x\", 0); defineObsProperty(\"y\", 0); }"
           "@OPERATION void move() { updateObsProperty(\"x\", 1); " +
           between + " updateObsProperty(\"y\", 1); }";
  };
  Jcm app(Jcm::pair_at_tool());
  app.agent("ann", "+ready <- move; ?y(1); +done.")
      .agent("bob", "!go. +!go <- .send(ann, tell, ready).");
  const std::string claims = "AG !(B(bob, x(1)) & B(bob, y(0))); F B(ann, done)";
  app.tool(mover("")).expect(claims, "HH");
  app.tool(mover("commit();")).expect(claims, "VH");
}

TEST(Artifacts, AnAgentThatFocusesLateMissesASignal) {
  Jcm(Jcm::pair_at_tool())
      .agent("ann", "!go. +!go <- ring. +rung <- +heard.")
      .agent("bob", "+rung <- +heard.")
      .tool("@OPERATION void ring() { signal(\"rung\"); }")
      .expect("F B(ann, heard); F B(bob, heard); EF B(bob, heard)", "HVH");
}

TEST(Artifacts, ThoseThatWaitForAGuardAreServedInTheirOrder) {
  Jcm(Jcm::pair_at_tool())
      .agent("ann", "!go. +!go <- take(N); +got(N).")
      .agent("bob", "!go. +!go <- .wait(10); !!fill; take(N); +got(N). +!fill <- .wait(10); fill.")
      .tool(
          "int given; boolean full;"
          "@OPERATION void take(OpFeedbackParam<Integer> n) { await(\"isFull\"); n.set(++given); }"
          "@OPERATION void fill() { full = true; }"
          "@GUARD boolean isFull() { return full; }")
      .expect("F B(ann, got(1)); F B(bob, got(2))", "HH", {.flags = {{"--timed", ""}}});
}

TEST(Artifacts, AWindowsEventsStartOperationsAtAnyTime) {
  Jcm("agent ann {\nfocus: hall.tool\n}\nworkspace hall {\nartifact tool: Tool()\n}")
      .agent("ann", "+pressed <- +heard.")
      .tool(
          "public void setup() { JButton button = new JButton(); JFrame frame = new JFrame();"
          "  frame.add(button); frame.setVisible(true); linkActionEventToOp(button, \"press\"); }"
          "@INTERNAL_OPERATION void press(java.awt.event.ActionEvent event) {"
          "  if (!hasObsProperty(\"pressed\")) { defineObsProperty(\"pressed\"); } }",
          "GUIArtifact")
      .expect("EF B(ann, heard); F B(ann, heard)", "HV");
}

TEST(Artifacts, AnInstantActionStartsItsOperationAtOnce) {
  Jcm app(Jcm::pair_at_tool());
  app.agent("ann",
            "!go. +!go <- !!tell; count(N); +got(N). +!tell <- +a; +b; .send(bob, tell, go).")
      .agent("bob", "+go <- count(N).")
      .tool("int n; @OPERATION void count(OpFeedbackParam<Integer> got) { got.set(++n); }");
  app.expect("F B(ann, got(1))", "V");
  app.expect("F B(ann, got(1))", "H", {.flags = {{"--instant-actions", ""}}});
}

TEST(Artifacts, AnActionGoesToAnyArtifactOfItsNamespace) {
  Jcm("agent ann {\nfocus: n::hall.a, n::hall.b\n}\n"
      "workspace hall {\nartifact a: Tool()\nartifact b: Tool()\n}")
      .agent("ann", "!go. +!go <- n::name(N); +got(N).")
      .tool("@OPERATION void name(OpFeedbackParam<String> n) { n.set(getId().getName()); }")
      .expect("EF B(ann, got(\"a\")); EF B(ann, got(\"b\"))", "HH");
}

TEST(Artifacts, LoopsOfOperationsAndOfArtifactsHaveFinitelyManyStates) {
  Jcm("agent ann")
      .agent("ann",
             "!go. +!go <- makeArtifact(t, \"Tool\", [], Id); focus(Id); flip; flip;"
             " stopFocus(Id); disposeArtifact(Id); !go.")
      .tool(
          "@OPERATION void flip() { if (hasObsProperty(\"on\")) { removeObsProperty(\"on\"); }"
          " else { defineObsProperty(\"on\"); } }")
      .expect("AG AF B(ann, on); AG AF !B(ann, on)", "HH");
}

TEST(Artifacts, AnAgentThatIsCreatedAgainStartsAfresh) {
  Jcm("agent ann\nworkspace hall {\nartifact tool: Tool()\n}")
      .agent("ann",
             "!go. +!go <- .create_agent(bob, \"bob.asl\")."
             "+fresh(V) : not again <- +again; .kill_agent(bob); .wait(10); !go.")
      .agent("bob",
             "!go. +!go <- !try; joinWorkspace(hall); ping; .send(ann, signal, fresh(1))."
             "+!try <- ping; .send(ann, tell, stale). -!try.")
      .tool("@OPERATION void ping() {}")
      .expect("AG !B(ann, stale); F B(ann, again)", "HH", {.flags = {{"--timed", ""}}});
}

TEST(Artifacts, WarnOfUnknownOperationsAndOfExceptions) {
  Jcm app("agent ann {\nfocus: hall.tool\n}\nworkspace hall {\nartifact tool: Tool()\n}");
  app.tool("@OPERATION void boxed(Integer n) {}\n@OPERATION void split(int n) { n = 1 / n; }");
  const auto findings = [&](const std::string& deed) {
    return app.agent("ann", "!go. +!go <- " + deed + ". -!go.").findings();
  };
  EXPECT_FALSE(has(findings("split(1)"), "org-obedient"));
  EXPECT_TRUE(has(findings("splat(0)"), "has the operation splat/1"));
  EXPECT_TRUE(has(findings("boxed(1)"), "boxed of tool does not take (Byte)"));
  EXPECT_TRUE(has(findings("split(0)"), "split throws java.lang.ArithmeticException"));
}

TEST(Artifacts, WhatIsNotModelledIsUnknownByName) {
  const std::pair<const char*, const char*> cases[] = {
      {"addRole(boss)", "CArtAgO's operation addRole/1"},
      {"makeArtifact(t, \"lost.Tool\")", "the artifact class lost.Tool"},
      {"makeArtifact(t, \"Tool\"); twin(1)", "a choice by reflection among the methods twin"},
      {"cartago.new_obj(\"java.util.Date\", [], _)", "cartago.new_obj"}};
  for (const auto& [deed, reason] : cases) {
    Jcm app("agent ann");
    app.agent("ann", std::string("!go. +!go <- ") + deed + "; +done.")
        .tool("@OPERATION void twin(int n) {} @OPERATION void twin(String s) {}")
        .expect("F B(ann, done)", "U");
    EXPECT_TRUE(has(app.shown("F B(ann, done)"), reason));
  }
}

}  // namespace
}  // namespace doxa::testing
