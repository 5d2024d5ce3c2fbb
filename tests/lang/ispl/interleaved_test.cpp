#include <gtest/gtest.h>

#include "doxa/base/random.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"

namespace doxa::testing {
namespace {

/// A random interleaved network, and its twin in plain ISPL. In the twin the environment holds
/// every agent's one variable and picks the action, and SingleAssignment lets each variable fire a
/// line.
class Twins {
 public:
  explicit Twins(std::uint64_t seed) : random_(seed) {
    for (int agent = 0; agent < 3; ++agent) {
      add_agent(agent);
    }
  }

  std::string interleaved() const {
    return "Semantics = Interleaved;\n" + agents_ +
           "Evaluation p if A0.x0 = 1; end Evaluation InitStates A0.x0 = 0 and A1.x1 = 0 and "
           "A2.x2 = 0; end InitStates Formulae p; end Formulae";
  }

  std::string synchronous() const {
    std::string protocol;
    for (const auto& [action, conditions] : allowed_) {
      protocol.append(conditions).append("x0 >= 0 : {").append(action).append("};\n");
    }
    return "Semantics = SA; Agent Environment Vars: x0 : 0..3; x1 : 0..3; x2 : 0..3; end Vars\n"
           "Actions = {a0, a1, a2, a3, a4}; Protocol: " +
           protocol + "end Protocol Evolution: " + lines_ +
           "end Evolution end Agent\n"
           "Agent Idle Vars: v : 0..0; end Vars Actions = {n}; Protocol: Other : {n}; end Protocol "
           "Evolution: v = 0 if v = 0; end Evolution end Agent\n"
           "Evaluation p if Idle.v = 0; end Evaluation InitStates Environment.x0 = 0 and "
           "Environment.x1 = 0 and Environment.x2 = 0; end InitStates Formulae p; end Formulae";
  }

 private:
  std::string digit() { return std::to_string(random_.below(4)); }

  std::string condition(const std::string& x, const std::vector<std::string>& own, int depth) {
    if (depth == 0) {
      return random_.one_in(3) ? x + " <= " + digit()
                               : "Action = " + own[random_.below(own.size())];
    }
    const std::string left = condition(x, own, depth - 1);
    const std::string right = condition(x, own, static_cast<int>(random_.below(depth)));
    const std::string joined = "(" + left + (random_.one_in(2) ? " and " : " or ") + right + ")";
    return random_.one_in(4) ? "!" + joined : joined;
  }

  void add_agent(int index) {
    const std::string x = "x" + std::to_string(index);
    std::vector<std::string> own;
    std::string protocol;
    for (int action = index; action < index + 3; ++action) {
      own.push_back("a" + std::to_string(action));
      const std::string allows = x + " <> " + digit();
      protocol += allows + " : {" + own.back() + "};\n";
      allowed_[own.back()] += allows + " and ";
    }
    const std::string takes_part =
        "(Action = " + own[0] + " or Action = " + own[1] + " or Action = " + own[2] + ")";
    std::string evolution;
    for (int i = 0; i < 3; ++i) {
      std::string line = x + " = " + (random_.one_in(2) ? digit() : x + " + 1");
      line += " if " + condition(x, own, i);
      evolution += line + ";\n";
      lines_.append(line).append(" and ").append(takes_part).append(";\n");
    }
    agents_ += "Agent A" + std::to_string(index) + " Vars: " + x + " : 0..3; end Vars Actions = {" +
               own[0] + ", " + own[1] + ", " + own[2] + "}; Protocol: " + protocol +
               "end Protocol Evolution: " + evolution + "end Evolution end Agent\n";
  }

  Random random_;
  std::string agents_;
  std::string lines_;
  std::map<std::string, std::string> allowed_;
};

TEST(Interleaved, HasTheGraphOfItsSynchronousTwin) {
  for (std::uint64_t seed = 0; seed < 150 * random_scale(); ++seed) {
    const Twins twins(seed);
    const Checked found = explore_text("twin.ispl", twins.interleaved());
    const Checked expected = explore_text("twin.ispl", twins.synchronous());
    ASSERT_TRUE(found.loaded() && expected.loaded()) << found.messages() << expected.messages();
    ASSERT_EQ(found.states(), expected.states()) << twins.interleaved();
    ASSERT_EQ(found.census().transitions, expected.census().transitions) << twins.interleaved();
    ASSERT_EQ(found.census().deadlocks, expected.census().deadlocks) << twins.interleaved();
    ASSERT_EQ(found.mentions("overflow"), expected.mentions("overflow")) << twins.interleaved();
  }
}

Checked check_watched_lamp(const std::string& condition, const std::string& formulas) {
  return check_text(
      "lamp.ispl",
      "Semantics = Interleaved;\n"
      "Agent Environment Vars: lit : boolean; end Vars Actions = {flip}; Protocol: end Protocol\n"
      "Evolution: lit = ~lit if " +
          condition +
          "; end Evolution end Agent\n"
          "Agent Eye Lobsvars = {lit}; Actions = {}; Protocol: end Protocol\n"
          "Evolution: end Evolution end Agent\n"
          "Agent Hand Actions = {flip, wave}; Protocol: Other : {flip}; end Protocol\n"
          "Evolution: end Evolution end Agent\n"
          "Evaluation lit if Environment.lit = true; end Evaluation\n"
          "InitStates Environment.lit = false; end InitStates Groups g = {Hand}; end Groups\n"
          "Formulae " +
          formulas + " end Formulae");
}

TEST(Interleaved, AgentsMayOnlyWatchAndNoStepIsIdle) {
  const Checked checked =
      check_watched_lamp("Hand.Action = flip", "AX lit; AX K(Eye, lit); AX K(Hand, lit);");
  EXPECT_EQ(checked.verdicts(), "HHV") << checked.messages();
}

TEST(Interleaved, RefusesStrategiesAndTestsOfForeignActions) {
  EXPECT_TRUE(check_watched_lamp("Action = flip", "<g>F lit;").mentions("ATL has no meaning"));
  EXPECT_TRUE(check_watched_lamp("Hand.Action = wave", "lit;").mentions("stands still"));
}

}  // namespace
}  // namespace doxa::testing
