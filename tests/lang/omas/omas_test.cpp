#include <gtest/gtest.h>

#include "doxa/api/replay.hpp"
#include "doxa/model/narrator.hpp"
#include "support/checking.hpp"

namespace doxa::testing {
namespace {

Checked check_open(const std::string& text, std::vector<std::string> formulas = {}) {
  return check_text("model.omas", text, {.formulas = std::move(formulas), .engine = "auto"});
}

TEST(OpenExamples, HaveTheVerdictsThatTheManualExplains) {
  const struct {
    const char* file;
    std::map<std::string, std::string> parameters;
    const char* verdicts;
  } cases[] = {
      {"sir", {{"b", "2"}}, "VVVHH"},           {"sir", {}, "VVVHH"},
      {"sir_policy", {{"b", "2"}}, "HHH"},      {"auction", {}, "HHHHV"},
      {"auction", {{"bidders", "3"}}, "HHHHV"},
  };
  for (const auto& [name, parameters, verdicts] : cases) {
    const Settings settings{.parameters = parameters, .engine = "auto", .threads = 2};
    const LoadedFile file(
        request_for(std::string("examples/omas/") + name + ".omas", {}, settings));
    EXPECT_TRUE(file.diagnostics().empty()) << name;
    const Checked checked = check_loaded(file, settings);
    EXPECT_EQ(checked.verdicts(), verdicts) << name << checked.messages();
    EXPECT_TRUE(checked.mentions("exact at its capacity") && !checked.mentions("infinite system"));
    EXPECT_EQ(checked.result(0).scopes.at(0).kind, Scope::Kind::Capacity);

    const LoadedFile again(
        request_for(std::string("examples/omas/") + name + ".omas", {}, settings));
    for (const RunResult& run : replay(again, checked.report).runs) {
      for (const PropertyResult& result : run.results) {
        EXPECT_EQ(result.misfit.value_or(""), "") << name;
      }
    }
  }
}

TEST(OpenExamples, CountAsTheyShouldWithAndWithoutSymmetry) {
  // An agent has 2 types and 3 stages. One class is empty, 6 have one agent, and 21 pairs are each
  // in contact or not. With 8 names of each type there are 1 + 16 * 3 + 120 * 9 * 2 states.
  Settings settings{.parameters = {{"b", "2"}}, .engine = "auto"};
  EXPECT_EQ(explore_file("examples/omas/sir.omas", settings).states(), "49");
  settings.reduce = false;
  EXPECT_EQ(explore_file("examples/omas/sir.omas", settings).states(), "2209");
  EXPECT_EQ(check_file("examples/omas/sir.omas", settings).verdicts(), "VVVHH");
}

TEST(OpenExamples, ACheckThatSkipsStepsFindsEveryState) {
  // By Burnside's lemma there are 1, 6, 42, 364 and 4446 graphs with 0 to 4 vertices in 6 colours.
  const Settings settings{.parameters = {{"b", "4"}},
                          .formulas = {"true"},
                          .own_properties = false,
                          .engine = "auto",
                          .threads = 2};
  EXPECT_EQ(check_file("examples/omas/sir.omas", settings).states(), "4859");
}

constexpr const char* visitors = R"(
  capacity 2; bound 4;
  agent P {
    fact Met(P);
    action stay;
    action meet(y: P) when y != self { remove Met(self, _); add Met(self, y); }
    action depart { leave; }
    join;
  }
  start 1 of P;
)";

TEST(OpenLogic, VariablesOutliveTheirAgents) {
  const std::pair<const char*, const char*> cases[] = {
      {"forall x. EX (!active(x) & !exists y. y = x)", "H"},
      {"forall x. EX (!active(x) & EX active(x))", "H"},
      {"forall x. AG (active(x) | EX (active(_) & !active(x)))", "H"},
      {"forall x. AG (!active(x) <-> K(x, false))", "H"},
      {"EF exists x. !active(x)", "H"},
      {"AG forall x, y. Met(x, y) -> K(x, Met(x, y))", "H"},
      {"AG forall x, y. Met(x, y) & active(y) -> K(x, active(y))", "V"},
      {"AG forall x, y. active(x) & x != y -> !K(x, !active(y)) & !K(x, active(y))", "H"},
      {"forall x. E (GF active(x) & GF !active(x))", "H"},
      {"forall x. A (G active(x) | F K(x, false))", "H"},
      {"forall x. GCK({x}, true)", "U"},
  };
  for (const auto& [formula, verdict] : cases) {
    const Checked checked = check_open(visitors, {formula});
    EXPECT_EQ(checked.verdicts(), verdict) << formula << checked.messages();
  }
}

TEST(OpenLogic, ALoopOfClassesIsGoneRoundUntilTheNamesReturn) {
  const Checked checked = check_open(R"(
    bound 2; value D;
    agent P { fact Has(D); action swap(d: new D) { remove Has(self, _); add Has(self, d); } }
    start 1 of P;
  )",
                                     {"AF false"});
  ASSERT_EQ(checked.verdicts(), "V");
  EXPECT_NE(checked.text().find("swap(D#2)"), std::string::npos) << checked.text();
}

TEST(OpenBound, AnUnboundedSystemShowsItsRunAndKeepsWhatIsSettled) {
  const Checked checked = check_open(R"(
    bound 3; value D;
    agent P { fact Has(D); action wait; action collect(d: new D) { add Has(self, d); } }
    start 1 of P;
  )",
                                     {"EF Has(_, _)", "AG !Has(_, _)", "AG active(_)",
                                      "forall x. K(x, active(x))", "forall x. AX active(x)"});
  EXPECT_EQ(checked.verdicts(), "HVUUH");
  EXPECT_TRUE(checked.mentions("is not 3-bounded") && !checked.mentions("infinite system"));
  EXPECT_NE(checked.text().find("collect(D#3)"), std::string::npos) << checked.text();
}

TEST(OpenBound, JoiningWithoutACapacityIsUnbounded) {
  const Checked checked =
      check_open("bound 1; agent P { action wait; join; }",
                 {"EX exists x, y. x != y", "AX forall x, y, z. x = y | y = z | x = z"});
  EXPECT_EQ(checked.verdicts(), "HU");
  EXPECT_TRUE(checked.mentions("can join in one step")) << checked.messages();
}

TEST(OpenLogic, SaysWhenAVerdictIsVacuous) {
  const std::string stuck =
      "bound 1; agent P { fact On; action go when !On(self) { add On(self); } } start 1 of P;";
  const std::pair<std::string, std::string> cases[] = {
      {stuck, "every run stops"},
      {stuck + "fair On(_);", "no run is fair"},
      {stuck + "initially On(_);", "no initial state"},
  };
  for (const auto& [text, words] : cases) {
    const Checked checked = check_open(text, {"AF false"});
    EXPECT_EQ(checked.verdicts(), "E");
    EXPECT_TRUE(checked.mentions(words)) << checked.messages();
  }
}

TEST(OpenLogic, TheExplicitEngineKeepsToWhatItCanDo) {
  const Settings settings{.formulas = {"AG !active(c)", "K(c, false)", "forall x. active(x)"}};
  const std::string text = "capacity 1; constant c: P; agent P { action wait; join; }";
  EXPECT_EQ(check_text("model.omas", text, settings).verdicts(), "VUU");
  EXPECT_EQ(check_open(text, settings.formulas).verdicts(), "VHE");
}

TEST(OpenSyntax, ExplainsMistakes) {
  const std::string head =
      "bound 2; value D; start 1 of P; agent P { fact On, Has(D); action wait; ";
  const std::pair<std::string, std::string> cases[] = {
      {"action go { add Onn(self); } }", "did you mean 'On'"},
      {"action go { add Has(self); } }", "Has takes 2 arguments"},
      {"action go { add Has(self, self); } }", "'self' is of type P, but Has needs type D"},
      {"action go(x) { add On(x); } }", "'x' may be of type D"},
      {"action go { add Has(self, _); } }", "needs a value in place of '_'"},
      {"action go { add active(self); } }", "cannot be added or removed"},
      {"action go when EF On(self); }", "speaks only of the present state"},
      {"action go when wait(self); }", "only the effects of a step can ask"},
      {"action go when On(_); }",
       "warning: this action depends on something that the agent cannot see"},
      {"action go { for d: new D { } } }", "'new' is only for"},
      {"action go { on On(x) { } } }", "'on' needs an action"},
      {"action go { jump; } }", "expected an effect or '}', found 'jump'"},
      {"sees Lit when On(_); sees Dim when !Lit(self); }", "must be defined by facts"},
      {"join { leave; } }", "only an action or a rule"},
      {"fact AG; }", "'AG' is a word of the language"},
      {"fact On(D); }", "line 1 declares 'On' differently"},
      {"fact Big(D, D, D, D, D); }", "at most 4 arguments"},
      {"", "this '{' is never closed"},
      {"} }", "expected a declaration"},
      {"} agent Q { }", "warning: no agent of type Q is ever active"},
      {"} agent D { }", "'D' is already declared on line 1"},
      {"} bound 3;", "already gives the bound"},
      {"} capacity 1 - 2;", "a count cannot be negative"},
      {"} capacity n;", "there is no parameter called 'n'"},
      {"} capacity 1 of D;", "D is not a type of agent"},
      {"} property p: On(x);", "no variable or constant called 'x'"},
      {"} property p: forall d: D. K(d, true);", "only agents know things"},
      {"} property p: forall x. exists x. true;", "already a variable 'x'"},
      {"} property p: forall x: P, d: D. x = d;", "compares type P with type D"},
      {"} property p: true; property p: true;", "already a property called 'p'"},
  };
  for (const auto& [tail, words] : cases) {
    const Checked checked = lint_text("model.omas", head + tail);
    EXPECT_TRUE(checked.mentions(words)) << tail << "\n" << checked.messages();
  }
  EXPECT_TRUE(lint_text("model.omas", "agent P { action wait; join; }").mentions("gives no bound"));
  EXPECT_TRUE(lint_text("model.omas", "bound 99; agent P { }").mentions("at most 56"));
  EXPECT_TRUE(
      lint_text("model.omas", visitors, {.parameters = {{"b", "1"}}}).mentions("no parameter 'b'"));
  EXPECT_EQ(
      lint_text("model.omas", head + "rule { x; } rule { y; } } fair z;").report.diagnostics.size(),
      3U);
}

TEST(OpenSyntax, RefusesNestingThatIsTooDeep) {
  std::string text = "bound 1; agent P { rule { ";
  for (int i = 0; i < 3000; ++i) {
    text += "maybe { ";
  }
  EXPECT_TRUE(lint_text("model.omas", text + std::string(3002, '}')).mentions("levels deep"));
}

TEST(OpenStates, LoadOnlyFromWhatTheyAreSavedAs) {
  const LoadedFile file(request_for("model.omas", visitors));
  const auto narrator = file.subjects().at(0).model->space().narrator();
  for (const std::string text : {"", "active(P#1) active(P#9) Met(P#1, P#3)"}) {
    EXPECT_EQ(narrator->save(narrator->load(text).value().data()), text);
  }
  for (const char* text :
       {"Met(P#1, P#2)", "active(P#0)", "active(P#1, P#2)", "stay(P#1)", "()", "x"}) {
    EXPECT_FALSE(narrator->load(text)) << text;
  }
}

}  // namespace
}  // namespace doxa::testing
