#include <gtest/gtest.h>

#include "support/checking.hpp"

namespace doxa::labs {
namespace {

std::string with_behavior(const std::string& behavior, const std::string& properties = "") {
  return "system { extern = _n environment = e: 0; grid[2, 2]: 0 spawn = A: 2 }\n"
         "stigmergy S { link = true v: 0 }\n"
         "agent A { interface = x: 0\nBehavior = " +
         behavior + " }\ncheck { " + properties + " }";
}

std::string with_system(const std::string& entries, const std::string& sections = "") {
  return "system { " + entries + " } " + sections + " agent A { Behavior = Skip } check { }";
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) {
    result += text;
  }
  return result;
}

TEST(LabsErrors, BadInputIsExplained) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "1:1: error: expected 'system'"},
      {with_behavior("Skip;"), "4:18: error: expected a process, found '}'"},
      {with_behavior("Skip | Skip"), "'||' is parallel"},
      {with_behavior("(Skip"), "expected ')'"},
      {with_behavior("x = 1"), "expected '->' or '=>'"},
      {with_behavior("x == 1 -> Skip"), "LAbS compares with '='"},
      {with_behavior("x and e = 1 -> Skip"), "compare it, as in 'x != 0'"},
      {with_behavior("x <- (x < 1) + 1"), "expected a number, found a condition"},
      {with_behavior("x <- undef"), "'undef' is only an initialiser"},
      {with_behavior("x <- $f(1)"), "calls of C functions are not supported"},
      {with_behavior("x <- 99999999999"), "does not fit in 32 bits"},
      {with_behavior("x <- _n"), "the extern '_n' has no value"},
      {with_behavior("x, e <- 1"), "2 variables but 1 value"},
      {with_behavior("x <- y"), "4:17: error: undefined variable 'y'"},
      {with_behavior("x <- v"), "add 'S' to their 'stigmergies'"},
      {with_behavior("x <- grid[1]"), "the array 'grid' takes 2 indices, not 1"},
      {with_behavior("x[0] <- 1"), "'x' is not an array"},
      {with_behavior("t := 1"), "':=' sets a plain local, inside a block"},
      {with_behavior("{ t := 1 }; x <- t"), "undefined variable 't'"},
      {with_behavior("{ p := pick 1 }"), "write 'p[] := pick ...'"},
      {with_behavior("{ p[] := pick 1; x <- p }"), "takes one index"},
      {with_behavior("{ p[] := pick 1 C }"), "undefined agent type 'C'"},
      {with_behavior("{ p[] := pick 1 where x = 1 }"), "write 'x of 1' or 'x of 2'"},
      {with_behavior("Skip; Behaviour"), "did you mean 'Behavior'?"},
      {with_behavior("Skip; Behavior; Skip"), "not in tail position"},
      {with_behavior("Skip || Other  Other = Skip; Behavior"), "not in tail position"},
      {with_behavior("x = 0 -> Behavior"), "comes back to itself without taking a step"},
      {with_behavior("Skip  Behavior = Nil"), "duplicate process 'Behavior'"},
      {with_behavior(repeated("(", 5000) + "Skip" + repeated(")", 5000)), "nested more than"},
      {with_behavior("x <- " + repeated("-", 5000) + "1"), "nested more than"},
      {with_behavior("Skip", "P = always forall A a, x = 0"), "'x' needs 'of' here"},
      {with_behavior("Skip", "P = always x of b = 0"), "a name bound by 'forall' or 'exists'"},
      {with_behavior("Skip", "P = always x of 2 = 0"), "there is no agent 2"},
      {with_behavior("Skip", "P = always forall C c, e = 0"), "undefined agent type 'C'"},
      {with_behavior("Skip", "P = always if e then 1 else 0"), "'if' is not allowed"},
      {with_behavior("Skip", "P = always e = [0..2]"), "only during a step"},
      {with_behavior("Skip", "P = from (e = 0) until (e = 1), always true"), "or 'between'"},
      {with_system("environment = a: 0, b: 0 spawn = A: 1"), "expected ';' between declarations"},
      {with_system("environment = count: 0 spawn = A: 1"), "is not reserved"},
      {with_system("environment = a: 0; a: 1 spawn = A: 1"), "duplicate variable 'a'"},
      {with_system("environment = a[0]: 0 spawn = A: 1"), "at least 1, not 0"},
      {with_system("environment = a: id spawn = A: 1"), "'id' has no value here"},
      {with_system("environment = a: 40000 spawn = A: 1"), "does not fit in 16 bits"},
      {with_system("environment = a: 1 / 0 spawn = A: 1"), "divides by zero"},
      {with_system("spawn = A: -1"), "cannot spawn -1 agents"},
      {with_system("spawn = A: 1, A: 1"), "duplicate spawn entry 'A'"},
      {with_system("spawn = B: 1"), "undefined agent type 'B'"},
      {with_system("spawn = A: 1 Unused = y <- 1"), "undefined variable 'y'"},
      {with_system("spawn = A: 1", "agent A { Behavior = Nil }"), "duplicate agent type 'A'"},
      {with_system("spawn = A: 1", "agent B { Go = Nil }"), "no process called 'Behavior'"},
      {with_system("spawn = A: 1", "agent B { stigmergies = S Behavior = Nil }"),
       "undefined stigmergy 'S'"},
      {with_system("spawn = A: 1", "stigmergy S { link = id = 1 v: 0 }"), "'id' needs 'of'"},
      {with_system("spawn = A: 1", "stigmergy S { link = v of 3 = 1 v: 0 }"), "1, 2, c1 or c2"},
      {with_system("spawn = A: 1", "stigmergy S { link = true v, w: 0 }"),
       "2 variables but 1 value"},
      {"system { spawn = A: 1 } agent A { Behavior = Skip }", "expected 'check'"},
  };
  for (const auto& [text, message] : cases) {
    const testing::Checked checked = testing::check_text("bad.labs", text);
    EXPECT_FALSE(checked.loaded()) << message;
    EXPECT_TRUE(checked.mentions(message)) << message << "\n" << checked.messages().substr(0, 400);
  }
}

TEST(LabsErrors, DoubtfulInputGetsAWarning) {
  const std::pair<std::string, const char*> cases[] = {
      {with_behavior("e <- 1"), "'e' is assigned with '<--', not '<-'"},
      {with_behavior("x <- x of 0 + 1"), "all of this is read as the agent's id"},
      {with_behavior("{ x := 1 }"), "this local hides the variable 'x'"},
      {with_behavior("Skip", "P = always true P = always true"), "also called 'P'"},
      {with_system("spawn = A: 0"), "no agent of type 'A' is spawned"},
      {with_system("environment = a: 2..2 spawn = A: 1"), "this range is empty"},
  };
  for (const auto& [text, message] : cases) {
    const testing::Checked checked = testing::explore_text("odd.labs", text);
    EXPECT_TRUE(checked.loaded() && checked.mentions(message)) << message << checked.messages();
  }
}

TEST(LabsErrors, ParametersAndFlagsAreChecked) {
  const auto lint = [](const testing::Settings& settings) {
    return testing::lint_text("case.labs", with_behavior("x <- _n"), settings);
  };
  EXPECT_EQ(lint({.parameters = {{"n", "-3"}}}).messages(), "");
  EXPECT_TRUE(lint({.parameters = {{"n", "3x"}}}).mentions("needs a whole number"));
  EXPECT_TRUE(lint({.parameters = {{"n", "3"}, {"m", "1"}}})
                  .mentions("warning: the file declares no extern '_m'"));
  EXPECT_TRUE(lint({{{"n", "3"}}, {{"--steps", "-1"}}}).mentions("--steps needs a whole number"));
  EXPECT_TRUE(lint({.parameters = {{"n", "3"}}, .formulas = {"G y = 1"}})
                  .mentions("undefined variable 'y'"));
  EXPECT_TRUE(lint({.parameters = {{"n", "3"}}, .formulas = {"K(A, e = 1)"}})
                  .mentions("no agent called 'A'"));
}

TEST(LabsErrors, LongListsAreNotNested) {
  std::string chain;
  for (int i = 0; i < 3000; ++i) {
    chain += "P" + std::to_string(i) + " P" + std::to_string(i) + " = Skip; ";
  }
  for (const std::string& behavior :
       {repeated("Skip; ", 3000) + "Nil", repeated("Skip ++ ", 3000) + "Nil", chain + "Nil",
        "x <- " + repeated("e + ", 3000) + "1",
        repeated("x = 0 or e = 1 and ", 3000) + "true -> Nil"}) {
    EXPECT_EQ(testing::lint_text("long.labs", with_behavior(behavior)).messages(), "");
  }
}

}  // namespace
}  // namespace doxa::labs
