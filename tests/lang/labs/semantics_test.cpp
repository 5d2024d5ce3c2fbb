#include <gtest/gtest.h>

#include <algorithm>

#include "doxa/lang/labs/model.hpp"
#include "doxa/model/system/system.hpp"
#include "support/checking.hpp"

namespace doxa::labs {
namespace {

using testing::Checked;
using Flags = std::map<std::string, std::string>;

/// One agent type A over the given environment.
std::string solo(const std::string& environment, const std::string& behavior,
                 const std::string& properties, int agents = 1) {
  return "system { environment = " + environment + " spawn = A: " + std::to_string(agents) +
         " } agent A { Behavior = " + behavior + " } check { " + properties + " }";
}

/// Agents of type A that share the stigmergic variables v and w.
std::string swarm(const std::string& link, const std::string& behavior,
                  const std::string& properties, int agents = 2) {
  return "system { spawn = A: " + std::to_string(agents) + " } stigmergy S { link = " + link +
         " v: id; w: 0 } agent A { interface = x: 0 stigmergies = S Behavior = " + behavior +
         " } check { " + properties + " }";
}

struct VerdictCase {
  const char* rule;
  std::string text;
  const char* verdicts;
  Flags flags;
};

std::vector<VerdictCase> expression_cases() {
  return {
      {"and and or share a level",
       solo("x: 1", "Skip",
            "P = always x = 1 or x = 2 and x = 3  Q = always x = 2 and x = 3 or x = 1"),
       "VH"},
      {"division, rounding and modulo",
       solo("a: -7; b: 2", "Skip",
            "P = always a / b = -3 and a : b = -4 and a % 3 = 2 and -3 % 3 = 0 and 5 : 4 = 1 and 7 "
            "% -b = -1"),
       "H"},
      {"the longest token wins", solo("x: 0", "x < -1 -> Skip ++ Nil", "P = always x = 0"), "H"},
      {"negation is kept", solo("x: 0; y: 0", "!x -> !x = 1 -> y <-- 1", "P = always y = 0"), "V"},
      {"else is greedy",
       solo("x: 0", "x <-- if x = 0 then 5 else 1 + 1", "P = always x = 0 or x = 5"), "H"},
      {"an empty range blocks", solo("x: 0", "x <-- [3..3]", "P = always x = 0"), "H"},
      {"an empty range that is not reached does not",
       solo("x: 0", "x <-- if x = 0 then 1 else [3..3]", "P = always x = 0"), "V"},
      {"undef falsifies a whole guard",
       solo("u: undef; x: 0", "x = 0 or u != 5 -> x <-- 1", "P = always x = 0  Q = always u != 5"),
       "HV"},
      {"undef hides no true disjunct of a property",
       solo("u: undef; x: 0", "x <-- 0; Behavior",
            "P = always u = 1 or x = 0  Q = always !(u = 1 and x = 1)  R = always !(u = 1 or x = "
            "1)"),
       "HHV"},
      {"undef falsifies the condition of =>",
       solo("u: undef; x: 0", "(u != 5 => x <-- 1); x <-- 2",
            "P = always x != 1  Q = always x != 2"),
       "HV"},
      {"elsewhere undef is -128",
       solo("u: undef; x: 0", "x <-- if u < 0 then u else 1; u <-- 1", "P = always x != -128"),
       "V"},
      {"initial values",
       solo("c[2]: [3, 5]; k: 0..3", "Nil",
            "P = always k < 3  Q = always c[0] = c[1]  R = always c[0] != 4"),
       "HVH"},
      {"quantifiers nest as written",
       swarm("true", "Nil",
             "P = always forall A z, exists A a, v of z = v of a  Q = always exists A z, forall A "
             "a, v of z = v of a"),
       "HV"},
  };
}

std::vector<VerdictCase> process_cases() {
  return {
      {"a guard reaches over ++", solo("x: 0", "x = 9 -> x <-- 1 ++ x <-- 2", "P = always x = 0"),
       "H"},
      {"a guard is atomic with its step",
       solo("lock: 0; inside: 0", "lock = 0 -> lock <-- 1; inside <-- inside + 1",
            "P = always inside < 2", 2),
       "H"},
      {"a guard over || takes a step",
       solo("x: 0; y: 0", "x = 0 -> x <-- x + 1 || y <-- 1", "P = always x < 2", 2), "V"},
      {"a guard before a loop is tested once",
       solo("x: 0", "x = 0 -> Loop  Loop = x <-- min(x + 1, 3); Loop",
            "P = eventually x = 3  Q = always x < 3"),
       "HV"},
      {"what follows || waits for both sides",
       solo("a: 0; b: 0; c: 0", "(a <-- 1; a <-- 2 || b <-- 1); c <-- 1",
            "P = always c = 0 or (a = 2 and b = 1)  Q = always c = 0"),
       "HV"},
      {"assignments are simultaneous and blocks are not",
       solo("x: 1; y: 2", "x, y <-- y, x; { s, t := x, y; s, t := t, s; x <-- s + 2; y <-- x }",
            "P = always x + y = 3 or (x = 3 and y = 3)  Q = always x != 3"),
       "HV"},
      {"pick never gives the picker",
       solo("x: -1", "id = 0 -> { p[] := pick 2; x <-- p[0] * p[1] }",
            "P = always x = -1 or x = 2  Q = always x = -1", 3),
       "HV"},
      {"pick blocks with too few",
       solo("x: 0", "{ p[] := pick 2; x <-- 1 }", "P = always x = 0", 2), "H"},
      {"count includes the actor",
       solo("x: 0", "{ n := count A a, a >= id; x <-- max(x, n) }", "P = always x < 3", 3), "V"},
      {"types are numbered by name",
       "system { spawn = Z: 1, B: 2 } agent Z { Behavior = Nil } agent B { Behavior = Nil } check "
       "{ P = always forall Z z, id of z = 2 }",
       "H"},
      {"an agent's definitions shadow the system's",
       "system { environment = x: 0 spawn = A: 1 Behavior = Go  Go = x <-- 1 } agent A { Go = x "
       "<-- 2 } check { P = always x != 1  Q = always x != 2 }",
       "HV"},
      {"round robin never skips an agent",
       solo("x: 0", "id = 1 -> x <-- 1", "P = always x = 0", 2),
       "H",
       {{"--fair", ""}}},
  };
}

std::vector<VerdictCase> stigmergy_cases() {
  const std::string learns = "P = always v of 0 = 0";
  return {
      {"reading asks for a confirmation", swarm("true", "id = 0 -> x <- v", learns), "V"},
      {"but not in the condition of if", swarm("true", "x <- if v > 0 then 1 else 0", learns), "H"},
      {"nor in that of =>", swarm("true", "v > 0 => Skip", learns), "H"},
      {"nor under a quantifier", swarm("true", "{ t := exists A a, (v of a) > v }", learns), "H"},
      {"a link has a direction",
       swarm("id of 2 = id of 1 + 1", "id = 1 -> w <~ 7",
             "P = always w of 0 = 0  Q = always w of 3 = 0", 4),
       "HV"},
      {"pending messages hold the agent",
       swarm("true", "id = 0 -> w <~ 1; x <- 1",
             "P = always x of 0 = 0 or w of 1 = 1  Q = always w of 0 = w of 1"),
       "HV"},
      {"--sync delivers at once",
       swarm("true", "id = 0 -> w <~ 1", "P = always w of 0 = w of 1"),
       "H",
       {{"--sync", ""}}},
      {"but not for a block",
       swarm("true", "id = 0 -> { w <~ 1 }", "P = always w of 0 = w of 1"),
       "V",
       {{"--sync", ""}}},
      {"a crowd",
       swarm("id of 2 = id of 1 + 1", "id = 0 -> w <~ 1",
             "P = always w of 19 = 0  Q = always w of 19 <= w of 18", 30),
       "VH"},
  };
}

std::vector<VerdictCase> modality_cases() {
  const std::string cycle = "x <-- (x + 1) % 4; Behavior";
  const std::string bounded = "F = finally x = 2  E = eventually x = 2  A = always x < 3";
  return {
      {"fairly forgives what eventually does not",
       solo("x: 0", "x <-- if x = 0 then [0..2] else 2; Behavior",
            "E = eventually x = 1  F = fairly x = 1  I = fairly_inf x = 1  J = fairly_inf x = 2"),
       "VHVH"},
      {"one step", solo("x: 0", cycle, bounded), "VVH", {{"--steps", "1"}}},
      {"two steps", solo("x: 0", cycle, bounded), "HHH", {{"--steps", "2"}}},
      {"three steps", solo("x: 0", cycle, bounded), "VHV", {{"--steps", "3"}}},
      {"fairly ignores the bound",
       solo("x: 0", cycle, bounded + " G = fairly x = 3  H = fairly x = 9"),
       "VVHHV",
       {{"--steps", "1"}}},
      {"a scope holds its first state and not its last",
       solo("x: 0", cycle,
            "P = between (x = 1) and (x = 3), thereIs x = 1  Q = between (x = 1) and (x = 3), "
            "thereIs x = 3  R = between (x = 1) and (x = 3), always x < 3  S = between (x = 1) and "
            "(x = 9), always false"),
       "HVHH"},
      {"an open scope does not open again",
       solo("x: 0", cycle, "P = between (x > 0) and (x = 3), thereIs x = 1"), "H"},
      {"each scope is judged afresh",
       solo("x: 0", cycle, "P = between (x % 2 = 0) and (x % 2 = 1), thereIs x = 0"), "V"},
  };
}

TEST(LabsSemantics, Verdicts) {
  for (const auto cases : {expression_cases, process_cases, stigmergy_cases, modality_cases}) {
    for (const VerdictCase& each : cases()) {
      const Checked checked = testing::check_text("case.labs", each.text, {.flags = each.flags});
      EXPECT_EQ(checked.verdicts(), each.verdicts) << each.rule << "\n" << checked.messages();
    }
  }
}

TEST(LabsSemantics, FaultsAreReportedOnlyWhereEvaluationReachesThem) {
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {solo("x: 32766", "x <-- x + 1; Behavior", "P = always x > 0  Q = eventually x = 32767"),
       "UH", "does not fit in 16 bits"},
      {solo("x: 30000", "x <-- x * x * x / x / x", "P = always x > 0"), "U",
       "does not fit in 32 bits"},
      {solo("x: 2", "x <-- x - 1; 4 / x > 0 -> Behavior", "P = always x >= 0  Q = always x > 0"),
       "UV", "division by zero: 'x' is 0"},
      {solo("a[2, 2]: 0; i: 0", "a[0, i] <-- 1; i <-- i + 1; Behavior", "P = always true"), "U",
       "index out of range in 'a[0, i]'"},
      {swarm("true", "x <- x of (id + 1)", "P = always x of 0 = 0"), "U",
       "names no agent that has 'x'"},
      {swarm("1 / x of 2 = 1", "w <~ 1", "P = always x of 0 = 0"), "U", "division by zero"},
      {"system { environment = x: 0..2 spawn = A: 1 } agent A { Behavior = Nil } assume { M = 1 / "
       "x = 1 } check { P = always x = 1 }",
       "U", "division by zero"},
      {solo("a[2]: 0; i: 0", "i < 2 and a[i] = 0 -> i <-- i + 1; Behavior",
            "P = always i > 1 or a[i] = 0"),
       "H", ""},
      {solo("x: 0..2", "x <-- if x = 0 then 1 else 1 / x", "P = always x < 2"), "H", ""},
      {solo("a[2]: 0; u: undef", "a[u] = 0 -> Skip", "P = always a[0] = 0"), "H", ""},
  };
  for (const auto& [text, verdicts, message] : cases) {
    const Checked checked = testing::check_text("case.labs", text);
    EXPECT_EQ(checked.verdicts(), verdicts) << text;
    EXPECT_TRUE(*message == 0 ? !checked.mentions("error") : checked.mentions(message))
        << text << checked.messages();
  }
}

TEST(LabsSemantics, WarnsWhenOnlyStopsSaveALivenessProperty) {
  const std::pair<std::string, Flags> claims[] = {{"eventually", {}},
                                                  {"fairly", {}},
                                                  {"fairly_inf", {}},
                                                  {"eventually", {{"--steps", "3"}}},
                                                  {"finally", {{"--steps", "3"}}}};
  for (const auto& [modality, flags] : claims) {
    std::string properties = "Missed = " + modality;
    properties.append(" x = 2  Met = ").append(modality).append(" x = 1");
    const Checked checked =
        testing::check_text("case.labs", solo("x: 0", "x <-- 1", properties), {.flags = flags});
    EXPECT_EQ(checked.verdicts(), "EH") << modality;
    EXPECT_TRUE(checked.mentions("deadlock is reachable")) << modality;
    EXPECT_NE(checked.result(0).vacuity, std::nullopt) << modality;
    EXPECT_EQ(checked.result(1).vacuity, std::nullopt) << modality;
  }
  const Checked cut =
      testing::check_text("case.labs", solo("x: 0", "x <-- 1; Behavior", "P = always x < 2"),
                          {.flags = {{"--steps", "2"}}});
  EXPECT_EQ(cut.messages(), "");
}

TEST(LabsSemantics, FormulasReadPredicatesAndKnowledge) {
  const std::pair<const char*, const char*> cases[] = {
      {"AG forall A a, v of a >= 0 and v of a < 2", "H"},
      {"G (forall A a, x of a = 0 or x of a = 1 and F w of 1 = 0)", "H"},
      {"EF ((x of 0) + 1) * 2 = 4", "H"},
      {"AG (x of 0 = 1 -> K(A0, x of 0 = 1))", "H"},
      {"AG (x of 0 = 1 -> K(1, x of 0 = 1))", "V"},
      {"AG (x of 0 -> DK(A, x of 0))", "H"},
  };
  for (const auto& [formula, verdict] : cases) {
    const Checked checked = testing::check_text(
        "case.labs", swarm("true", "x <- 1 - x; Behavior", ""), {.formulas = {formula}});
    EXPECT_EQ(checked.verdicts(), verdict) << formula << checked.messages();
  }
}

TEST(LabsSemantics, StateCountsMatchSpin) {
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {"philosophers", "3", "280"}, {"philosophers", "4", "1888"}, {"philosophers", "5", "12544"},
      {"election", "2", "19"},      {"election", "3", "122"},      {"election", "4", "949"},
      {"election", "5", "8866"}};
  for (const auto& [family, size, states] : cases) {
    const Checked explored = testing::explore_file("bench/families/labs_" + family + ".labs",
                                                   {.parameters = {{"n", size}}, .reduce = false});
    EXPECT_EQ(explored.states(), states) << family << size;
  }
}

TEST(LabsSemantics, Examples) {
  const std::tuple<std::string, Flags, const char*> cases[] = {
      {"philosophers", {{"n", "5"}, {"lefties", "0"}}, "HVE"},
      {"philosophers", {{"n", "5"}, {"lefties", "1"}}, "HHH"},
      {"election", {{"n", "4"}}, "HV"},
      {"flock", {{"birds", "2"}, {"size", "2"}, {"sight", "1"}}, "HH"},
      {"flock", {{"birds", "2"}, {"size", "2"}, {"sight", "0"}}, "HV"}};
  for (const auto& [name, parameters, verdicts] : cases) {
    const Flags flags{{name == "flock" ? "--fair" : "--no-fair", ""}};
    const Checked checked =
        testing::check_file("examples/labs/" + name + ".labs", {parameters, flags});
    EXPECT_EQ(checked.verdicts(), verdicts) << name << checked.messages();
  }
}

TEST(LabsSemantics, RangesAreTight) {
  const std::tuple<const char*, const char*, Range> cases[] = {
      {"0", "x < 5 -> x <- x + 1; Behavior", {0, 5}},
      {"0", "x < 1000 -> Skip; x <- x + 1; Behavior", {0, 1000}},
      {"0", "x != 700 -> x <- x + 1; Behavior", {0, 700}},
      {"900", "x - 1 >= 100 => (x <- x - 1; Behavior)", {100, 900}},
      {"0", "x <- (x - 1) % 300; Behavior", {0, 299}},
      {"0", "x <- if x = 200 then 0 else x + 1; Behavior", {0, 200}},
      {"0", "{ x <- x + [-1..2]; x <- max(min(x, 90), 0) }; Behavior", {0, 90}},
      {"undef", "x <- [0..3]; Behavior", {-1, 2}},
      {"0", "x <- x + 1; Behavior", {0, 32767}},
      {"id + 7", "Skip", {7, 7}},
  };
  for (const auto& [initial, behavior, range] : cases) {
    const Source source("case.labs",
                        std::string("system { spawn = A: 2 } agent A { interface = x: ") + initial +
                            " Behavior = " + behavior + " } check { }");
    Diagnostics diagnostics;
    const std::unique_ptr<Model> model = load_model(source, {}, {}, diagnostics);
    const Range inferred =
        std::ranges::find(model->system()->variables, "x", &Variable::name)->range;
    EXPECT_EQ(std::pair(inferred.low, inferred.high), std::pair(range.low, range.high)) << behavior;
  }
}

TEST(LabsSemantics, TracesHaveSliversForm) {
  const Checked checked = testing::check_text(
      "case.labs",
      "system { environment = lock[1]: undef spawn = Bot: 2 } stigmergy S { link = true goal: 2 } "
      "agent Bot { stigmergies = S Behavior = id = 0 -> { lock[0] <-- 1; goal <~ 5 } } "
      "check { Unheard = always goal of 1 = 2 }");
  std::vector<std::string> lines;
  for (const auto& step : checked.result(0).evidence->traces[0].steps) {
    lines.insert(lines.end(), step.native_lines.begin(), step.native_lines.end());
  }
  const std::vector<std::string> expected{"<initialization>",     "\tlock[0] <-- undef",
                                          "Bot 0:\tgoal <~ 2",    "Bot 1:\tgoal <~ 2",
                                          "<end initialization>", "Bot 0:\tlock[0] <-- 1",
                                          "Bot 0:\tgoal <~ 5",    "<Bot 0: propagate 'goal'>",
                                          "Bot 1:\tgoal <~ 5",    "<end propagate>"};
  EXPECT_EQ(lines, expected);
}

}  // namespace
}  // namespace doxa::labs
