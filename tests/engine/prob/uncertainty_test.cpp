#include <gtest/gtest.h>

#include "doxa/api/run.hpp"
#include "doxa/report/json.hpp"
#include "lang/can/programs.hpp"
#include "support/checking.hpp"
#include "support/doxa_process.hpp"

namespace doxa::testing {
namespace {

Checked check_exactly(const ModelRequest& request) {
  CheckOptions options;
  options.engine_options.exact = options.engine_options.strategy = true;
  Budget budget;
  return {check(LoadedFile(request), options, budget)};
}

/// Each result's fraction, or else the first letter of its verdict.
std::string values_of(const Checked& checked) {
  std::string text;
  for (const RunResult& run : checked.report.runs) {
    for (const PropertyResult& result : run.results) {
      text += text.empty() ? "" : " ";
      text += result.quantity && !result.is_requirement
                  ? result.quantity->exact
                  : std::string(1, to_string(result.verdict)[0]);
    }
  }
  return text.empty() ? checked.messages() : text;
}

std::string values_of(const std::string& text, const Settings& settings = {}) {
  return values_of(check_exactly(request_for("agent.can", text, settings)));
}

TEST(CanUncertainty, TheUncertainDialectHasNoLimits) {
  const std::string text = can_program(
      "seen : <20, 31>, awake : <1, 0>", "look : 17", "42 : look : awake <- scan; scan; tell.",
      "scan : true <- <seen: {12, 25}>, <seen: {1, 50}>, <seen, awake: {+0, 25}>\n"
      "tell : seen <- <told: {1, 1}>");
  // The lead starts at -11: two hits, or one hit and no miss, make it positive.
  EXPECT_EQ(
      values_of(
          text,
          {.formulas = {"What is the maximum probability that eventually the belief seen holds"}}),
      "3/16 3/16 13/16 13/16 h 5/16");
}

TEST(CanUncertainty, LeadsThatDriftGiveBoundsAndThoseThatCannotStayFinite) {
  const auto looping = [](const char* outcomes) {
    return can_program("seen : <0, 1>", "main",
                       "main : true <- goal(seen, look, false). look : true <- scan.",
                       std::string("scan : true <- ") + outcomes);
  };
  EXPECT_EQ(values_of(looping("<seen: {1, 1}>, <seen: {0, 1}>")), "1 1 0 0 h");
  const Settings automatic{.engine = "auto"};
  const Checked upward =
      check_text("agent.can", looping("<seen: {1, 2}>, <seen: {1, 1}>"), automatic);
  EXPECT_NEAR(upward.result(0).quantity->value, 1, 1e-6);
  const Checked downward =
      check_text("agent.can", looping("<seen: {1, 1}>, <seen: {1, 2}>"), automatic);
  EXPECT_EQ(downward.verdicts(), "UUUUH");
  EXPECT_NEAR(downward.result(0).quantity->lower, 0.25, 1e-6);
}

TEST(CanUncertainty, PreferencesAreWeightsOrRanksOrIgnored) {
  const std::string text =
      can_program("", "main",
                  "main : true [preference 3] <- fast. main : true <- slow. main : false "
                  "[preference 9] <- slow.",
                  "fast : true [cost 1/2] <- <{}, {quick}>\nslow : true [cost 2.5] <- <{}, {}>");
  for (const auto& [choice, values] : {std::pair("weighted", "3/4 3/4 1"),
                                       std::pair("best", "1 1 1/2"), std::pair("any", "0 1 5/2")}) {
    EXPECT_EQ(values_of(text, {.flags = {{"--plan-choice", choice}},
                               .formulas = {"Pmin=? [F quick]", "Pmax=? [F quick]",
                                            "Rmax=? [F @finished]"},
                               .own_properties = false}),
              values);
  }
}

TEST(CanUncertainty, FairnessRaisesTheLeastProbability) {
  const std::string text = can_program(
      "", "idle, main",
      "idle : true <- goal(false, rest, false). rest : true <- nap. main : true <- toss.",
      "nap : true <- <{}, {}>\ntoss : true <- 1 <{}, {won}>, 2 <{}, {}>");
  Settings settings{.formulas = {"Pmin=? [F won]", "Pmax=? [F won]", "Pmax=? [G !won]"},
                    .own_properties = false};
  EXPECT_EQ(values_of(text, settings), "0 1/3 1");
  settings.flags["--fair"];
  EXPECT_EQ(values_of(text, settings), "1/3 1/3 2/3");
}

TEST(CanUncertainty, TheEnvironmentUpdatesBeliefsAndRaisesEvents) {
  const auto with_updates = [](const char* plans, const char* updates) {
    return can_program(
               "calm", "main", plans,
               "sail : calm <- <{}, {}>\nwalk : true <- <{}, {}>\nbail : true <- <{wet}, {}>") +
           "// Environment updates\n" + updates;
  };
  const char* storm = "storm : calm <- <{calm}, {}>";
  const char* leak = "leak : true <- <{}, {wet}, {dry}>";
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"main : true <- sail.", storm, "v h v h v"},
      {"main : true <- sail. main : true <- walk.", storm, "h h v v h"},
      {"main : true <- sail. main : calm <- walk.", storm, "v h v h v"},
      {"main : true <- goal(!calm, idle, false). main : true <- walk. idle : true <- walk.", storm,
       "v h v v h"},
      {"main : true <- walk. dry : true <- bail.", leak, "v h v v h"},
      {"main : true <- walk. dry : true <- goal(!wet, mop, false). mop : true <- bail.", leak,
       "v h v v v"},
      // Four turns of the environment come before the action.
      {"main : true <- sail.", "storm : calm <- 1 <{calm}, {}>, 1 <{}, {}>",
       "1/16 1/16 15/16 15/16 h v"}};
  for (const auto& [plans, updates, values] : cases) {
    EXPECT_EQ(values_of(with_updates(plans, updates), {.flags = {{"--synthesise", ""}}}), values)
        << plans;
  }
}

TEST(CanUncertainty, ASavedStrategyIsFollowedAndGivesItsValue) {
  const Settings settings{.formulas = {"Pmax=? [F<=9 delivered]", "Rmin=? [F @finished]"}};
  ModelRequest request = request_for("examples/can/courier.can", std::nullopt, settings);
  const Checked best = check_exactly(request);
  ASSERT_EQ(best.verdicts(), "HHHHHHH") << best.messages();
  EXPECT_NE(best.text().find("chooses a plan for 'travel'"), std::string::npos) << best.text();

  ScratchFolder folder;
  request.inputs.follow = folder.write("strategy.json", to_json(best.report));
  const Checked followed = check_exactly(request);
  EXPECT_NE(best.result(0).quantity->exact, best.result(1).quantity->exact);
  EXPECT_EQ(followed.result(0).quantity->exact, best.result(1).quantity->exact);
  request.inputs.follow_for = "Rmin=? [F @finished]";
  request.inputs.formulas = {"Rmax=? [F @finished]"};
  EXPECT_EQ(check_exactly(request).result(5).quantity->exact, best.result(6).quantity->exact);

  request.path = "examples/can/uav.can";
  request.inputs.formulas.clear();
  EXPECT_TRUE(check_exactly(request).mentions("does not fit this model"));
}

TEST(CanUncertainty, EstimatesCoverTheValueAtTheStatedRate) {
  const std::string text = can_program("", "main", "main : true <- toss; toss.",
                                       "toss : true <- 0.2 <{}, {won}>, 0.8 <{}, {}>");
  const Settings settings{.formulas = {"P=? [F won]"}, .own_properties = false};
  ASSERT_EQ(values_of(text, settings), "9/25");
  const LoadedFile file(request_for("agent.can", text, settings));
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Budget budget;
    const Estimate found = estimate(file, {.seed = seed, .runs = 100, .confidence = 0.9}, budget)
                               .runs[0]
                               .results[0]
                               .estimate.value();
    covered += found.lower <= 0.36 && 0.36 <= found.upper ? 1 : 0;
  }
  EXPECT_GE(covered, 170);  // 180 less 2.4 standard deviations.
  EXPECT_LT(covered, 200);
}

/// Five sites each send a message, which arrives at odds of `odds` to 1.
std::string five_lossy_sites(int odds) {
  return can_program("", for_each_number(5, "site{0}", ", "),
                     for_each_number(5, "site{0} : true <- send{0}; check{0}."),
                     for_each_number(5, "send{0} : true <- " + std::to_string(odds) +
                                            " <{{}}, {{sent{0}}}>, 1 <{{}}, {{}}> "
                                            "check{0} : sent{0} <- <{{}}, {{}}>"));
}

TEST(CanUncertainty, LargeModelsAgreeOnAnyNumberOfThreads) {
  const std::string text = five_lossy_sites(9);
  for (const unsigned threads : {1U, 2U}) {
    const Checked checked = check_text("agent.can", text, {.engine = "auto", .threads = threads});
    EXPECT_EQ(checked.result(0).quantity->value, 0.59049);
    EXPECT_EQ(checked.result(1).quantity->value, 0.99999);
    EXPECT_GT(std::stoul(checked.states()), 20'000U);
  }
}

TEST(CanUncertainty, ALargeModelGetsTheDigitsOfAValueNearOne) {
  const Checked checked = check_text("agent.can", five_lossy_sites(199), {.engine = "auto"});
  const Quantity& greatest = *checked.result(1).quantity;
  constexpr double exact = 1 - 3.125e-12;
  EXPECT_LE(greatest.lower, exact);
  EXPECT_GE(greatest.upper, exact);
  EXPECT_LT(greatest.upper, 1);
  EXPECT_EQ(checked.result(4).verdict, Verdict::Holds);
}

TEST(Uncertainty, ChanceMayPickTheInitialState) {
  ScratchFolder folder;
  const auto request_with = [&](const std::string& start) {
    return request_for(
        "agent.asl", "!go. +!go <- toss.",
        {.flags = {{"--env",
                    folder.write("world.env",
                                 start + " action toss do choose { 1: +won | 1: skip };")}},
         .formulas = {"Pmax=? [F Fact(won)]", "Pmin=? [F Fact(won)]", "P<0.7 [F Fact(won)]"}});
  };
  EXPECT_EQ(values_of(check_exactly(request_with("initially choose { +won | skip };"))), "1 1/2 v");
  ModelRequest request = request_with("initially choose { 1: +won | 3: skip };");
  const Checked best = check_exactly(request);
  EXPECT_EQ(values_of(best), "5/8 5/8 h");
  request.inputs.follow = folder.write("strategy.json", to_json(best.report));
  EXPECT_EQ(values_of(check_exactly(request)), "5/8 5/8 h");
}

}  // namespace
}  // namespace doxa::testing
