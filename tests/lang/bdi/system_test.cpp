#include <gtest/gtest.h>

#include <set>

#include "doxa/model/narrator.hpp"
#include "lang/bdi/programs.hpp"
#include "support/naive_checker.hpp"
#include "support/random_scale.hpp"

namespace doxa::bdi::testing {
namespace {

const char* const scheduler_names[] = {"on-change", "round-robin", "free"};

/// Busy for ever, in a bounded space, and without a send or an action.
const AgentText spinner = {"never [achieve]", "+!never [achieve] : {True} <- -x;"};

std::string token_ring(int size) {
  std::vector<AgentText> agents;
  for (int i = 0; i < size; ++i) {
    const std::string successor(1, static_cast<char>('a' + (i + 1) % size));
    const std::string deeds = "+busy, -busy, .send(" + successor + ", :tell, token), +logged";
    agents.push_back(i == 0 ? doing(deeds)
                            : AgentText{"", "+.received(:tell, token) : {True} <- " + deeds + ";"});
  }
  return gwen(agents);
}

TEST(Schedulers, DifferInTheInterleavingsThatTheyAllow) {
  const std::string program = gwen({doing("+in, -in"), doing("+in, -in")});
  const std::vector<std::string> claims = {"[] ~(B(a, in) & B(b, in))", "~B(b, in) U B(a, in)"};
  const char* const expected[] = {"HV", "VH", "VV"};
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(Scenario(program, "", {{"--scheduler", scheduler_names[i]}}).check(claims).verdicts(),
              expected[i])
        << scheduler_names[i];
  }
  EXPECT_EQ(Scenario(program).check(claims).verdicts(), "VV");
  EXPECT_EQ(Scenario(program, "", {{"--ajpf", ""}}).check(claims).verdicts(), "HV");
  EXPECT_EQ(Scenario(program, "scheduler round_robin;").check(claims).verdicts(), "VH");
  EXPECT_TRUE(
      Scenario(program, "", {{"--scheduler", "lazy"}}).lint().mentions("no scheduler called"));
}

TEST(Schedulers, LetNobodyStarveUnderFairness) {
  const std::string program = gwen({spinner, doing("+done")});
  const std::vector<std::string> claims = {"<> B(b, done)", "[] ~B(b, done)", "<> B(a, never)"};
  for (const char* scheduler : scheduler_names) {
    EXPECT_EQ(Scenario(program, "", {{"--scheduler", scheduler}, {"--fair", ""}})
                  .check(claims)
                  .verdicts(),
              "HVV")
        << scheduler;
  }
  EXPECT_EQ(Scenario(program).check(claims).verdicts(), "VVV");
}

TEST(Schedulers, DoNotLetFairnessForceTheEnvironment) {
  Scenario scenario(
      gwen({{"seen [achieve]", "+!seen [achieve] : {True} <- look;"}, {"", "+p : {True};"}}),
      "percept seen; action look do choose { +seen | skip };", {{"--fair", ""}});
  scenario.settings.formulas = {"AG (!Fact(seen) -> EG !Fact(seen))"};
  EXPECT_EQ(scenario.check({"<> B(a, seen)"}).verdicts(), "VH");
}

TEST(Schedulers, DoNotSleepThroughAMessage) {
  const std::string program = gwen(
      {doing("*m, +done", "+.received(:tell, M) : {True} <- +M;"), doing(".send(a, :tell, m)")});
  EXPECT_EQ(Scenario(program, "", {{"--scheduler", "free"}}).check({"<> B(a, done)"}).verdicts(),
            "H");
}

TEST(Groups, AreAddressedAsOne) {
  const AgentText listener = {"", "+.received(:tell, M) : {True} <- +M;"};
  Scenario scenario(
      gwen({doing(".send(team, :tell, hi)", listener.plans), listener, listener, listener}),
      "group team = a, b, c; group pair = b, c;");
  scenario.settings.formulas = {"AF K(b, B(b, hi))", "AG (B(pair, hi) -> GK(pair, !B(d, hi)))"};
  EXPECT_EQ(
      scenario
          .check({"<> B(pair, hi)", "<> B(team, hi)", "<> B(d, hi)", "<> D(team, send(hi, team))"})
          .verdicts(),
      "HVVHHE");
}

TEST(Knowledge, RestsOnTheLocalStateAlone) {
  Scenario scenario(gwen({{"", "+heads : {True} <- .send(b, :tell, heads);"},
                          {"", "+.received(:tell, M) : {True} <- +M;"}}),
                    "initially choose { +heads | skip }; percept heads to a;");
  scenario.settings.formulas = {"AG (B(b, heads) -> K(b, Fact(heads)))",
                                "AG (B(a, heads) -> K(b, Fact(heads)))", "EF K(b, !Fact(heads))"};
  EXPECT_EQ(scenario.check({"T"}).verdicts(), "HHVV");
}

TEST(TokenRing, HasTheSameAnswersOnAnyNumberOfThreads) {
  Scenario scenario(token_ring(5), "", {{"--scheduler", "on-change"}});
  std::set<std::string> counts;
  for (const unsigned threads : {1U, 4U}) {
    scenario.settings.threads = threads;
    const Checked checked =
        scenario.check({"[] ~(B(a, busy) & B(c, busy))", "<> (B(a, logged) & B(e, logged))",
                        "~B(e, logged) U B(a, logged)"});
    EXPECT_EQ(checked.verdicts(), "HHV");
    counts.insert(checked.states());
  }
  EXPECT_EQ(counts, std::set<std::string>{"1599"});
}

std::string random_program(Random& random) {
  const char* const deeds[] = {"+p",
                               "-p",
                               "*p",
                               "*~p",
                               "flip",
                               "+.lock",
                               ".send(a, :tell, p)",
                               ".send(b, :tell, p)",
                               "+!never [achieve]",
                               "print(\"it's\", X)"};
  const auto deed = [&] { return std::string(deeds[random.below(std::size(deeds))]); };
  std::vector<AgentText> agents;
  for (int i = 0; i < 2; ++i) {
    std::string body = deed();
    body += ", " + deed();
    agents.push_back(doing(body, spinner.plans + "+.received(:tell, M) : {True} <- +M;"));
  }
  return gwen(agents);
}

std::vector<State> reachable_states(const StateSpace& space, Stepper& stepper) {
  StepList steps(space.width());
  std::vector<State> states;
  std::set<State> seen;
  stepper.initial_states(steps);
  for (std::size_t next = 0;; ++next) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (const State state(steps[i], steps[i] + space.width()); seen.insert(state).second) {
        states.push_back(state);
      }
    }
    if (next == states.size() || states.size() > 1500) {
      return states;
    }
    steps.clear();
    stepper.expand(states[next].data(), steps);
  }
}

// Fairness may remove runs, but no state. And a saved state must mean the same to another model.
TEST(RandomSystems, KeepEveryStateUnderFairnessAndInTheirSavedForm) {
  std::size_t checked = 0;
  for (std::uint64_t seed = 0; seed < 30 * random_scale(); ++seed) {
    Random random(seed);
    const std::string program = random_program(random);
    Scenario scenario(program, "percept q to b; action flip do choose { 1: +q | 2: skip };",
                      {{"--scheduler", scheduler_names[seed % 3]}, {"--fair", ""}});
    Model& model = scenario.load();
    const auto narrator = model.space().narrator();
    Stepper* const stepper = &narrator->stepper();
    const auto other = scenario.load().space().narrator();
    const std::vector<State> states = reachable_states(model.space(), *stepper);
    if (states.size() > 1500) {
      continue;
    }
    ++checked;
    const doxa::testing::NaiveChecker naive(model.space(), model.fairness());
    for (std::size_t i = 0; i < naive.size(); ++i) {
      ASSERT_TRUE(naive.exists(i)) << "seed " << seed << "\n" << program;
    }
    for (std::size_t i = 0; i < states.size(); i += 7) {
      const std::optional<State> twin = other->load(narrator->save(states[i].data()));
      ASSERT_TRUE(twin) << narrator->save(states[i].data());
      ASSERT_EQ(other->describe(twin->data()), narrator->describe(states[i].data()));
      State next = states[i];
      std::vector<Hazard> hazards;
      if (stepper->sample_step(states[i].data(), random, next.data(), hazards)) {
        ASSERT_TRUE(other->stepper().is_step(
            twin->data(), other->load(narrator->save(next.data())).value().data()));
        ASSERT_FALSE(narrator->describe_step(states[i].data(), next.data()).deeds.empty());
      }
    }
  }
  EXPECT_GE(checked, 15 * random_scale());
}

TEST(SavedStates, AreRefusedIfTheyAreNotOfTheModel) {
  Scenario scenario(token_ring(2));
  Scenario stranger(token_ring(3));
  const auto narrator = scenario.load().space().narrator();
  Stepper* const stepper = &narrator->stepper();
  Random random(1);
  const std::string saved = narrator->save(stepper->sample_initial(random)->data());
  EXPECT_FALSE(stranger.load().space().narrator()->load(saved));
  for (std::size_t i = 0; i < saved.size(); ++i) {
    // Whatever still loads with a character missing must be safe to use.
    if (const auto state = narrator->load(saved.substr(0, i) + saved.substr(i + 1))) {
      EXPECT_TRUE(narrator->load(narrator->save(state->data())));
      narrator->describe(state->data());
      stepper->is_step(state->data(), state->data());
    }
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
