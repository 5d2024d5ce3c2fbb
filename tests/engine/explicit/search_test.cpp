// Spaces that are large, deep or endless, on one thread and on several.

#include <gtest/gtest.h>

#include <set>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/logic/parser.hpp"
#include "engine/explicit/rule_model.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

using explicit_engine::Explorer;

Recording ask(Rules rules, const std::vector<std::string>& texts, const Setting& setting = {}) {
  RuleModel model(std::move(rules));
  Sources sources;
  Diagnostics diagnostics;
  std::vector<Formula> formulas;
  for (const std::string& text : texts) {
    const Location whole = sources.add("formula", text).at(0, text.size());
    formulas.push_back(as_state_formula(parse_formula(whole, model.vocabulary(), diagnostics)));
  }
  return record(explicit_engine::engines().at(0).check, model, formulas, setting);
}

/// `successors` gives the steps, and p holds in the one state `marked`.
Rules space_of(const std::function<std::vector<Word>(Word)>& successors, Word marked) {
  return {.steps =
              [=](Word state, StepSink& sink, const auto& add) {
                sink.begin_choice();
                std::ranges::for_each(successors(state), add);
              },
          .atom = [=](Word state, AtomId atom) { return truth_of(atom == 0 && state == marked); }};
}

/// The corners of a cube, where a step sets one more bit.
std::vector<Word> cube_steps(Word state) {
  std::vector<Word> next;
  for (Word bit = 1; bit < 1U << 15; bit *= 2) {
    if ((state & bit) == 0) {
      next.insert(next.end(), 2, state | bit);
    }
  }
  return next;
}

std::vector<Word> tree_steps(Word state) {
  return {2 * state + 1, 2 * state + 2};
}

TEST(Exploration, GraphIsTheSameOnAnyNumberOfThreads) {
  for (const auto& [threads, width] : {std::pair(1U, 1U), {2, 2}, {3, 3}, {4, 4}, {7, 11}}) {
    Rules rules = space_of(cube_steps, 0);
    rules.width = width;
    const RuleModel model(rules);
    Budget budget;
    Explorer explorer(model.space(), Explorer::Keep::Edges, threads, budget);
    explorer.finish();
    ASSERT_EQ(explorer.store().size(), 1U << 15);
    ASSERT_EQ(explorer.transitions(), 15U << 14);
    ASSERT_EQ(explorer.stop_count(), 1U);
    const explicit_engine::Graph graph = explorer.graph();
    for (explicit_engine::StateId id = 0; id < graph.size(); ++id) {
      const Word state = *graph.states[id];
      Word added = 0;
      for (const auto next : graph.successors(id)) {
        added += *graph.states[next] - state;
      }
      ASSERT_EQ(added + state, (1U << 15) - 1);
      ASSERT_EQ(graph.states.find(graph.states[id]), id);
      ASSERT_EQ(graph.states.ancestry(id).size(), std::popcount(state) + 1U);
    }
  }
}

TEST(Exploration, SurvivesMoreInitialStatesAndSuccessorsThanTheStoreHolds) {
  const auto burst = [](Word state) {
    std::vector<Word> next;
    for (Word i = 0; state == 7 && i < 60000; ++i) {
      next.push_back(i);
    }
    return next;
  };
  Rules rules = space_of(burst, 0);
  rules.initial_count = 10000;
  const Census census = record(explicit_engine::engines().at(0).explore, RuleModel(rules), {},
                               {.options = {.threads = 3}})
                            .counted;
  EXPECT_TRUE(census.complete);
  EXPECT_EQ(census.states + " " + census.transitions + " " + census.deadlocks, "60000 60000 59999");
}

TEST(Checking, SafetyEvidenceIsShortestAndFoundEarly) {
  const Recording result =
      ask(space_of(tree_steps, 40000), {"AG !p", "EF p"}, {.options = {.threads = 3}});
  EXPECT_EQ(result.answers.at(0).verdict, Verdict::Violated);
  EXPECT_EQ(result.answers.at(0).evidence->paths.at(0).states.size(), 16U);
  EXPECT_EQ(result.answers.at(1).verdict, Verdict::Holds);
  EXPECT_FALSE(result.counted.complete);
}

TEST(Checking, CompressedStatesComeBackWhole) {
  Rules rules = space_of(cube_steps, 0b10101);
  rules.width = 37;
  const Recording result = ask(rules, {"AG !p", "AG !q"}, {.options = {.threads = 2}});
  EXPECT_EQ(result.answers.at(0).evidence->paths.at(0).states.back(), State(37, 0b10101));
  EXPECT_EQ(result.counted.states, "32768");
}

TEST(Checking, FindsACycleFarBeyondTheBreadthOfTheSearch) {
  const auto steps = [](Word state) {
    return state < 1U << 30 ? tree_steps(state) : std::vector{state};
  };
  const Recording result = ask(space_of(steps, 2), {"F p", "AF p"}, {.limits = {.states = 50000}});
  for (const auto& [index, answer] : result.answers) {
    ASSERT_EQ(answer.verdict, Verdict::Violated);
    EXPECT_EQ(answer.evidence->paths.at(0).loop, answer.evidence->paths.at(0).states.size() - 1);
  }
}

TEST(Checking, NeedsNoStackForALongCycle) {
  constexpr Word length = 50000;
  const auto ring = [](Word state) { return std::vector{(state + 1) % length}; };
  const Recording result = ask(space_of(ring, length - 1), {"G F p", "F G !p"});
  EXPECT_EQ(result.answers.at(0).verdict, Verdict::Holds);
  EXPECT_EQ(result.answers.at(1).evidence->paths.at(0).states.size(), length);
}

TEST(Checking, ThreadsLabelALargeCyclicGraph) {
  constexpr Word size = 60000;
  const auto shift = [](Word state) {
    return std::vector{2 * state % size, (2 * state + 1) % size};
  };
  const Recording result =
      ask(space_of(shift, 77), {"AG EF p", "AG EG !q", "AG E G F p", "AG AF p"},
          {.options = {.threads = 3}});
  for (const auto& [index, answer] : result.answers) {
    EXPECT_EQ(answer.verdict, index < 3 ? Verdict::Holds : Verdict::Violated);
  }
}

TEST(Checking, ThreadsFollowALongChainOfCommonKnowledge) {
  constexpr Word size = 12000;
  for (const bool is_broken : {false, true}) {
    Rules rules = space_of([](Word state) { return std::vector{state}; }, size - 1);
    rules.initial_count = size;
    rules.traits.has_views = true;
    rules.atom = [](Word state, AtomId atom) {
      return truth_of(state == (atom == 0 ? 0 : size - 1));
    };
    // One agent confuses each state with the next, and the other with the one before.
    rules.view = [=](Word state, AgentId agent) {
      return is_broken && state == size / 2 ? size : (state + agent) / 2;
    };
    const Recording result =
        ask(rules, {"p -> !GCK({a0, a1}, !q)", "p -> K(a1, !q)"}, {.options = {.threads = 3}});
    EXPECT_EQ(result.answers.at(0).verdict, is_broken ? Verdict::Violated : Verdict::Holds);
    EXPECT_EQ(result.answers.at(1).verdict, Verdict::Holds);
  }
}

TEST(Checking, ALimitNeverGivesHolds) {
  for (const Limits& limits :
       {Limits{.states = 20000}, Limits{.seconds = 0.02}, Limits{.bytes = 1}}) {
    const Recording result =
        ask(space_of(tree_steps, 0), {"AG !q", "G !q", "AG EX true"}, {{}, {.threads = 2}, limits});
    for (const auto& [index, answer] : result.answers) {
      EXPECT_EQ(answer.verdict, Verdict::Unknown);
      EXPECT_TRUE(answer.reason.is_limit()) << summary_of(answer.reason);
    }
    EXPECT_EQ(result.answers.size(), 3U);
    EXPECT_FALSE(result.counted.complete);
  }
}

TEST(Checking, AFaultSpoilsOnlyWhatLiesBeyondIt) {
  Rules rules = space_of({}, 2);
  rules.steps = [](Word state, StepSink& sink, const auto& add) {
    sink.begin_choice();
    state < 2 ? add(state + 1) : sink.report({.message = "zero divisor"});
  };
  const Recording result = ask(rules, {"AF p", "F p", "AG !p", "AG !q"});
  const Verdict expected[] = {Verdict::Holds, Verdict::Holds, Verdict::Violated, Verdict::Unknown};
  for (const auto& [index, answer] : result.answers) {
    EXPECT_EQ(answer.verdict, expected[index]);
  }
  EXPECT_EQ(result.remarks.at(0).path->states.size(), 3U);
}

TEST(Checking, WarnsOfVerdictsOwedToRunsThatStop) {
  const auto fork = [](Word state) {
    return state == 0 ? std::vector<Word>{1, 2} : std::vector<Word>(state - 1, 2);
  };
  const Recording some = ask(space_of(fork, 2), {"AF p", "AF !p"});
  EXPECT_EQ(some.answers.at(0).vacuity, Vacuity{Vacuity::Kind::SomeRunsStop});
  EXPECT_EQ(some.answers.at(1).vacuity, std::nullopt);
  const Recording all = ask(space_of(cube_steps, 3), {"G !p", "AG !p"});
  EXPECT_EQ(all.answers.at(0).vacuity, Vacuity{Vacuity::Kind::EveryRunStops});
  EXPECT_EQ(all.answers.at(1).verdict, Verdict::Violated);
  const Recording unfair = ask(space_of(fork, 2), {"q"}, {.fairness = {Formula::constant(false)}});
  EXPECT_EQ(unfair.answers.at(0).vacuity, Vacuity{Vacuity::Kind::NoFairRun});
}

TEST(Checking, ShowsTheStateThatLooksTheSameAndTheWinningMoves) {
  Rules rules = space_of({}, 2);
  rules.traits = {.stops_repeat = true, .has_views = true, .is_game = true};
  rules.steps = [](Word state, StepSink& sink, const auto& add) {
    for (std::uint32_t move = 0; state == 0 && move < 2; ++move) {
      const std::uint32_t moves[] = {move, 0};
      sink.begin_choice(moves);
      add(1 + move);
    }
  };
  rules.view = [](Word state, AgentId) { return std::min<Word>(state, 1); };
  const Recording result = ask(rules, {"AG (p -> K(a0, p))", "<<a0>> F p"});
  const std::vector<Path>& paths = result.answers.at(0).evidence->paths;
  EXPECT_EQ(paths.at(0).states.back(), State{2});
  EXPECT_EQ(paths.at(1).states.back(), State{1});
  const Strategy::Rule& rule = result.answers.at(1).evidence->strategy.value().rules.at(0);
  EXPECT_EQ(rule.state, State{0});
  EXPECT_EQ(rule.moves.at(0), 1U);
}

}  // namespace
}  // namespace doxa::testing
