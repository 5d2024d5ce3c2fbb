// What the engines promise on models too large or too particular for the random tests. The api
// replays all evidence.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "doxa/engine/sat/engine.hpp"
#include "support/checking.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

/// `pattern` for each number from 1 to `count`, which it has as {0}, and the next as {1}.
std::string for_each_to(int count, const std::string& pattern, const std::string& separator = "") {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    text += (i > 1 ? separator : "") + fmt::format(fmt::runtime(pattern), i, i + 1);
  }
  return text;
}

std::string ispl_model(const std::string& agents, const std::string& atoms,
                       const std::string& initial, const std::string& rest = "") {
  return agents + " Evaluation " + atoms + " end Evaluation InitStates " + initial +
         "; end InitStates " + rest + " Formulae AG p; end Formulae";
}

/// Each lamp can be switched on once, alone. `p` says that all are on, and `first` that one is.
std::string lamps(int count) {
  const std::string agents = for_each_to(count, R"(
      Agent L{0} Vars: on : boolean; end Vars Actions = {{light{0}}};
        Protocol: on = false : {{light{0}}}; end Protocol
        Evolution: on = true if Action = light{0}; end Evolution end Agent)");
  return ispl_model("Semantics = Interleaved;" + agents,
                    "p if " + for_each_to(count, "L{0}.on = true", " and ") +
                        "; first if L1.on = true; last if L" + std::to_string(count) +
                        ".on = true;",
                    for_each_to(count, "L{0}.on = false", " and "));
}

/// x counts from 0 to `top`, and there does `at_top`, or stops if that is empty. `p` is x = 2.
std::string counter(int top, const std::string& at_top) {
  const std::string agent = fmt::format(
      R"(Agent C Vars: x : 0..{0}; end Vars Actions = {{tick}};
         Protocol: Other : {{tick}}; end Protocol
         Evolution: x = x + 1 if x < {0}; x = {1} if x = {0}; end Evolution end Agent)",
      top, at_top.empty() ? "x + 1" : at_top);
  return ispl_model(agent, "p if C.x = 2; start if C.x = 0;", "C.x = 0");
}

/// Nothing ever changes, and every state that meets `initial` is initial.
std::string still_life(int bits, const std::string& watchers, const std::string& atoms,
                       const std::string& initial, const std::string& rest = "") {
  return ispl_model("Agent Environment Vars: " + for_each_to(bits, "b{0} : boolean; ") +
                        "end Vars Actions = {}; Protocol: end Protocol Evolution: end Evolution "
                        "end Agent " +
                        watchers,
                    atoms, initial, rest);
}

std::string watcher(const std::string& name, const std::string& seen) {
  return fmt::format(R"(Agent {} Lobsvars = {{{}}}; Vars: v : 0..0; end Vars Actions = {{look}};
                        Protocol: Other : {{look}}; end Protocol
                        Evolution: v = 0 if Action = look; end Evolution end Agent )",
                     name, seen);
}

Checked bounded(const std::string& model, std::vector<std::string> formulas, std::uint64_t bound,
                bool reduce = true) {
  return check_text("model.ispl", model,
                    {.formulas = std::move(formulas),
                     .own_properties = false,
                     .engine = "bmc-sat",
                     .reduce = reduce,
                     .bound = bound});
}

Checked by_ic3(const std::string& model, std::vector<std::string> formulas) {
  return check_text("model.ispl", model,
                    {.formulas = std::move(formulas), .own_properties = false, .engine = "ic3"});
}

const std::vector<Trace>& traces_of(const Checked& checked, std::size_t index = 0) {
  return checked.result(index).evidence.value().traces;
}

bool gives_reason(const Checked& checked, std::size_t index, const std::string& words) {
  return summary_of(checked.result(index).reason).find(words) != std::string::npos;
}

TEST(Bounded, IndependentMovesShareAStepAndAreShownApart) {
  const Checked checked = bounded(lamps(100), {"AG !p", "AG !(first & last)"}, 1);
  ASSERT_EQ(checked.verdicts(), "VV") << checked.messages();
  EXPECT_EQ(traces_of(checked, 0).at(0).steps.size(), 101U);
  EXPECT_EQ(traces_of(checked, 1).at(0).steps.size(), 3U);
  EXPECT_EQ(bounded(lamps(4), {"AG !p"}, 3, false).verdicts(), "U");
  EXPECT_EQ(bounded(lamps(4), {"AG !p"}, 4, false).verdicts(), "V");
}

TEST(Bounded, SharedStepsHideNoStateThatTheFormulaWatches) {
  // One shared step would lead from both off to both on.
  const Checked checked = bounded(
      lamps(2), {"E((first <-> last) U p)", "EX p", "E((first -> last) U p)", "EX EX p"}, 4);
  EXPECT_EQ(checked.verdicts(), "UUHH") << checked.messages();
}

TEST(Bounded, UncoversInterleavingWrittenAsOneSynchronousAgent) {
  constexpr int count = 30;
  const std::string agent =
      "Agent S Vars: " + for_each_to(count, "b{0} : boolean; ") + "end Vars Actions = {" +
      for_each_to(count, "set{0}", ", ") +
      "}; Protocol: " + for_each_to(count, "b{0} = false : {{set{0}}}; ") +
      "end Protocol Evolution: " + for_each_to(count, "b{0} = true if Action = set{0}; ") +
      "end Evolution end Agent";
  const std::string model =
      ispl_model(agent, "p if " + for_each_to(count, "S.b{0} = true", " and ") + ";",
                 for_each_to(count, "S.b{0} = false", " and "));
  EXPECT_EQ(bounded(model, {"AG !p"}, 1).verdicts(), "V");
}

TEST(SatEngines, ABadPrefixRefutesLinearTimeOnlyIfTheRunCanGoOn) {
  const std::vector<std::string> formulas{"AG !p", "G !p"};
  EXPECT_EQ(bounded(counter(5, ""), formulas, 10).verdicts(), "VU");
  EXPECT_EQ(by_ic3(counter(5, ""), formulas).verdicts(), "VU");
  // The loops close far beyond the bound: the first within reach of a simulation, the second not.
  for (const int top : {500, 1000000}) {
    const Checked checked = bounded(counter(top, "0"), formulas, 2);
    ASSERT_EQ(checked.verdicts(), "VV") << top;
    EXPECT_EQ(traces_of(checked, 1).at(0).steps.size(), 3U);
    EXPECT_EQ(by_ic3(counter(top, "0"), formulas).verdicts(), "VV") << top;
  }
}

TEST(Bounded, LivenessTakesALasso) {
  const Checked checked = bounded(counter(5, "3"), {"G F p", "F G !p"}, 6);
  ASSERT_EQ(checked.verdicts(), "VU");
  EXPECT_EQ(traces_of(checked).at(0).loop, 3U);
  EXPECT_TRUE(gives_reason(checked, 1, "within 6 steps"));
  EXPECT_EQ(bounded(counter(5, "3"), {"G F p"}, 5).verdicts(), "U");
}

TEST(Bounded, OnePathServesManyClaimsOfKnowledge) {
  constexpr int count = 40;
  const std::string model = still_life(
      count + 1, watcher("W", "b1"),
      "p if Environment.b1 = true; " + for_each_to(count, "q{0} if Environment.b{1} = true; "),
      "Environment.b1 = true and " +
          for_each_to(count - 1, "Environment.b{1} = Environment.b41", " and "));
  const Checked checked = bounded(model, {"q1 -> " + for_each_to(count, "K(W, q{0})", " | ")}, 0);
  ASSERT_EQ(checked.verdicts(), "V") << checked.messages();
  ASSERT_EQ(traces_of(checked).size(), 2U);
  EXPECT_EQ(traces_of(checked)[1].link.value().agents, std::vector<std::string>{"W"});
}

TEST(Bounded, CommonKnowledgeFailsAlongAChain) {
  // The states are 0000, 1000, 1100, 1110 and 1111, and neighbours look alike to Odd or to Even.
  const std::string model =
      still_life(4, watcher("Odd", "b1, b3") + watcher("Even", "b2, b4"),
                 "p if Environment.b1 = true; q if Environment.b4 = true;",
                 for_each_to(3, "(Environment.b{0} = true or Environment.b{1} = false)", " and "),
                 "Groups both = {Odd, Even}; end Groups");
  const Checked checked = bounded(model, {"!p -> GCK(both, !q)", "!p -> GK(both, !q)"}, 0);
  ASSERT_EQ(checked.verdicts(), "VU") << checked.messages();
  EXPECT_EQ(traces_of(checked).size(), 5U);
}

TEST(Bounded, AWitnessProvesOnlyWhatItsInitialStatesShare) {
  const std::string model =
      still_life(60, watcher("W", "b1"), "p if Environment.b1 = true; q if Environment.b2 = true;",
                 "Environment.b1 = true or Environment.b2 = true");
  const Checked checked = bounded(model, {"EX EX (p | q)", "EF p", "p | q", "p"}, 3);
  EXPECT_EQ(checked.verdicts(), "HUHV") << checked.messages();
}

TEST(SatEngines, DeclineOnlyWhatIsOutsideTheirFragment) {
  const std::vector<std::string> formulas{"AG EF p", "AF start", "AG !p"};
  const Checked checked = bounded(counter(5, "0"), formulas, 4);
  EXPECT_EQ(checked.verdicts(), "UUV");
  EXPECT_TRUE(gives_reason(checked, 0, "outside the fragment of bmc-sat"));
  const Checked proved = by_ic3(counter(5, "0"), formulas);
  EXPECT_EQ(proved.verdicts(), "UUV");
  EXPECT_TRUE(gives_reason(proved, 1, "not an invariant"));
}

TEST(SatEngines, EverythingHoldsVacuouslyWithoutAnInitialState) {
  const std::string model = still_life(1, watcher("W", "b1"), "p if Environment.b1 = true;",
                                       "Environment.b1 = true and Environment.b1 = false");
  for (const Checked& checked : {bounded(model, {"AG p"}, 1), by_ic3(model, {"AG p"})}) {
    EXPECT_EQ(checked.verdicts(), "E");
    EXPECT_EQ(checked.result(0).vacuity, Vacuity{Vacuity::Kind::NoInitialState});
  }
}

TEST(Ic3, ProvesMutualExclusionAmongManyProcesses) {
  constexpr int count = 20;
  const std::string takes = for_each_to(count, "take{0}", ", ");
  const std::string frees = for_each_to(count, "free{0}", ", ");
  const std::string agents =
      "Semantics = Interleaved; Agent Lock Vars: held : boolean; end Vars Actions = {" + takes +
      ", " + frees + "}; Protocol: held = false : {" + takes + "}; Other : {" + frees +
      "}; end Protocol Evolution: held = ~held if held = held; end Evolution end Agent" +
      for_each_to(count, R"(
        Agent P{0} Vars: at : {{idle, waiting, inside}}; end Vars
          Actions = {{ask{0}, take{0}, free{0}}};
          Protocol: at = idle : {{ask{0}}}; at = waiting : {{take{0}}}; at = inside : {{free{0}}};
          end Protocol
          Evolution: at = waiting if Action = ask{0}; at = inside if Action = take{0};
            at = idle if Action = free{0}; end Evolution end Agent)");
  const std::string model =
      ispl_model(agents, "p if P1.at = inside; q if P2.at = inside; r if P2.at = waiting;",
                 "Lock.held = false and " + for_each_to(count, "P{0}.at = idle", " and "));
  const Checked checked = by_ic3(model, {"AG !(p & q)", "G K(P3, !(p & q))", "AG !(p & r)"});
  ASSERT_EQ(checked.verdicts(), "HHV") << checked.messages();
  EXPECT_EQ(traces_of(checked, 2).at(0).steps.size(), 4U);
}

TEST(SatEngines, AFaultIsReportedWithItsPathAndForbidsAProof) {
  const std::string model = R"(
      system { environment = a[2]: 0 spawn = W: 1 }
      agent W { interface = i: 0 Behavior = a[i] <-- 1; i <- i + 1; Behavior }
      check { Small = always a[0] < 2 })";
  for (const char* engine : {"bmc-sat", "ic3"}) {
    const Checked checked = check_text("model.labs", model, {.engine = engine, .bound = 8});
    ASSERT_EQ(checked.verdicts(), "U") << checked.messages();
    const std::vector<RemarkResult>& remarks = checked.report.runs[0].remarks;
    ASSERT_EQ(remarks.size(), 1U) << engine;
    EXPECT_EQ(remarks[0].trace.value().steps.size(), 5U) << engine;
  }
}

/// Says that every other property is settled as soon as one has its answer.
struct FirstAnswerSettlesAll : Recording {
  bool is_settled(std::size_t /*property*/) override { return !answers.empty(); }
};

TEST(Bounded, APropertyThatHoldsStarvesNoOtherAndIsLeftOnceSettled) {
  const Settings settings{.formulas = {"G F start", "AG !p"}, .own_properties = false};
  const LoadedFile file(request_for("model.ispl", counter(1000, "0"), settings));
  const Subject& subject = file.subjects().front();
  Budget budget;
  FirstAnswerSettlesAll observer;
  sat_engine::check_bounded({*subject.model, subject.properties, {}, {}, budget, observer});
  EXPECT_EQ(observer.answers.at(1).verdict, Verdict::Violated);
  EXPECT_EQ(observer.answers.at(0).reason.kind, Reason::Kind::Decided);
}

}  // namespace
}  // namespace doxa::testing
