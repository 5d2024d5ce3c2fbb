// What runs of public projects in Jason have shown, in small.

#include <set>

#include "engine/checks/team.hpp"
#include "lang/jason/project.hpp"

namespace doxa::testing {
namespace {

TEST(RunsOfJason, AnActionKeepsTheNamesOfItsFreeVariables) {
  JasonProject("environment: Shop agents: a;")
      .agent("a", "!g. +!g <- fetch(Item); +named; fetch(Other); +renamed. -!g <- +refused.")
      .java("Shop", R"java(extends Environment {
        public boolean executeAction(String who, Structure act) {
          return act.equals(Literal.parseLiteral("fetch(Item)"));
        } })java")
      .expect("AF B(a, named); AF B(a, refused); AG !B(a, renamed)", "HHH");
}

TEST(RunsOfJason, TheFirstCycleSeesTheFirstPercepts) {
  JasonProject("environment: Hall agents: a; b;")
      .agent("a", "!g. +!g <- .send(b, achieve, look).")
      .agent("b", "+!look : lit <- +saw. +!look <- +missed.")
      .java("Hall", R"java(extends Environment {
        public void init(String[] args) { addPercept(Literal.parseLiteral("lit")); } })java")
      .expect("AF B(b, saw); AG !B(b, missed)", "HH");
}

/// The places of one check's findings, as "file:line".
std::set<std::string> findings(const JasonProject& project, Check check) {
  const LoadedFile file({.path = project.path(), .wants_built_in_checks = true});
  Budget budget(Limits{});
  const Report report = doxa::check(file, {}, budget);
  const PropertyResult& result = result_of(report, check);
  EXPECT_EQ(result.verdict, result.defects.empty() ? Verdict::Holds : Verdict::Violated);
  std::set<std::string> places;
  for (const DefectResult& defect : result.defects) {
    places.insert(std::filesystem::path(defect.place.file).filename().string() + ":" +
                  std::to_string(defect.place.line));
  }
  return places;
}

using Places = std::set<std::string>;

/// A strip of cells, along which each step takes the robot.
std::string strip(const std::string& modifier) {
  return R"java(extends Environment {
    int cell = 0;
    void show() {
      clearPercepts();
      addPercept(Literal.parseLiteral("at(" + cell + ")"));
    }
    public void init(String[] args) { show(); }
    public )java" +
         modifier + R"java( Collection<Literal> getPercepts(String who) {
      return super.getPercepts(who);
    }
    public )java" +
         modifier + R"java( boolean executeAction(String who, Structure act) {
      if (act.getFunctor().equals("step")) cell++;
      show();
      return true;
    } })java";
}

// As in Jason's cleaning robots: the goal is posted before the percept's plan can drop it.
TEST(BugsSeenInJason, AGoalMeetsThePerceptThatWasToEndIt) {
  const std::string search =
      "!seek.\n+!seek : not coin <- step; !seek.\n+coin <- .drop_desire(seek).";
  for (const bool is_mended : {false, true}) {
    JasonProject project("environment: Strip agents: robot;");
    project.agent("robot", search + (is_mended ? "\n+!seek." : "")).java("Strip", R"java(
      extends Environment {
        public boolean executeAction(String who, Structure act) {
          addPercept(Literal.parseLiteral("coin"));
          return act.getFunctor().equals("step");
        } })java");
    EXPECT_EQ(findings(project, Check::NoPlan), is_mended ? Places{} : Places{"robot.asl:2"});
  }
}

// As in a taxi project: one intention looks while another's action has cleared the percepts.
TEST(BugsSeenInJason, ATestFailsBetweenClearingAndAddingPercepts) {
  for (const bool is_mended : {false, true}) {
    JasonProject project("environment: Strip agents: robot;");
    project.agent("robot", "!go. !log.\n+!go <- step.\n+!log <- ?at(Cell); +was(Cell).")
        .java("Strip", strip(is_mended ? "synchronized" : ""));
    EXPECT_EQ(findings(project, Check::FailedGoal), is_mended ? Places{} : Places{"robot.asl:3"});
  }
}

// In the same project, the percepts name the next fare even when the last has been served.
TEST(BugsSeenInJason, TheLastActionThrowsAndNeverReturns) {
  JasonProject project("environment: Fares agents: cab;");
  project.agent("cab", "!work.\n+!work <- serve; serve; +done.").java("Fares", R"java(
    extends Environment {
      List<String> fares = new ArrayList<>(List.of("ann", "bob"));
      public boolean executeAction(String who, Structure act) {
        fares.remove(0);
        addPercept(Literal.parseLiteral("next(" + fares.get(0) + ")"));
        return act.getFunctor().equals("serve");
      } })java");
  EXPECT_EQ(findings(project, Check::Exception), Places{"Fares.java:7"});
  EXPECT_EQ(findings(project, Check::Stuck), Places{"cab.asl:2"});
}

// As in Jason's airport: a bid counts as received before the plan for it has compared it.
TEST(BugsSeenInJason, TwoBiddersWinOneAuction) {
  for (const bool is_mended : {false, true}) {
    const std::string bidder =
        "leading. !join. +bid(B) : price(P) & B > P <- .print(lost); -leading.\n"
        "+!join : price(P) & rival(R) <- .send(R, tell, bid(P)); .print(sent); .wait(bid(B));" +
        std::string(is_mended ? "if (P > B)" : "if (leading)") + " { +won }.";
    JasonProject project("agents: low; high;");
    project.agent("low", "price(1). rival(high). " + bidder)
        .agent("high", "price(2). rival(low). " + bidder);
    project.expect("AF B(high, won); AG !B(low, won)", is_mended ? "HH" : "HV");
    EXPECT_EQ(findings(project, Check::Race).empty(), is_mended);
  }
}

}  // namespace
}  // namespace doxa::testing
