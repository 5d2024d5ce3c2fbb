#include <gtest/gtest.h>

#include <set>

#include "lang/can/programs.hpp"
#include "support/checking.hpp"

namespace doxa::testing {
namespace {

constexpr const char* work_action = "work : true <- <{}, {done}>";

std::string with_plans(const std::string& plans, const std::string& actions = work_action) {
  return can_program("ready", "main", plans, actions);
}

TEST(CanSyntax, EveryDialectGivesTheSameAgent) {
  const std::string plans = "main : ready <- spoil; finish.\nmain : spoiled <- rescue.\n";
  const std::string actions =
      "spoil : true <- <{ready}, {spoiled}>\nfinish : ready <- <{}, {}>\n"
      "rescue : true <- <{}, {}>\n";
  const std::string rest = "// Plans\n" + plans + "// Actions\n" + actions;
  const std::string dialects[] = {
      can_program("ready", "main", plans, actions),
      "ready // Initial belief bases\nmain // External events\n//Plan library\n" + plans +
          "// Action descriptions\n" + actions,
      "//  INITIAL BELIEFS:\r\n\tready\r\n// external event \r\nmain\r\n" + rest,
      "\xEF\xBB\xBF// Belief bases\n7.\nready,\nready // Events\nmain " + rest,
      "// Belief bases\n1. ready\nmain // External events\n" + rest,
      rest + "// Event\nmain\n// belief bases\n1.ready",
      can_program("ready", "main", "// beliefs\n//actions\n// Plans for the day\n" + plans,
                  actions),
  };
  for (const std::string& text : dialects) {
    const Checked checked = check_text("agent.can", text);
    EXPECT_EQ(checked.verdicts() + checked.states() + checked.messages(), "HHVV9") << text;
  }
}

TEST(CanSyntax, ConditionsHaveNegationDisjunctionAndBrackets) {
  const std::pair<const char*, bool> contexts[] = {
      {"ready | done & false", true}, {"(ready | done) & false", false},
      {"!done & ~false", true},       {"not ready or done", false},
      {"!(ready && done)", true},     {"not", false},
      {"true & ready", true},         {"ready and not not ready", true},
      {"false & false", false},       {"done || !(done | !ready)", true}};
  for (const auto& [context, holds] : contexts) {
    const std::string text = with_plans(fmt::format("main : {} <- work.", context));
    EXPECT_EQ(check_text("agent.can", text).verdicts(), holds ? "HHVV" : "VVHH") << context;
  }
}

TEST(CanSyntax, NamesThatBreakOtherToolsAreOrdinary) {
  const std::string text = can_program("2nd-floor, F, success", "init", "init : F <- failure; 42.",
                                       "failure : 2nd-floor<-<{F},{}> 42 : true <- <{}, {a_b}>");
  const Settings settings{.formulas = {"AG (2nd-floor->success)", "AF !belief(F)", "AG !@failure",
                                       "AF (@finished & a_b)", "EF no_failure"}};
  EXPECT_EQ(check_text("agent.can", text, settings).verdicts(), "HHVVHHHHH");
}

TEST(CanSyntax, ErrorsSayWhereAndWhat) {
  const std::string sound = "main : true <- work.";
  const std::pair<std::string, const char*> cases[] = {
      {with_plans("main : true <- work;; work."), "6:21: error: expected an action, an event"},
      {with_plans("main : true <- work\nmain : true <- work."),
       "6:16: error: this plan has no '.'"},
      {with_plans("main : true <- wrok."), "did you mean 'work'?"},
      {with_plans("main : true <- ready."), "'ready' is a belief, but a plan body needs"},
      {with_plans("main : work <- work."), "'work' is used as a belief here, but is an action"},
      {with_plans("main : true <- goal(done, work, false)."), "'work' is used as an event here"},
      {with_plans("main : true <- goal(done, idle, false)."), "the event 'idle' has no plan"},
      {with_plans("mian : true <- work."), "4:1: error: the event 'main' has no plan"},
      {with_plans("main : true <- +done."), "only an action can test or change a belief"},
      {with_plans("main : true <- ()."), "expected an action, an event or a goal, found ')'"},
      {with_plans("main : " + std::string(5000, '!') + "ready <- work."), "nested more than"},
      {with_plans("main : true <- " + std::string(5000, '(')), "nested more than"},
      {with_plans(sound + "\n" + work_action, ""), "actions come after the header"},
      {with_plans(sound, "work : true <- <{done}>"), "write both sets"},
      {with_plans(sound, "work : true <- <{}, {}>."), "only a plan ends with a dot"},
      {with_plans(sound, "work : true <- <{}, {}>\nwork : true <- <{}, {}>"), "already defined"},
      {with_plans(sound, "work : true <- <{}, {true}>"), "'true' is a reserved word"},
      {with_plans(sound, "work : true <- 1 <{}, {}>, <{}, {}>"), "either every outcome"},
      {with_plans(sound, "work : true <- 0 <{}, {}>"), "has the weight 0"},
      {with_plans(sound, "work : true [cost 1/0] <- <{}, {}>"), "a denominator cannot be 0"},
      {can_program("ready\n1. done", "main", sound, work_action), "already a belief base 1"},
      {can_program("ready\ndone", "main", sound, work_action), "expected ',' between beliefs"},
      {can_program("ready", "", sound, work_action), "no external event"},
      {"// Events\nmain\n// Plans\nmain : true <- .", "no belief base"},
      {sound, "1:1: error: this text belongs to no section"},
      {"", "1:1: error: the program has no belief base"}};
  for (const auto& [text, message] : cases) {
    const Checked checked = check_text("agent.can", text);
    EXPECT_TRUE(!checked.loaded() && checked.mentions(message)) << text << checked.messages();
  }
}

TEST(CanSyntax, OneRunReportsEveryErrorAndNoEchoOfOne) {
  const Checked checked = lint_text(
      "agent.can",
      with_plans("main : true <- more; rest; nope.\nmore : & <- work.\nmore : rest <- work.",
                 "work : true <- <{}>\nrest : true <- <{}, {}>"));
  std::set<std::uint32_t> lines;
  for (const Diagnostic& diagnostic : checked.report.diagnostics) {
    lines.insert(diagnostic.line);
  }
  EXPECT_EQ(lines, (std::set<std::uint32_t>{6, 7, 8, 10})) << checked.messages();
  EXPECT_EQ(checked.report.diagnostics.size(), 4U);
}

TEST(CanSyntax, WarningsFollowTheirLimits) {
  const std::string two = with_plans("main : true <- work.\nmain : ready <- work.");
  EXPECT_EQ(
      lint_text(
          "agent.can", two,
          {.flags = {{"--min-name-length", "4"}, {"--max-name-length", "5"}, {"--max-plans", "2"}}})
          .messages(),
      "");
  const std::tuple<std::string, Settings, const char*> cases[] = {
      {two, {.flags = {{"--min-plans", "3"}}}, "warning: the program has 2 plans, fewer than 3"},
      {two,
       {.flags = {{"--max-plans", "1"}}},
       "7:1: warning: the program has 2 plans, more than 1"},
      {two, {.flags = {{"--min-name-length", "5"}}}, "'main' is shorter than 5"},
      {two, {.flags = {{"--max-name-length", "4"}}}, "'ready' is longer than 4"},
      {two, {.flags = {{"--max-plans", "many"}}}, "error: --max-plans needs a whole number"},
      {with_plans("main : true <- ."), {}, "warning: this plan has an empty body"},
      {with_plans("main : done <- work."), {}, "warning: in belief base 1, no external event"},
      {with_plans("main : true <- work.", "work : true <- <{done}, {done}>"),
       {},
       "both deleted and added"}};
  for (const auto& [text, settings, message] : cases) {
    const Checked checked = lint_text("agent.can", text, settings);
    EXPECT_TRUE(checked.mentions(message)) << message << "\n" << checked.messages();
  }
}

}  // namespace
}  // namespace doxa::testing
