#include <gtest/gtest.h>

#include <set>

#include "doxa/model/narrator.hpp"
#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

struct WorldCase {
  const char* environment;
  const char* deeds;   ///< Of agent a. Agent b believes what it is told.
  const char* claims;  ///< Formulas between semicolons, which must all hold.
};

const WorldCase world_cases[] = {
    {"facts pos(a, 0) pos(b, 9) percept at(X) to A if pos(A, X);"
     "action go(X) by A do -pos(A, _), +pos(A, X);",
     "*at(0), go(1)",
     "AF AG (B(a, at(1)) & !B(a, at(0)) & B(b, at(9))); AG !B(b, at(1)); AG (P(at(1)) <-> "
     "Fact(pos(a, 1)))"},
    {"action search(green, toy); action search(_, book);",
     "search(green, X), search(red, Y), +got(X, Y)", "AF B(a, got(toy, book))"},
    {"action act by b do +wrong; action act if ~ready do +ready; action act do +second;",
     "act, act", "AF Fact(second); AG !Fact(wrong)"},
    {"action act do +before, fail, +after;", "act, +went_on",
     "AF AG (Fact(before) & !Fact(after)); AG !B(a, went_on)"},
    {"facts cell(1), cell(2), cell(3); action act(X) do pick X where (cell(X), X != 2), +boat(X);",
     "act(Y), +at(Y)", "EF B(a, at(1)); EF B(a, at(3)); AG !Fact(boat(2)); AF B(a, at(_))"},
    {"facts n(1) n(2) action act do forall n(X) { -n(X), +n(X + 1 + 1) }, if count { n(_) } = 2 { "
     "+two } else { +odd };",
     "act", "AF AG (Fact(n(3)) & Fact(n(4)) & Fact(two) & !Fact(odd))"},
    {"input x, y to a;", "act, +done",
     "EF (B(a, x) & B(a, y)); EF EG (B(a, done) & !B(a, x) & B(a, y)); AG (Fact(x) -> EF "
     "!Fact(x))"},
    {"facts colour(red) colour(green) input one of light(C) if colour(C);", "act",
     "AG (Fact(light(red)) <-> !Fact(light(green))); EF B(b, light(red)); EF B(b, light(green))"},
    {"message a -> b : tell secret(X) do choose { deliver | send a -> b : tell garbled };",
     ".send(b, :tell, secret(1)), .send(b, :tell, plain)",
     "EF B(b, secret(1)); EF B(b, garbled); AG !(B(b, garbled) & B(b, secret(_))); AF B(b, plain)"},
    {"facts t(0) percept t(T); turn if t(T), T < 2 do -t(T), +t(T + 1);", "*t(2), +rang",
     "AF B(a, rang)"},
    {"facts t(0) turn when idle if t(T) do -t(T), +t(T + 1); done if t(2);", "+x",
     "AG (Fact(t(1)) -> B(a, x)); AF AG Fact(t(2))"},
    {"facts p percept p; action look do refresh a;", "*p, -p, +forgot, look",
     "EF (B(a, forgot) & !B(a, p)); AF AG B(a, p)"},
    {"action _ do +acted;", "sum(1, 2, X), +n(X), jump",
     "AF B(a, n(3)); AG (Fact(acted) -> D(a, jump)); AF Fact(acted)"},
    {"input x; turn when idle if ~again do +again, redraw;", "+y",
     "AG (!Fact(again) -> EF EG (Fact(again) & B(a, x)) & EF EG !Fact(x))"},
};

std::string actor_and_listener(const std::string& deeds) {
  return gwen({doing(deeds), {"", "+.received(:tell, M) : {True} <- +M;"}});
}

TEST(Environments, DoWhatTheirClausesSay) {
  for (const WorldCase& each : world_cases) {
    Scenario scenario(actor_and_listener(each.deeds), each.environment);
    for (std::string_view rest = each.claims; !rest.empty();) {
      const std::size_t length = std::min(rest.find(';'), rest.size());
      scenario.settings.formulas.emplace_back(rest.substr(0, length));
      rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    const Checked checked = scenario.check({"T"});
    EXPECT_EQ(checked.verdicts(), std::string(1 + scenario.settings.formulas.size(), 'H'))
        << each.environment << "\n"
        << checked.messages();
  }
}

TEST(Environments, MayOrMayNotSendAnInputMessage) {
  Scenario scenario(actor_and_listener("+x"), "input message user -> b : tell hello;");
  EXPECT_EQ(scenario.check({"<> B(b, hello)", "[] ~B(b, hello)"}).verdicts(), "VV");
}

TEST(Environments, RaiseTheFailureEventOfTheGoal) {
  Scenario scenario(gwen({doing("open, print(opened)", "-!go [perform] : {True} <- unlock;")}),
                    "action open if ~unlocked do print(\"locked \", 1 + 1), fail; action open;"
                    "action unlock do +unlocked;");
  EXPECT_EQ(scenario.printed(), "locked 2|opened");
}

TEST(Environments, TakeParameters) {
  Scenario scenario(gwen({doing("get(X), print(X)")}),
                    "parameter size = 3; action get(N) if size(N);");
  EXPECT_EQ(scenario.printed(), "3");
  scenario.settings.parameters = {{"size", "[4, five]"}};
  EXPECT_EQ(scenario.printed(), "[4,five]");
  scenario.settings.parameters = {{"sise", "4"}};
  EXPECT_TRUE(scenario.lint().mentions("did you mean 'size'"));
}

/// The choices of the step that has several outcomes, each as its weights and last facts.
std::set<std::string> choices_of(const std::string& effects) {
  Scenario scenario(gwen({doing("act")}), "action act do " + effects + ";");
  const StateSpace& space = scenario.load().space();
  const auto narrator = space.narrator();
  Stepper* const stepper = &narrator->stepper();
  StepList steps(space.width());
  stepper->initial_states(steps);
  while (steps.size() == 1) {
    const State state(steps[0], steps[0] + space.width());
    steps.clear();
    stepper->expand(state.data(), steps);
  }
  std::set<std::string> choices;
  for (const StepList::Choice& choice : steps.choices()) {
    std::string text;
    for (std::size_t i = choice.first_outcome; i < choice.first_outcome + choice.outcome_count;
         ++i) {
      text += std::to_string(steps.weight(i));
      for (const Fact& fact : narrator->describe(steps[i])) {
        text += fact.owner == "environment" ? fact.name : "";
      }
    }
    choices.insert(text);
  }
  return choices;
}

TEST(Environments, TurnWeightsIntoDistributions) {
  using Choices = std::set<std::string>;
  EXPECT_EQ(choices_of("choose { 0.3: +p | 0.7: +q }"), Choices{"3p7q"});
  EXPECT_EQ(choices_of("choose { 1/3: +p | 2/3: choose { 1: +q | 3: +r } }"), Choices{"2p1q3r"});
  EXPECT_EQ(choices_of("choose { +p | choose { 1: +q | 1: +r } }"), (Choices{"1p", "1q1r"}));
  // A free choice after a toss may depend on how it fell.
  EXPECT_EQ(choices_of("choose { 1: +h | 2: +t }, choose { +x | skip }"),
            (Choices{"1hx2tx", "1h2tx", "1hx2t", "1h2t"}));
}

TEST(Environments, ReportFaultsWithTheirLine) {
  const std::pair<const char*, const char*> faults[] = {
      {"\naction act do +p(X);",
       "the fact p(_0) has an unbound variable, on line 2 of the environment"},
      {"percept p(X) if ~q(X);", "the percept p(_0) has an unbound variable"},
      {"initially pick X where none(X);", "the environment fails to start"},
      {"rule r :- r; action act if r;", "in the rule for r/0"},
      {"rule n(X) :- member(X, [1,2,3,4,5,6]); input p(X, Y) if n(X), n(Y);",
       "more than 65536 outcomes"},
  };
  for (const auto& [environment, words] : faults) {
    const Checked checked =
        Scenario(gwen({doing("act")}), environment, {{"--max-query-steps", "20000"}})
            .check({"[] ~B(a, bad)"});
    EXPECT_EQ(checked.verdicts(), "U") << environment;
    EXPECT_TRUE(checked.mentions(words)) << checked.messages();
  }
}

TEST(Environments, RefuseBadInput) {
  const std::pair<const char*, const char*> texts[] = {
      {"percpt p;", "did you mean 'percept'"},
      {"facts p(X)", "a fact cannot have a variable"},
      {"action act do +p", "expected ';'"},
      {"action act do p;", "expected an effect"},
      {"action act do deliver;", "only a message clause"},
      {"action act do choose { 0.5: +p | +q };", "to every option, or to none"},
      {"action act do choose { 0: +p | 1: +q };", "must be a positive number"},
      {"action act do choose { 1/0: +p | 1: +q };", "must be a positive number"},
      {"input p to nobody;", "no agent or group is called 'nobody'"},
      {"input p to A;", "not a variable"},
      {"group g = a, nobody;", "neither an agent nor an earlier group"},
      {"group a = a;", "already the name"},
      {"scheduler lazy;", "no scheduler called 'lazy'"},
  };
  for (const auto& [text, words] : texts) {
    const Checked linted = Scenario(gwen({doing("act")}), text).lint();
    EXPECT_TRUE(linted.mentions(words) && linted.mentions("world.env:1:")) << linted.messages();
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
