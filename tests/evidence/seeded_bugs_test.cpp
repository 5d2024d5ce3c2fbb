// Each case spoils the evidence of a real engine as a bug might, and the check must notice.

#include <gtest/gtest.h>

#include "doxa/api/replay.hpp"
#include "doxa/report/json.hpp"
#include "support/checking.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

/// From the hall, Ann goes left or right. Left leads through the mud to the goal, right to a pit
/// that she may leave or not. In the goal, the environment may send her back to the hall.
constexpr const char* maze = R"(
Agent Environment
  Vars: at: {hall, mud, pit, goal}; end Vars
  Actions = {stay, reset};
  Protocol: at = goal: {stay, reset}; Other: {stay}; end Protocol
  Evolution:
    at = mud if at = hall and Ann.Action = left;
    at = pit if at = hall and Ann.Action = right;
    at = goal if at = mud;
    at = hall if (at = pit and Ann.Action = left and Bob.Action = help) or Action = reset;
  end Evolution
end Agent
Agent Ann
  Vars: x: boolean; end Vars
  Actions = {left, right};
  Protocol: Other: {left, right}; end Protocol
  Evolution: x = true if x = true; end Evolution
end Agent
Agent Bob
  Vars: x: boolean; end Vars
  Actions = {help, watch};
  Protocol: Other: {help, watch}; end Protocol
  Evolution: x = true if x = true; end Evolution
end Agent
Evaluation
  hall if Environment.at = hall; mud if Environment.at = mud;
  pit if Environment.at = pit; goal if Environment.at = goal;
end Evaluation
InitStates Environment.at = hall and Ann.x = true and Bob.x = true; end InitStates
Groups ann = {Ann}; end Groups
Formulae hall; end Formulae
)";

constexpr const char* gamble = R"(
// Initial belief bases
1. ready
// External events
win
// Plan library
win : ready <- safe.
win : ready <- risky.
// Actions description
safe : ready <- 0.9 <{ready}, {rich}>, 0.1 <{ready}, {}>
risky : ready <- 0.2 <{ready}, {rich}>, 0.8 <{ready}, {}>
)";

using Bug = std::function<void(Evidence&)>;

struct Case {
  std::string file;
  std::string text;
  std::string formula;
  std::vector<std::string> fairness;
};

Report check_with(const Case& test, const std::string& name, const Bug& bug) {
  const Engine& real = *std::ranges::find(registered_engines(), name, &Engine::name);
  const Engine buggy{"buggy", false, [&](const Task& task) {
                       Answer answer = record(real.check, task.model, {task.properties[0].formula},
                                              {task.fairness, task.options})
                                           .answers.at(0);
                       bug(answer.evidence.value());
                       task.observer.answer(0, std::move(answer));
                     }};
  const LoadedFile file(request_for(
      test.file, test.text,
      {.formulas = {test.formula}, .fairness = test.fairness, .own_properties = false}));
  EXPECT_TRUE(file.ok()) << render(file.diagnostics().at(0));
  Budget budget;
  return check(file,
               {.engine = "buggy",
                .engine_options = {.strategy = true, .allowed = {true, true, true}},
                .engines = {&buggy, 1}},
               budget);
}

/// The sound evidence passes, and the spoilt one is refused with these words.
void expect_caught(const Case& test, std::initializer_list<const char*> engines, const Bug& bug,
                   const std::string& words) {
  for (const char* engine : engines) {
    SCOPED_TRACE(test.formula + " by " + engine);
    const Explanation sound =
        check_with(test, engine, [](Evidence&) {}).runs.at(0).results.at(0).evidence.value();
    EXPECT_FALSE(sound.omits.side_runs || sound.omits.continuations);
    EXPECT_EQ(sound.strategy_check, StrategyCheck::Whole);
    try {
      check_with(test, engine, bug);
      ADD_FAILURE() << "the bug went unnoticed";
    } catch (const InternalError& error) {
      EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
  }
}

void drop_last_path(Evidence& evidence) {
  evidence.paths.pop_back();
}

void drop_support(Evidence& evidence) {
  EXPECT_GT(std::erase_if(evidence.paths, [](const Path& path) { return path.is_support; }), 0U);
}

TEST(SeededBugs, InKnowledgeTrees) {
  const auto both = {"explicit", "bdd"};
  const Case doubt{"m.ispl", maze, "AG (goal -> K(Ann, !pit))"};
  expect_caught(doubt, both, drop_last_path, "does not break");
  expect_caught(
      doubt, both,
      [](Evidence& evidence) {
        evidence.paths.at(1).states.pop_back();
        --evidence.paths[1].link->own_position;
      },
      "refutes nothing");
  expect_caught(
      {"m.ispl", maze, "K(Ann, K(Bob, !pit) | hall | pit) & hall"}, both,
      [](Evidence& evidence) { evidence.paths.resize(2); }, "do not break");
  expect_caught(
      {"m.ispl", maze, "AF (pit | AX AX pit)"}, both,
      [](Evidence& evidence) { evidence.paths[0].loop.reset(); }, "not break");
  expect_caught(
      {"m.ispl", maze, "F (hall & goal)"}, both,
      [](Evidence& evidence) { evidence.paths = {{{evidence.paths[0].states[0]}}}; }, "not break");
  // The run must be explained at each of its states, though a reader is told of only one.
  expect_caught({"m.ispl", maze, "EG (!pit & EX (pit | goal))"}, both, drop_support, "not meet");
  // A state counts only if a fair run starts in it.
  expect_caught({"m.ispl", maze, "K(Ann, !pit)", {"goal"}}, both, drop_support, "no fair run");
}

TEST(SeededBugs, InFirstOrderKnowledge) {
  const Case test{"m.omas",
                  "bound 2; capacity 2; agent P { fact On; action wait; action go { add On(self); "
                  "} } start 2 of Agent;",
                  "forall v, w: Agent. K(v, !On(w))"};
  expect_caught(test, {"first-order"}, drop_last_path, "does not break");
}

void swap_moves(Evidence& evidence) {
  for (Strategy::Rule& rule : evidence.strategy.value().rules) {
    rule.moves.at(1) ^= 1;
  }
}

TEST(SeededBugs, InStrategies) {
  const auto both = {"explicit", "bdd"};
  expect_caught({"m.ispl", maze, "<<Ann>> X mud"}, both, swap_moves, "miss its goal");
  expect_caught({"m.ispl", maze, "<<Ann>> G !pit"}, both, swap_moves, "miss its goal");
  expect_caught({"m.ispl", maze, "<<Ann>> F goal"}, both, swap_moves, "go on for ever");
  expect_caught({"m.ispl", maze, "<<Ann>> (!mud U pit)"}, both, swap_moves, "miss its goal");
  expect_caught(
      {"m.ispl", maze, "<<Ann>> G !pit"}, {"explicit"},
      [](Evidence& evidence) { evidence.strategy->rules.erase(evidence.strategy->rules.begin()); },
      "starts in no state");
}

TEST(SeededBugs, InWhatAStrategyIsFor) {
  const auto both = {"explicit", "bdd"};
  // Going left would win the second part.
  expect_caught({"m.ispl", maze, "<<Ann>> X pit & <<Ann>> X mud"}, both, swap_moves,
                "miss its goal");
  expect_caught(
      {"m.ispl", maze, "<<Ann>> F goal & hall"}, {"explicit"},
      [](Evidence& evidence) { std::ranges::reverse(evidence.strategy->rules); },
      "starts in no state of the evidence");
}

TEST(SeededBugs, InStrategiesUnderFairness) {
  const auto both = {"explicit", "bdd"};
  // Ann wins by staying in the pit, which no fair run does.
  expect_caught({"m.ispl", maze, "<<Ann>> F false", {"goal"}}, both, swap_moves, "a fair run");
  expect_caught(
      {"m.ispl", maze, "<<Ann>> X false", {"hall"}}, both,
      [](Evidence& evidence) {
        std::erase_if(evidence.strategy->rules,
                      [](const Strategy::Rule& rule) { return rule.is_follow_up; });
      },
      "a fair run");
}

TEST(SeededBugs, InControllers) {
  const Bug other_plan = [](Evidence& evidence) {
    for (ControllerNode& node : evidence.controller.value()) {
      node.next.clear();
    }
  };
  expect_caught({"m.can", gamble, "Pmax=? [F rich]"}, {"prob"}, other_plan, "attains");
  expect_caught({"m.can", gamble, "Pmin=? [G !rich]"}, {"prob"}, other_plan, "attains");
  expect_caught(
      {"m.can", gamble, "Pmax=? [F rich]"}, {"prob"},
      [](Evidence& evidence) { evidence.controller->front().choice = 9; }, "does not have");
}

/// Whichever way Ann goes the goal is missed: by straying on the left, by a fair loop on the right.
TEST(FairUntil, IsLostIfEachMoveLosesInAWayOfItsOwn) {
  std::string text = maze;
  text.replace(text.find("and Bob.Action = help"), 21, "and Ann.Action = right");
  for (const char* engine : {"explicit", "bdd"}) {
    const Settings settings{.formulas = {"<<Ann>> (!mud U goal)"},
                            .fairness = {"true"},
                            .own_properties = false,
                            .engine = engine};
    EXPECT_EQ(check_text("m.ispl", text, settings).verdicts(), "V") << engine;
  }
}

std::optional<std::string> misfit_after_edit(const Case& test, const std::string& old,
                                             const std::string& edited) {
  const Source json("saved.json", to_json(check_with(test, "bdd", [](Evidence&) {})));
  const Report saved = read_saved_report(json);
  std::string text = test.text;
  text.replace(text.find(old), old.size(), edited);
  return replay(LoadedFile(request_for_replay({test.file, text}, saved)), saved)
      .runs.at(0)
      .results.at(0)
      .misfit;
}

TEST(Replay, ChecksSavedTreesAndTablesAgainstTheModelAsItIsNow) {
  const Case game{"m.ispl", maze, "<<Ann>> F goal"};
  EXPECT_EQ(misfit_after_edit(game, "at = goal if", "at = goal  if"), std::nullopt);
  EXPECT_EQ(misfit_after_edit(game, "at = goal if", "at = hall if"),
            "the strategy lets a run go on for ever without its goal");
  const Case doubt{"m.ispl", maze, "K(Ann, !pit)", {"goal"}};
  EXPECT_EQ(misfit_after_edit(doubt, "at = goal if", "at = goal  if"), std::nullopt);
  EXPECT_EQ(misfit_after_edit(doubt, "pit if Environment.at = pit", "pit if Environment.at = mud"),
            "in run 2, step 1 refutes nothing that is claimed to be known");
}

}  // namespace
}  // namespace doxa::testing
