// bmc-sat and ic3 against the naive checker and the explicit engine, on seeded random systems.

#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/sat/bounded.hpp"
#include "doxa/engine/sat/invariants.hpp"
#include "doxa/logic/lasso.hpp"
#include "doxa/logic/printer.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

using sat_engine::check_bounded;
using sat_engine::check_invariants;

/// A random system, with formulas whose every violation has a finite tree of paths as its witness.
class UniversalCase {
 public:
  explicit UniversalCase(std::uint64_t seed, bool faults = false)
      : random_(seed), model_(random_system(random_, {.faults = faults, .warnings = faults})) {
    for (auto count = random_.one_in(3) ? 1 + random_.below(2) : 0; count > 0; --count) {
      setting.fairness.push_back(draw.propositional(1));
    }
    setting.options.reduce = !random_.one_in(4);
    setting.limits.seconds = 100;
  }

  const SystemModel& model() const { return model_; }

  Formula state_formula(int depth) {
    const Op op =
        pick({Op::And, Op::Or, Op::All, Op::All, Op::AX, Op::AF, Op::AG, Op::AG, Op::AU, Op::Knows,
              Op::EveryoneKnows, Op::DistributedKnows, Op::CommonKnows, Op::Obliged});
    if (depth <= 0) {
      return subject_ ? *subject_ : draw.propositional(1);
    }
    const Formula first = op == Op::All ? path_formula(depth) : state_formula(depth - 1);
    if (op == Op::And || op == Op::Or || op == Op::AU) {
      return binary(op, state_formula(static_cast<int>(random_.below(depth))), first);
    }
    if (op == Op::Obliged) {
      return Formula::make(op, {draw.atom(), first}, "a0", {0});
    }
    if (op == Op::Knows) {
      return Formula::make(op, {first}, "a", {static_cast<AgentId>(random_.below(2))});
    }
    return op > Op::Knows ? Formula::make(op, {first}, "g", {0, 1}) : unary(op, first);
  }

  Formula path_formula(int depth) {
    const Op op = pick({Op::And, Op::Or, Op::Next, Op::Finally, Op::Globally, Op::Globally,
                        Op::Until, Op::Release, Op::Atom});
    if (depth <= 0 || op == Op::Atom) {
      return state_formula(depth - 1);
    }
    const Formula first = path_formula(depth - 1);
    const bool is_unary = op == Op::Next || op == Op::Finally || op == Op::Globally;
    return is_unary ? unary(op, first) : binary(op, first, path_formula(depth - 1));
  }

  /// AG(p -> f) where f speaks only of p. No single state refutes it, so it often takes a tree.
  Formula about_one_fact() {
    subject_ = random_.one_in(2) ? draw.atom() : negation(draw.atom());
    const Formula claim = disjunction({state_formula(1), state_formula(2)});
    return unary(Op::AG, binary(Op::Implies, *std::exchange(subject_, std::nullopt), claim));
  }

  std::vector<Formula> invariants() {
    const Formula likely = disjunction({draw.propositional(1), draw.propositional(1)});
    const Formula known = Formula::make(Op::Knows, {draw.propositional(2)}, "a0", {0});
    return {unary(Op::AG, likely), unary(Op::AG, known),
            unary(Op::All, unary(Op::Globally, draw.propositional(2))),
            negation(unary(Op::EF, conjunction({draw.atom(), draw.atom()})))};
  }

 private:
  Op pick(std::initializer_list<Op> ops) { return ops.begin()[random_.below(ops.size())]; }

  Random random_;
  SystemModel model_;
  std::optional<Formula> subject_;

 public:
  RandomFormulas draw{random_, {3, 2, true}};
  Setting setting;
};

bool is_real_run(const Path& path, NaiveChecker& naive) {
  std::vector<std::size_t> states;
  bool real = true;
  for (const State& state : path.states) {
    const std::size_t next = naive.index_of(state);
    real &= naive.exists(next);
    real &= states.empty() ? naive.is_initial(next) : naive.is_step(states.back(), next);
    states.push_back(next);
  }
  if (path.loop) {
    real &= naive.is_step(states.back(), states.at(*path.loop));
    for (const NaiveChecker::Set& set : naive.fairness()) {
      real &= std::ranges::any_of(std::span(states).subspan(*path.loop),
                                  [&](std::size_t state) { return set[state]; });
    }
  }
  return real;
}

void expect_real_evidence(const Formula& formula, const Answer& answer, NaiveChecker& naive) {
  const std::vector<Path>& paths = answer.evidence.value().paths;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    ASSERT_TRUE(is_real_run(paths[i], naive));
    ASSERT_EQ(paths[i].link.has_value(), i > 0);
    if (const auto& link = paths[i].link; link && !link->unrelated) {
      ASSERT_LT(link->path, i);
      const std::size_t there = naive.index_of(paths[link->path].states.at(link->position));
      const std::size_t here = naive.index_of(paths[i].states.at(link->own_position));
      ASSERT_TRUE(link->agents.empty() ? here == there
                                       : naive.look_alike(here, there, link->agents));
    }
  }
  const Path& run = paths.at(0);
  const bool holds = answer.verdict == Verdict::Holds;
  ASSERT_EQ(naive.label(formula)[naive.index_of(run.states[0])], holds);
  if (formula.op() == (holds ? Op::Exists : Op::All) && run.loop) {
    const StateValue value = [&](const Formula& part, std::size_t position) -> bool {
      return naive.label(part)[naive.index_of(run.states[position])];
    };
    ASSERT_EQ(evaluate_on_lasso(formula.operand(), run.states.size(), *run.loop, value), holds);
  }
}

void expect_sound(const Formula& formula, const Answer& answer, NaiveChecker& naive) {
  if (answer.verdict == Verdict::Unknown) {
    EXPECT_NE(answer.reason, "");
    return;
  }
  ASSERT_EQ(answer.verdict, naive.verdict(formula));
  if (answer.verdict == Verdict::Violated || answer.evidence) {
    expect_real_evidence(formula, answer, naive);
  }
}

/// Without a bound if there is a witness to find, and with a small one if there is none.
Answer bounded_answer(const UniversalCase& test, const Formula& formula, bool has_witness) {
  Setting setting = test.setting;
  setting.options.bound = has_witness ? std::nullopt : std::optional(2);
  return record(check_bounded, test.model(), {formula}, setting).answers.at(0);
}

TEST(BoundedAgreement, FindsEveryViolationAndNoOther) {
  std::size_t trees = 0;
  for (std::uint64_t seed = 0; seed < 100 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    for (const Formula& formula :
         {test.about_one_fact(), test.about_one_fact(), test.state_formula(2),
          unary(Op::AG, test.state_formula(2)), unary(Op::All, test.path_formula(2)),
          unary(Op::All, test.draw.ltl(2))}) {
      SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formula));
      const bool is_violated = naive.verdict(formula) == Verdict::Violated;
      const Answer answer = bounded_answer(test, formula, is_violated);
      EXPECT_EQ(answer.verdict == Verdict::Violated, is_violated) << answer.reason;
      expect_sound(formula, answer, naive);
      trees += answer.evidence && answer.evidence->paths.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(trees, 10U);
}

TEST(BoundedAgreement, ProvesWhatEveryInitialStateHasAWitnessOf) {
  for (std::uint64_t seed = 0; seed < 200 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    const Formula formula = negation(test.state_formula(2));
    SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formula));
    // Under fairness, an initial state that starts no fair run has no witness and needs none.
    const bool is_provable =
        test.setting.fairness.empty() && naive.verdict(formula) == Verdict::Holds;
    const Answer answer = bounded_answer(test, formula, is_provable);
    EXPECT_TRUE(!is_provable || answer.verdict == Verdict::Holds) << answer.reason;
    expect_sound(formula, answer, naive);
  }
}

TEST(BoundedAgreement, IsNeverWrongAboutAnyFormula) {
  for (std::uint64_t seed = 0; seed < 60 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    const std::vector formulas{test.draw.ctl(2), test.draw.ctl_star(3), test.draw.propositional(2)};
    test.setting.options.bound = 2;
    for (const auto engine : {check_bounded, check_invariants}) {
      const Recording recording = record(engine, test.model(), formulas, test.setting);
      for (std::size_t i = 0; i < formulas.size(); ++i) {
        SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formulas[i]));
        expect_sound(formulas[i], recording.answers.at(i), naive);
      }
    }
  }
}

TEST(Ic3Agreement, DecidesInvariants) {
  std::size_t proofs = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    const std::vector<Formula> formulas = test.invariants();
    test.setting.options.bound = 4;
    const Recording recording = record(check_invariants, test.model(), formulas, test.setting);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formulas[i]));
      const Answer& answer = recording.answers.at(i);
      expect_sound(formulas[i], answer, naive);
      const bool counts_every_state = test.setting.fairness.empty() && formulas[i].op() != Op::All;
      EXPECT_TRUE(!counts_every_state || answer.verdict != Verdict::Unknown) << answer.reason;
      proofs += answer.verdict == Verdict::Holds ? 1 : 0;
    }
  }
  EXPECT_GT(proofs, 50U);
}

std::set<std::string> messages_of(const Recording& recording) {
  std::set<std::string> messages;
  for (const Remark& remark : recording.remarks) {
    messages.insert(remark.diagnostic.message);
  }
  return messages;
}

TEST(FaultAgreement, BothEnginesDecideOnlyWhatTheExplicitOneDoes) {
  const auto check_explicitly = explicit_engine::engines().front().check;
  std::size_t undecided = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed, true);
    const std::vector formulas{test.invariants().front()};
    SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formulas[0]));
    Setting setting{.options = {.bound = 4}};
    const Recording expected = record(check_explicitly, test.model(), formulas, setting);
    const Recording proved = record(check_invariants, test.model(), formulas, setting);
    const Recording bounded = record(check_bounded, test.model(), formulas, setting);
    const Answer& truth = expected.answers.at(0);
    ASSERT_EQ(proved.answers.at(0).verdict, truth.verdict);
    const Verdict verdict = bounded.answers.at(0).verdict;
    ASSERT_TRUE(verdict == Verdict::Unknown || verdict == truth.verdict);
    if (truth.verdict == Verdict::Violated) {
      EXPECT_EQ(proved.answers.at(0).evidence->paths[0].states.size(),
                truth.evidence->paths[0].states.size());
    } else if (truth.verdict == Verdict::Unknown) {
      ++undecided;
      ASSERT_EQ(proved.remarks.size(), 1U);
      EXPECT_TRUE(std::ranges::includes(messages_of(expected), messages_of(proved)));
      EXPECT_TRUE(std::ranges::includes(messages_of(expected), messages_of(bounded)));
    }
  }
  EXPECT_GT(undecided, 3U);
}

}  // namespace
}  // namespace doxa::testing
