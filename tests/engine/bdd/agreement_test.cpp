// Both engines against the explicit one and the naive checker, on seeded random systems and
// formulas.

#include <gtest/gtest.h>

#include <set>

#include "doxa/api/evidence_check.hpp"
#include "doxa/engine/bdd/engine.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/logic/lasso.hpp"
#include "doxa/logic/printer.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

const Engine whole_engine = bdd_engine::engines().at(0);
const Engine bounded_engine = bdd_engine::engines().at(1);
const Engine explicit_reference = explicit_engine::engines().at(0);

struct RandomCase {
  RandomCase(std::uint64_t seed, bool faults) {
    Random random(seed);
    System system = random_system(random, {.faults = faults, .warnings = true});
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

  Recording run(void (*engine)(const Task&), std::optional<std::uint64_t> bound = {}) const {
    return record(engine, *subject.model, formulas,
                  {subject.fairness, {.reduce = false, .bound = bound}});
  }

  Subject subject;
  std::vector<Formula> formulas;
};

void expect_replays(const RandomCase& test, const Recording& recording) {
  const std::unique_ptr<Stepper> stepper = test.subject.model->space().stepper();
  const EvidenceCheck replay(test.subject, *stepper);
  for (const auto& [index, answer] : recording.answers) {
    const Formula& formula = test.formulas[index];
    EXPECT_TRUE(answer.evidence || answer.verdict != Verdict::Violated) << to_string(formula);
    if (answer.evidence) {
      EXPECT_EQ(replay.misfit_of(*answer.evidence, formula, answer.verdict), std::nullopt)
          << to_string(formula);
    }
  }
  for (const Remark& remark : recording.remarks) {
    EXPECT_EQ(replay.misfit_of(remark.path.value()), std::nullopt);
  }
}

/// The run starts where the formula has its verdict, and a lasso itself has the path formula's.
void expect_telling_run(const Formula& formula, const Answer& answer, NaiveChecker& naive) {
  const Path& run = answer.evidence->paths.at(0);
  const bool holds = answer.verdict == Verdict::Holds;
  EXPECT_EQ(naive.label(formula)[naive.index_of(run.states[0])], holds);
  for (const Path& path : answer.evidence->paths) {
    EXPECT_TRUE(naive.exists(naive.index_of(path.states.back())));
  }
  if (formula.op() == (holds ? Op::Exists : Op::All) && run.loop) {
    const StateValue value = [&](const Formula& part, std::size_t position) -> bool {
      return naive.label(part)[naive.index_of(run.states[position])];
    };
    EXPECT_EQ(evaluate_on_lasso(formula.operand(), run.states.size(), *run.loop, value), holds);
  }
}

/// Each message with the length of its path.
std::set<std::pair<std::string, std::size_t>> remarks_of(const Recording& recording) {
  std::set<std::pair<std::string, std::size_t>> remarks;
  for (const Remark& remark : recording.remarks) {
    remarks.emplace(remark.diagnostic.message, remark.path.value().states.size());
  }
  return remarks;
}

void expect_same_answers(const RandomCase& test, const Recording& found, const Recording& wanted) {
  for (std::size_t i = 0; i < test.formulas.size(); ++i) {
    const Answer& answer = found.answers.at(i);
    EXPECT_EQ(answer.verdict, wanted.answers.at(i).verdict) << to_string(test.formulas[i]);
    EXPECT_EQ(answer.reason.empty(), answer.verdict != Verdict::Unknown);
  }
  if (found.answers.at(0).evidence && wanted.answers.at(0).evidence && found.counted.complete) {
    EXPECT_EQ(found.answers.at(0).evidence->paths[0].states.size(),
              wanted.answers.at(0).evidence->paths[0].states.size());
  }
  expect_replays(test, found);
}

TEST(BddAgreement, OnVerdictsEvidenceAndRemarks) {
  for (std::uint64_t seed = 0; seed < 500 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed, seed % 2 == 1);
    const Recording wanted = test.run(explicit_reference.check);
    const Recording found = test.run(whole_engine.check);
    expect_same_answers(test, found, wanted);
    expect_same_answers(test, test.run(bounded_engine.check), wanted);
    EXPECT_EQ(remarks_of(found), remarks_of(wanted));
    for (const auto& [index, answer] : found.answers) {
      EXPECT_EQ(answer.vacuity, wanted.answers.at(index).vacuity)
          << to_string(test.formulas[index]);
    }
  }
}

TEST(BddAgreement, OnCounts) {
  for (std::uint64_t seed = 0; seed < 500 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed, seed % 4 == 1);
    const Census wanted = test.run(explicit_reference.explore).counted;
    const Census found = test.run(whole_engine.explore).counted;
    EXPECT_EQ(std::tie(found.complete, found.states, found.transitions, found.deadlocks),
              std::tie(wanted.complete, wanted.states, wanted.transitions, wanted.deadlocks));
  }
}

TEST(BddAgreement, WithTheDefinitionsAtAnyBound) {
  std::size_t undecided = 0;
  std::size_t decided = 0;
  for (std::uint64_t seed = 0; seed < 200 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomCase test(seed + 1'000'000, false);
    NaiveChecker naive(test.subject.model->space(), test.subject.fairness);
    const Recording found =
        seed % 2 == 0 ? test.run(whole_engine.check) : test.run(bounded_engine.check, seed / 2 % 3);
    for (const auto& [index, answer] : found.answers) {
      const Formula& formula = test.formulas[index];
      SCOPED_TRACE(to_string(formula));
      if (answer.verdict == Verdict::Unknown) {
        EXPECT_NE(answer.reason.find("--bound"), std::string::npos);
        ++undecided;
        continue;
      }
      ++decided;
      EXPECT_EQ(answer.verdict, naive.verdict(formula));
      if (answer.evidence) {
        expect_telling_run(formula, answer, naive);
      }
    }
    expect_replays(test, found);
  }
  EXPECT_GT(undecided, 0);
  EXPECT_GT(decided, 4 * undecided);
}

}  // namespace
}  // namespace doxa::testing
