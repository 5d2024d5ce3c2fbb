// bmc-sat and ic3 against the naive checker and the explicit engine, on seeded random systems.

#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <utility>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/sat/bmc/dimacs.hpp"
#include "doxa/engine/sat/engine.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/model/system/sat_solver.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/soundness.hpp"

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

/// Runs without a bound if there is a witness to find, and with a small one if there is none.
Answer sound_bounded_answer(const UniversalCase& test, const Formula& formula, bool has_witness) {
  Setting setting = test.setting;
  setting.options.bound = has_witness ? std::nullopt : std::optional(1);
  const Recording recording = record(check_bounded, test.model(), {formula}, setting);
  expect_sound(test.model(), {formula}, setting, recording);
  return recording.answers.at(0);
}

TEST(BoundedAgreement, FindsEveryViolationAndNoOther) {
  std::size_t trees = 0;
  // Fewer models than these have too few witnesses with several paths.
  const double scale = std::max(1.0, random_scale());
  for (std::uint64_t seed = 0; seed < 60 * scale && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    for (const Formula& formula :
         {test.about_one_fact(), test.about_one_fact(), test.state_formula(2),
          unary(Op::AG, test.state_formula(2)), unary(Op::All, test.path_formula(2)),
          unary(Op::All, test.draw.ltl(2))}) {
      SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formula));
      const bool is_violated = naive.verdict(formula) == Verdict::Violated;
      const Answer answer = sound_bounded_answer(test, formula, is_violated);
      EXPECT_EQ(answer.verdict == Verdict::Violated, is_violated) << summary_of(answer.reason);
      trees += answer.evidence && answer.evidence->paths.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(trees, 5 * scale);
}

TEST(BoundedAgreement, ProvesWhatEveryInitialStateHasAWitnessOf) {
  for (std::uint64_t seed = 0; seed < 120 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    NaiveChecker naive(test.model().space(), test.setting.fairness);
    const Formula formula = negation(test.state_formula(2));
    SCOPED_TRACE(std::to_string(seed) + ": " + to_string(formula));
    // Under fairness, an initial state that starts no fair run has no witness and needs none.
    const bool is_provable =
        test.setting.fairness.empty() && naive.verdict(formula) == Verdict::Holds;
    const Answer answer = sound_bounded_answer(test, formula, is_provable);
    EXPECT_TRUE(!is_provable || answer.verdict == Verdict::Holds) << summary_of(answer.reason);
  }
}

TEST(BoundedAgreement, IsNeverWrongAboutAnyFormula) {
  for (std::uint64_t seed = 0; seed < 60 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    UniversalCase test(seed);
    const std::vector formulas{test.draw.ctl(2), test.draw.ctl_star(3), test.draw.propositional(2)};
    test.setting.options.bound = 2;
    for (const auto engine : {check_bounded, check_invariants}) {
      expect_sound(test.model(), formulas, test.setting,
                   record(engine, test.model(), formulas, test.setting));
    }
  }
}

/// Reads the text as any other solver would, and checks its header on the way.
bool is_satisfiable(const std::string& dimacs) {
  std::istringstream text(dimacs.substr(dimacs.find("\np cnf ") + 7));
  std::size_t variable_count = 0;
  std::size_t clause_count = 0;
  text >> variable_count >> clause_count;
  Circuit circuit;
  std::vector<Bit> variables(variable_count);
  std::ranges::generate(variables, [&] { return circuit.input(); });
  SatSolver solver(circuit);
  std::vector<Bit> clause;
  for (int literal = 0; text >> literal;) {
    if (literal == 0) {
      solver.require_any(std::exchange(clause, {}));
      --clause_count;
    } else {
      clause.push_back(variables.at(std::abs(literal) - 1).negated_if(literal < 0));
    }
  }
  EXPECT_EQ(clause_count, 0U);
  return solver.solve();
}

TEST(DimacsAgreement, IsSatisfiableIfThereIsACounterexampleWithinTheBound) {
  const auto check_explicitly = explicit_engine::engines().front().check;
  std::size_t satisfiable = 0;
  for (std::uint64_t seed = 0; seed < 100 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    UniversalCase test(seed);
    const auto exports_a_solution = [&](const Formula& formula, const Setting& setting) {
      std::string text;
      record([&](const Task& task) { text = sat_engine::to_dimacs(task); }, test.model(), {formula},
             setting);
      return is_satisfiable(text);
    };
    const Setting plain{.options = {.bound = seed % 3}};
    const Formula invariant = test.invariants().front();
    const Answer truth = record(check_explicitly, test.model(), {invariant}).answers.at(0);
    const bool is_near = truth.evidence && truth.evidence->paths[0].states.size() <= seed % 3 + 1;
    EXPECT_EQ(exports_a_solution(invariant, plain), is_near);

    test.setting.options.bound = 3;
    const Formula formula = test.state_formula(1);
    if (exports_a_solution(formula, test.setting)) {
      ++satisfiable;
      NaiveChecker naive(test.model().space(), test.setting.fairness);
      EXPECT_EQ(naive.verdict(formula), Verdict::Violated);
    }
  }
  EXPECT_GT(satisfiable, 20 * random_scale());
}

TEST(Ic3Agreement, DecidesInvariants) {
  std::size_t proofs = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale() && !HasFailure(); ++seed) {
    UniversalCase test(seed);
    SCOPED_TRACE(seed);
    const std::vector<Formula> formulas = test.invariants();
    test.setting.options.bound = 4;
    const Recording recording = record(check_invariants, test.model(), formulas, test.setting);
    expect_sound(test.model(), formulas, test.setting, recording);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      const Answer& answer = recording.answers.at(i);
      const bool counts_every_state = test.setting.fairness.empty() && formulas[i].op() != Op::All;
      EXPECT_TRUE(!counts_every_state || answer.verdict != Verdict::Unknown)
          << summary_of(answer.reason);
      proofs += answer.verdict == Verdict::Holds ? 1 : 0;
    }
  }
  EXPECT_GT(proofs, 50 * random_scale());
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
  EXPECT_GT(undecided, 3 * random_scale());
}

}  // namespace
}  // namespace doxa::testing
