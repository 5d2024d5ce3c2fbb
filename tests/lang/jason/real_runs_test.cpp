// What runs of public projects in Jason have shown, in small.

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

}  // namespace
}  // namespace doxa::testing
