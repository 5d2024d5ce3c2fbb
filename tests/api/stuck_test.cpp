// A run that stops says who cannot move, and why.

#include <gtest/gtest.h>

#include "doxa/report/json.hpp"
#include "support/checking.hpp"

namespace doxa::testing {
namespace {

using Lines = std::vector<std::string>;

Checked find_deadlock(const std::string& name, const std::string& text, Settings settings = {}) {
  settings.formulas = {"AG EX true"};
  settings.own_properties = false;
  return check_text(name, text, settings);
}

Lines reasons_in(const Checked& checked) {
  Lines lines;
  const Explanation evidence = checked.result(0).evidence.value_or(Explanation{});
  for (const TraceDeed& deed : evidence.traces.at(0).stuck) {
    lines.push_back(deed.actor + "|" + deed.text + "|" + std::to_string(deed.place.line));
  }
  return lines;
}

constexpr const char* ispl_tail = R"(
  Evaluation one if P.n = 1; end Evaluation InitStates P.n = 0; end InitStates
  Formulae one; end Formulae)";

TEST(Stuck, AnIsplAgentWithoutAnAction) {
  const std::string model = std::string(R"(
    Agent P Vars: n : 0..1; end Vars Actions = {go}; Protocol: n = 0 : {go}; end Protocol
      Evolution: n = 1 if Action = go; end Evolution end Agent
    Agent Q Vars: m : 0..1; end Vars Actions = {rest}; Protocol: Other : {rest}; end Protocol
      Evolution: m = 0 if m = 1; end Evolution end Agent)") +
                            ispl_tail;
  for (const char* engine : {"explicit", "bdd"}) {
    const Checked checked = find_deadlock("model.ispl", model, {.engine = engine});
    EXPECT_EQ(reasons_in(checked), Lines{"P|is allowed no action by its protocol|2"});
    EXPECT_NE(checked.text().find("P is allowed no action"), std::string::npos);
    EXPECT_NE(to_json(checked.report).find("\"stuck\""), std::string::npos);
  }
}

TEST(Stuck, AnIsplOverflow) {
  const std::string model = std::string(R"(
    Agent P Vars: n : 0..1; end Vars Actions = {go}; Protocol: Other : {go}; end Protocol
      Evolution: n = n + 1 if Action = go; end Evolution end Agent)") +
                            ispl_tail;
  EXPECT_EQ(reasons_in(find_deadlock("model.ispl", model)),
            Lines{"|every step that the protocols allow would overflow|0"});
}

TEST(Stuck, InterleavingAgentsThatWaitForEachOther) {
  const std::string model = std::string(R"(Semantics = Interleaved;
    Agent P Vars: n : 0..1; end Vars Actions = {give, take}; Protocol: Other : {give}; end Protocol
      Evolution: n = 1 if Action = give; end Evolution end Agent
    Agent Q Vars: m : 0..1; end Vars Actions = {give, take}; Protocol: Other : {take}; end Protocol
      Evolution: m = 1 if Action = take; end Evolution end Agent)") +
                            ispl_tail;
  EXPECT_EQ(reasons_in(find_deadlock("model.ispl", model)),
            (Lines{"P|is ready for give, but Q is not|2", "Q|is ready for take, but P is not|4"}));
}

TEST(Stuck, LabsAgentsThatWaitOrHaveFinished) {
  const std::string model = R"(system { environment = door: 0  spawn = Porter: 1, Guest: 1 }
    agent Porter { interface = x: 0  Behavior = x <- 1 }
    agent Guest { interface = y: 0  Behavior = door = 1 -> y <- 1 }
    check { Shut = always door = 0 })";
  const std::string waiting = "cannot take its next step, which needs 'door = 1'|3";
  EXPECT_EQ(reasons_in(find_deadlock("model.labs", model)),
            (Lines{"Guest 0|" + waiting, "Porter 1|has finished|0"}));
  EXPECT_EQ(reasons_in(find_deadlock("model.labs", model, {.flags = {{"--fair", ""}}})),
            Lines{"Guest 0|has the turn, but " + waiting});
}

}  // namespace
}  // namespace doxa::testing
