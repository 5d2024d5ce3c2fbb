#include "doxa/report/text.hpp"

#include <gtest/gtest.h>

#include "doxa/evidence/trace_builder.hpp"
#include "doxa/report/json.hpp"
#include "doxa/report/text/evidence.hpp"
#include "doxa/report/text/story.hpp"

namespace doxa {
namespace {

TraceStep step_between(const std::vector<Fact>& before, const std::vector<Fact>& after,
                       const std::string& deed = {}) {
  TraceStep step{.state = after.front().value, .changes = changes_between(before, after)};
  if (!deed.empty()) {
    step.deeds.push_back({"Ann", deed, {"a.ispl", 7, 1}});
  }
  return step;
}

Trace toggling_trace() {
  const std::vector<Fact> off{{"Ann", "", "lamp", "off"}, {"Ann", "", "room", "1"}};
  const std::vector<Fact> on{{"Ann", "", "lamp", "on"}, {"Ann", "", "room", "1"}};
  return {{step_between({}, off), step_between(off, on, "presses")},
          0,
          step_between(on, off, "presses again")};
}

PropertyResult result_of(const std::string& name, Verdict verdict, bool is_requirement = true) {
  return {name, name, "", is_requirement, {}, {}, verdict, "explicit"};
}

TEST(Changes, PairValuesAndCountRepeats) {
  const Fact task{"", "goal", "fetch"};
  const std::vector<Fact> before{{"a", "", "x", "1"}, {"", "belief", "wet"}, task, task};
  const std::vector<Fact> after{task, {"", "belief", "dry"}, {"a", "", "x", "2"}};
  EXPECT_EQ(step_summary({.changes = changes_between(before, after)}),
            "- belief: wet; - goal: fetch; + belief: dry; a.x = 2 (was 1)");
  EXPECT_TRUE(changes_between(before, before).empty());
}

TEST(Story, ShowsOnlyWhatChangesAndExplainsTheLoop) {
  EXPECT_EQ(explanation_text({{toggling_trace()}}, {}),
            "  start  Ann: lamp = off, room = 1\n"
            "  What follows repeats for ever:\n"
            "      1  Ann presses  [line 7]\n"
            "           Ann.lamp = on (was off)\n"
            "      2  Ann presses again  [line 7]\n"
            "           Ann.lamp = off (was on)\n"
            "  This is the state of the start again, so steps 1 to 2 repeat for ever.\n");
}

TEST(Story, SaysWhatAnAgentCannotTellApart) {
  Trace run = toggling_trace();
  run.loop.reset();
  Trace other{{run.steps.front()}};
  other.link = {0, 1, 0, {"Bob"}, false, run.loop_step->changes, 1};
  const std::string text =
      explanation_text({.traces = {run, other}, .strategy = {"always press"}}, {});
  EXPECT_TRUE(
      text.ends_with("  Run 2\n"
                     "  It starts as run 1 does.\n"
                     "  Bob cannot tell the start of run 2 from step 1 of run 1, although:\n"
                     "         Ann.lamp = off in run 2, but on in run 1\n"
                     "  The way to choose:\n"
                     "    always press\n"))
      << text;
}

TEST(Story, KeepsALanguagesOwnLines) {
  Trace trace{{{.native_lines = {"<initialization>"}}, {.native_lines = {"Bot 0:\tx <- 1"}}, {}}};
  trace.stops = true;
  EXPECT_EQ(explanation_text({{trace}}, {}),
            "  start  <initialization>\n      1  Bot 0: x <- 1\n      2  (nothing changes)\n"
            "  The run ends here: no step is possible.\n");
  const TextStyle native{.native_form = true};
  EXPECT_EQ(explanation_text({{trace}}, native) + closing_text({{trace}}, "Safe", native),
            "<initialization>\n<step 0>\nBot 0:\tx <- 1\n<step 1>\n<deadlock>\n"
            "<property violated: 'Safe'>\n");
}

TEST(Story, LosesItsMiddleUnlessVerbose) {
  const Explanation explanation{{Trace{std::vector<TraceStep>(1000)}}};
  EXPECT_NE(explanation_text(explanation, {}).find("800 steps left out"), std::string::npos);
  EXPECT_NE(explanation_text(explanation, {.verbose = true}).find("  500  "), std::string::npos);
}

TEST(Verdicts, OfSeveralRunsStandSideBySide) {
  using enum Verdict;
  Report report{"check", "a.can"};
  report.runs = {
      {"base 1",
       Census{true, {}, "1200"},
       "explicit",
       {result_of("safe", Holds), result_of("can \x1b[1mfail", Violated, false)}},
      {"base 2", {}, "", {result_of("safe", Unknown), result_of("can \x1b[1mfail", Holds, false)}}};
  report.runs[1].results[0].reason = {Reason::Kind::Unsupported, "no time"};
  EXPECT_EQ(verdicts_text(report, {}),
            "a.can\n"
            "  base 1        base 2\n"
            "  1,200 states\n"
            "  holds         unknown  safe\n"
            "  no            yes      can \\x1b[1mfail\n"
            "\n"
            "  'safe' (base 2): no time\n"
            "\n"
            "2 requirements: 1 unknown, 1 holds (engine explicit, 0.00 s)\n");
  EXPECT_EQ(overall_verdict(report), Unknown);
}

TEST(Verdicts, ANumericQueryShowsItsValue) {
  Report report{"check", "a.can", {}, {{.results = {result_of("P=?", Verdict::Holds, false)}}}};
  report.runs[0].results[0].quantity = {0.25, 0.25, 0.25};
  EXPECT_EQ(verdicts_text(report, {.quiet = true}), "a.can\n  0.25  P=?\n");
  EXPECT_NE(to_json(report).find(R"("value": 0.25)"), std::string::npos);
}

TEST(Verdicts, InTheLinesOfMcmas) {
  const RunResult run{"",
                      Census{true, {}, "16515072"},
                      "bdd",
                      {result_of("AG p", Verdict::Holds), result_of("EF q", Verdict::Violated)}};
  EXPECT_EQ(mcmas_text({"check", "a.ispl", {}, {run}}),
            "  Formula number 1: AG p, is TRUE in the model\n"
            "  Formula number 2: EF q, is FALSE in the model\n"
            "done, 2 formulae successfully read and checked\n"
            "execution time = 0.000\n"
            "number of reachable states = 1.65151e+07\n");
}

TEST(Json, ReadsBackWhatReplayNeeds) {
  Report report{"check", "a \"b\"\xff.labs", {"labs", {{"n", "3"}}, {{"--fair", ""}}, {}, {"F p"}}};
  report.runs = {{.results = {result_of("F p", Verdict::Violated)}}};
  Trace linked = toggling_trace();
  linked.link = {0, 1, 1, {"Bob"}};
  report.runs[0].results[0].evidence = {{toggling_trace(), linked}};

  const Report saved = read_saved_report(Source("saved.json", to_json(report)));
  EXPECT_EQ(saved.inputs.parameters, report.inputs.parameters);
  EXPECT_EQ(saved.inputs.flags, report.inputs.flags);
  EXPECT_EQ(saved.inputs.formulas, report.inputs.formulas);
  const std::vector<Trace>& traces = saved.runs.at(0).results.at(0).evidence.value().traces;
  EXPECT_EQ(traces.at(0).steps.at(1).state, "on");
  EXPECT_EQ(traces.at(0).loop, 0U);
  EXPECT_EQ(traces.at(1).link->agents, linked.link->agents);
}

TEST(Json, SaysWhatIsWrongWithASavedFile) {
  const std::string run = R"({"schema": 1, "model": "a", "runs": [{"label": "", "results": [)";
  const std::pair<std::string, std::string> cases[] = {
      {"", "this is not valid JSON"},
      {"[1]", "this file should be an object with \"schema\""},
      {"1e999", "this holds a number that is too large"},
      {std::string(100000, '['), "this is nested more deeply than any saved result"},
      {R"({"schema": 3})", "these results have schema 3, and this doxa reads schemas 1 to 2"},
      {run + R"({"name": 1}]}]})", ".runs[0].results[0].name should be a string"},
      {run + R"({"name": "", "formula": "", "verdict": "holds",
                 "evidence": {"steps": [{"state": ""}], "loop": -1}}]}]})",
       ".runs[0].results[0].evidence.loop should be a whole number"},
  };
  for (const auto& [text, message] : cases) {
    try {
      read_saved_report(Source("saved.json", text));
      ADD_FAILURE() << "accepted " << text;
    } catch (const InputError& error) {
      EXPECT_EQ(error.what(), message);
    }
  }
}

}  // namespace
}  // namespace doxa
