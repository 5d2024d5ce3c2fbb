#include <gtest/gtest.h>

#include <set>

#include "doxa/model/narrator.hpp"
#include "lang/can/programs.hpp"
#include "support/checking.hpp"

namespace doxa::testing {
namespace {

constexpr const char* switches =
    "set : true <- <{}, {on}>\nclear : true <- <{on}, {}>\nneed : on <- <{}, {done}>\n"
    "skip : true <- <{}, {}>\nboth : true <- <{on}, {on}>";

Checked check_plans(const std::string& plans, const Settings& settings = {},
                    const std::string& events = "main") {
  return check_text("agent.can", can_program("", events, plans, switches), settings);
}

TEST(CanSemantics, CornersThatDecideVerdicts) {
  // The built-in questions, then AF done and EF done.
  const std::pair<const char*, const char*> cases[] = {
      {"main : true <- both; need.", "HHVVHH"},
      {"main : true <- set || need.", "VHVHVH"},
      {"main : true <- need; skip || set.", "VHVHVH"},
      {"main : true <- set; (need || skip || skip).", "HHVVHH"},
      {"main : true <- sub; set; need. sub : true <- .", "HHVVHH"},
      {"main : true <- set; never. main : on <- need. never : false <- skip.", "HHVVHH"},
      {"main : true <- goal(on, sub, on). sub : true <- set; need.", "HHVVVV"},
      {"main : true <- goal(done, sub, on). sub : true <- set; need.", "VVHHVV"},
      {"main : true <- goal(done, sub, false). sub : on <- need.", "VVVVVV"},
      {"main : true <- goal(done, sub, false). sub : true <- set. sub : true <- need.", "VHVVVH"},
      {"main : !on <- set; main. main : on <- need.", "HHVVHH"}};
  for (const auto& [plans, verdicts] : cases) {
    EXPECT_EQ(check_plans(plans, {.formulas = {"AF done", "EF done"}}).verdicts(), verdicts)
        << plans;
  }
}

TEST(CanSemantics, TheExamplesShowWhatTheySay) {
  const Checked racing = check_file("examples/can/uav.can");
  EXPECT_EQ(racing.verdicts() + racing.messages(), "VHVH");
  EXPECT_NE(racing.text().find("so the event 'survey' fails"), std::string::npos) << racing.text();
  EXPECT_EQ(check_file("examples/can/uav_sequential.can").verdicts(), "HHVV");
  EXPECT_EQ(check_file("examples/can/patrol.can", {.property_files = {"examples/can/patrol.txt"}})
                .verdicts(),
            "HHVVHH HHVVHH VVHHHV");
}

TEST(CanSemantics, SurveyCountsAreExactOnAnyNumberOfThreads) {
  const char* counts[] = {"10", "114", "1364", "16400"};
  for (int sites = 1; sites <= 4; ++sites) {
    const std::string text = can_program(
        "free", for_each_number(sites, "survey{0}", ", "),
        for_each_number(sites,
                        "survey{0} : free <- seize{0}; send{0}. survey{0} : true <- log{0}."),
        for_each_number(sites,
                        "seize{0} : free <- <{{free}}, {{}}> log{0} : true <- <{{}}, {{done{0}}}>"
                        "send{0} : true <- <{{}}, {{free, done{0}}}>"));
    for (const unsigned threads : {1U, 2U}) {
      EXPECT_EQ(explore_text("survey.can", text, {.threads = threads}).states(), counts[sites - 1]);
    }
  }
}

TEST(CanSemantics, EndlessRecursionIsUnknownAndNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"main : true <- loop. loop : true <- skip; loop.", "main"},
      {"loop : true <- set; loop. loop : true <- clear; loop. loop : true <- skip; loop.", "loop"},
      {"loop : true <- loop || loop.", "loop"},
      {"loop : true <- goal(done, loop, false).", "loop"},
      {"loop : true <- up; clear; loop. up : !on <- set; up. up : on <- skip.", "loop"},
      {"loop : true <- goal(on, idle, false); clear; loop. idle : true <- skip.\n"
       "main : true <- goal(false, raise, false). raise : true <- set.",
       "loop, main"}};
  for (const auto& [plans, events] : cases) {
    const Checked checked = check_plans(plans, {.formulas = {"AG !done"}}, events);
    EXPECT_EQ(checked.verdicts().substr(3), "UU") << plans;
    EXPECT_TRUE(checked.mentions("the event 'loop' is posted inside its own plans"))
        << plans << checked.messages();
    EXPECT_EQ(checked.text().find("cannot succeed"), std::string::npos);
    EXPECT_EQ(checked.text().find("never c"), std::string::npos);
  }
}

TEST(CanSemantics, DeepRecursionThatEndsIsDecided) {
  // A binary counter that posts itself again after each of its 2^11 steps.
  constexpr int bits = 11;
  const std::string text = can_program(
      "", "count",
      fmt::format("count : !bit{0} <- add1; count. count : bit{0} <- .\n", bits + 1) +
          for_each_number(bits,
                          "add{0} : !bit{0} <- set{0}. add{0} : bit{0} <- clear{0}; add{1}.") +
          fmt::format("\nadd{0} : true <- set{0}.", bits + 1),
      for_each_number(bits + 1,
                      "set{0} : true <- <{{}}, {{bit{0}}}> clear{0} : true <- <{{bit{0}}}, {{}}>"));
  const Settings settings{.formulas = {"AF @finished", "AG !@failure"}, .own_properties = false};
  const Checked deep = check_text("counter.can", text, settings);
  EXPECT_EQ(deep.verdicts(), "HH") << deep.messages();
  Settings shallow = settings;
  shallow.flags["--max-depth"] = "50";
  EXPECT_EQ(check_text("counter.can", text, shallow).verdicts(), "UU");
}

TEST(CanSemantics, LongBodiesNeedNoDeepStack) {
  const Checked sequence =
      check_plans("main : true <- " + for_each_number(20000, "skip", "; ") + ".");
  EXPECT_EQ(sequence.verdicts() + sequence.states(), "HHVV20006");
  const Checked branches =
      check_plans("main : true <- " + for_each_number(300, "need", " || ") + ".");
  EXPECT_EQ(branches.verdicts(), "VVHH");
}

TEST(CanSemantics, FairnessAndBlockingAreOptional) {
  const char* starving =
      "main : true <- goal(on, idle, false). idle : true <- skip. help : true <- set.";
  EXPECT_EQ(check_plans(starving, {}, "main, help").verdicts(), "VHVV");
  EXPECT_EQ(check_plans(starving, {.flags = {{"--fair", ""}}}, "main, help").verdicts(), "HHVV");
  EXPECT_EQ(check_plans("main : true <- set || need.", {.flags = {{"--blocking-parallel", ""}}})
                .verdicts(),
            "HHVV");
  const char* stuck = "main : true <- goal(done, sub, false). sub : on <- need.";
  EXPECT_EQ(check_plans(stuck, {.flags = {{"--blocking-failure", ""}}}).verdicts(), "VVHH");
}

TEST(CanSemantics, TheSavedFormOfAStateStaysReadable) {
  const std::string text = can_program(
      "on", "main, main",
      "main : on <- (skip || goal(done, main, false)); set. main : true <- need.", switches);
  const LoadedFile file(request_for("agent.can", text));
  const auto narrator = file.subjects()[0].model->space().narrator();
  const std::optional<State> state = narrator->load("b1,2 r e0 i r s0,1,2 t1 r n r g6 k0,0,2 p i");
  ASSERT_TRUE(state);
  std::set<std::string> facts;
  for (const Fact& fact : narrator->describe(state->data())) {
    facts.insert(fact.group + " " + fact.name);
  }
  EXPECT_EQ(facts,
            (std::set<std::string>{
                "belief on", "event main",
                "intention main: ([done] || [plans for main] [until done]); set [else line 6]"}));
}

}  // namespace
}  // namespace doxa::testing
