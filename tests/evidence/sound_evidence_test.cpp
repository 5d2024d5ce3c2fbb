// Right answers that are awkward to check. The check must neither refuse them nor run for long.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "support/checking.hpp"

namespace doxa::testing {
namespace {

PropertyResult result_of(const std::string& file, const std::string& text,
                         const std::string& formula, const std::string& engine) {
  const LoadedFile loaded(
      request_for(file, text, {.formulas = {formula}, .own_properties = false}));
  EXPECT_TRUE(loaded.ok()) << render(loaded.diagnostics().at(0));
  Budget budget;
  return check(loaded, {.engine = engine, .engine_options = {.strategy = true}}, budget)
      .runs.at(0)
      .results.at(0);
}

TEST(SoundEvidence, AValueThatIterationHardlyMovesTowards) {
  const PropertyResult result = result_of("m.can", R"(
// Initial belief bases
1. on
// External events
go
// Plan library
go : true <- goal(done, attempt, false).
attempt : true <- t1; t2; t3; finish.
// Actions description
t1 : true <- 0.00001 <{}, {a1}>, 0.99999 <{a1}, {}>
t2 : a1 <- 0.00001 <{}, {a2}>, 0.99999 <{a2}, {}>
t3 : a2 <- 0.00001 <{}, {a3}>, 0.99999 <{a3}, {}>
finish : a3 <- <{}, {done}>
)",
                                          "Pmax=? [F done]", "prob");
  EXPECT_EQ(result.quantity.value().value, 1);
  EXPECT_EQ(result.evidence.value().strategy_check, StrategyCheck::Partial);
}

TEST(SoundEvidence, AQuantifierWhoseInstancesAreAllLeftOut) {
  const PropertyResult result =
      result_of("m.omas", R"(
capacity 4; constant a: P; constant b: P; constant c: P;
agent P {
  fact Done, F1, F2, F3;
  action wait;
  action finish when !Done(self) & !Done(_) { add Done(self); }
  action f1 when !Done(_) { add F1(self); }
  action f2 when !Done(_) { add F2(self); }
  action f3 when !Done(_) { add F3(self); }
}
start a; start b; start c;
)",
                "exists x. AG !(K(x, Done(x)) & forall y. Done(y) -> y = x)", "first-order");
  EXPECT_EQ(result.verdict, Verdict::Violated);
  EXPECT_TRUE(result.evidence.value().omits.side_runs);
}

TEST(SoundEvidence, AGameTooWideToList) {
  std::string text;
  for (int i = 0; i < 30; ++i) {
    text += fmt::format(
        "Agent A{} Vars: x: boolean; end Vars Actions = {{on, off}}; "
        "Protocol: Other: {{on, off}}; end Protocol "
        "Evolution: x = true if Action = on; x = false if Action = off; end Evolution end Agent\n",
        i);
  }
  text +=
      "Evaluation p if A0.x = true; end Evaluation InitStates A0.x = true; end InitStates "
      "Formulae p; end Formulae";
  const PropertyResult result = result_of("m.ispl", text, "<<A0>> G p", "bdd");
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_EQ(result.evidence.value().strategy_check, StrategyCheck::Partial);
}

}  // namespace
}  // namespace doxa::testing
