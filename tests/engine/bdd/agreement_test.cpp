// Both engines against the explicit one and the naive checker, on seeded random systems and
// formulas.

#include <gtest/gtest.h>

#include <set>

#include "doxa/engine/bdd/engine.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/check/strategy.hpp"
#include "doxa/evidence/strategy/rules.hpp"
#include "doxa/logic/printer.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/recording.hpp"
#include "support/soundness.hpp"

namespace doxa::testing {
namespace {

const Engine explicit_reference = explicit_engine::engines().at(0);

/// Adds an agent whose move says which commands of the game's one transition may fire.
void add_scheduler(System& system) {
  const auto agent = static_cast<AgentId>(system.agents.size());
  system.agents.push_back({"a" + std::to_string(agent)});
  const VariableId turn = system.add_variable({"turn", agent, {0, 2}, {}, true});
  Transition& transition = system.transitions.front();
  transition.movers.push_back(agent);
  transition.inputs.push_back(turn);
  Expressions& graph = system.expressions;
  Value next_turn = 0;
  for (Block& block : transition.blocks) {
    std::vector<Expr> guards;
    for (Command& command : block.commands) {
      const Expr has_turn = graph.equal(system.read(turn), graph.constant(next_turn++ / 2 % 3));
      command.guard = graph.all({command.guard, has_turn});
      guards.push_back(command.guard);
    }
    block.commands.push_back({graph.negate(graph.any(guards))});
  }
}

struct RandomCase {
  using Entry = void (*)(const Task&, const bdd_engine::Tuning&);

  RandomCase(std::uint64_t seed, bool faults) {
    Random random(seed);
    tuning.cluster_nodes = random.one_in(3) ? 0 : tuning.cluster_nodes;
    tuning.first_round_work = random.one_in(4) ? 64 : tuning.first_round_work;
    System system = random_system(random, {.faults = faults, .warnings = true});
    if (system.traits.is_game && random.one_in(2)) {
      add_scheduler(system);
    }
    system.traits.warn_of_stops = true;
    const auto agents = static_cast<std::uint32_t>(system.agents.size());
    RandomFormulas draw(random, {3, agents, true, system.traits.is_game, true});
    subject.model = std::make_unique<SystemModel>(std::move(system));
    for (auto count = random.one_in(2) ? 0 : 1 + random.below(2); count > 0; --count) {
      subject.fairness.push_back(random.one_in(4) ? draw.ctl(2) : draw.propositional(1));
    }
    formulas = {unary(Op::AG, draw.propositional(2)),
                unary(Op::AG, draw.ctl(2)),
                draw.ctl(1),
                draw.ctl(2),
                draw.ctl(4),
                draw.ctl_star(4),
                unary(Op::All, draw.ltl(3)),
                unary(Op::Exists, draw.ltl(3))};
  }

  Setting setting(std::optional<std::uint64_t> bound = {}) const {
    return {subject.fairness, {.reduce = false, .bound = bound}};
  }
  Recording run(const std::function<void(const Task&)>& engine) const {
    return record(engine, *subject.model, formulas, setting());
  }
  Recording run(Entry engine, std::optional<std::uint64_t> bound = {}) const {
    const auto tuned = [&](const Task& task) { engine(task, tuning); };
    return record(tuned, *subject.model, formulas, setting(bound));
  }

  bdd_engine::Tuning tuning;
  Subject subject;
  std::vector<Formula> formulas;
};

void expect_replays(const RandomCase& test, const Recording& recording) {
  const std::unique_ptr<Narrator> narrator = test.subject.model->space().narrator();
  const EvidenceCheck replay(test.subject, narrator->stepper());
  for (const auto& [index, answer] : recording.answers) {
    const Formula& formula = test.formulas[index];
    EXPECT_TRUE(answer.evidence || answer.verdict != Verdict::Violated) << to_string(formula);
    if (answer.evidence) {
      EXPECT_EQ(replay.misfit_of(*answer.evidence, formula, answer.verdict), std::nullopt)
          << to_string(formula);
    }
    if (Budget budget; answer.evidence && answer.evidence->strategy) {
      const StrategyTable table =
          table_of(*answer.evidence->strategy, *test.subject.model, *narrator);
      EXPECT_EQ(StrategyChecker(test.subject, *narrator, true, budget)
                    .check(table, answer.evidence->paths, formula, answer.verdict)
                    .misfit,
                std::nullopt)
          << to_string(formula);
    }
  }
  for (const Remark& remark : recording.remarks) {
    EXPECT_EQ(replay.misfit_of(remark.path.value()), std::nullopt);
  }
}

/// Each message about the model, with the length of its path.
std::set<std::pair<std::string, std::size_t>> remarks_of(const Recording& recording) {
  std::set<std::pair<std::string, std::size_t>> remarks;
  for (const Remark& remark : recording.remarks) {
    if (!remark.diagnostic.message.starts_with("evaluating")) {
      remarks.emplace(remark.diagnostic.message, remark.path.value().states.size());
    }
  }
  return remarks;
}

void expect_same_answers(const RandomCase& test, const Recording& found, const Recording& wanted) {
  for (std::size_t i = 0; i < test.formulas.size(); ++i) {
    const Answer& answer = found.answers.at(i);
    EXPECT_EQ(answer.verdict, wanted.answers.at(i).verdict) << to_string(test.formulas[i]);
    EXPECT_EQ(!answer.reason, answer.verdict != Verdict::Unknown);
  }
  if (found.answers.at(0).evidence && wanted.answers.at(0).evidence && found.counted.complete) {
    EXPECT_EQ(found.answers.at(0).evidence->paths[0].states.size(),
              wanted.answers.at(0).evidence->paths[0].states.size());
  }
  expect_replays(test, found);
}

TEST(BddAgreement, OnVerdictsEvidenceAndRemarks) {
  for (std::uint64_t seed = 0; seed < 400 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed, seed % 2 == 1);
    const Recording wanted = test.run(explicit_reference.check);
    const Recording found = test.run(bdd_engine::check_whole_space);
    expect_replays(test, wanted);
    expect_same_answers(test, found, wanted);
    expect_same_answers(test, test.run(bdd_engine::check_layer_by_layer), wanted);
    if (found.counted.states.empty()) {
      continue;  // Decided before all states were seen.
    }
    EXPECT_EQ(remarks_of(found), remarks_of(wanted));
    for (const auto& [index, answer] : found.answers) {
      EXPECT_EQ(answer.vacuity, wanted.answers.at(index).vacuity)
          << to_string(test.formulas[index]);
    }
  }
}

TEST(BddAgreement, OnCounts) {
  for (std::uint64_t seed = 0; seed < 400 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed, seed % 4 == 1);
    const Census wanted = test.run(explicit_reference.explore).counted;
    const Census found = test.run(bdd_engine::count_whole_space).counted;
    EXPECT_EQ(std::tie(found.complete, found.states, found.transitions, found.deadlocks),
              std::tie(wanted.complete, wanted.states, wanted.transitions, wanted.deadlocks));
  }
}

TEST(BddAgreement, WithTheDefinitionsAtAnyBound) {
  std::size_t undecided = 0;
  std::size_t decided = 0;
  for (std::uint64_t seed = 0; seed < 120 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed + 1'000'000, false);
    const Recording found = seed % 2 == 0
                                ? test.run(bdd_engine::check_whole_space)
                                : test.run(bdd_engine::check_layer_by_layer, seed / 2 % 3);
    const std::size_t sound =
        expect_sound(*test.subject.model, test.formulas, test.setting(), found);
    EXPECT_TRUE(sound == test.formulas.size() || seed % 2 == 1);
    decided += sound;
    undecided += test.formulas.size() - sound;
    expect_replays(test, found);
  }
  EXPECT_GT(undecided, 0);
  EXPECT_GT(decided, 4 * undecided);
}

}  // namespace
}  // namespace doxa::testing
