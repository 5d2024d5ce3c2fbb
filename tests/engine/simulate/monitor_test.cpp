#include "doxa/engine/simulate/monitor.hpp"

#include <gtest/gtest.h>

#include "doxa/logic/printer.hpp"
#include "support/lasso.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"

namespace doxa::simulate {
namespace {

constexpr Word undefined_atoms = 8;

/// Bit i of a state is atom i.
class BitStepper : public Stepper {
 public:
  BitStepper() : Stepper(1) {}

  Truth evaluate(const Word* state, AtomId atom) override {
    return *state == undefined_atoms ? Truth::Unknown : truth_of(((*state >> atom) & 1) != 0);
  }
  void initial_states(StepSink& /*sink*/) override {}
  void expand(const Word* /*state*/, StepSink& /*sink*/) override {}
};

TEST(Monitor, AgreesWithDirectEvaluation) {
  BitStepper stepper;
  for (std::uint64_t seed = 0; seed < 1500 * random_scale() && !HasFailure(); ++seed) {
    Random random(seed);
    const Formula formula = RandomFormulas(random, {}).ltl(4);
    SCOPED_TRACE(to_string(formula));
    const bool has_constants = formula.contains(Op::True) || formula.contains(Op::False);
    Monitor monitor(formula);
    for (int repeat = 0; repeat < 4; ++repeat) {
      std::vector<Word> run;
      const StateValue value = [&](const Formula& proposition, std::size_t position) {
        return evaluate(proposition, &run[position], stepper) == Truth::True;
      };
      monitor.restart();
      while (run.size() < 6) {
        run.push_back(static_cast<Word>(random.below(8)));
        const Monitor::Status status = monitor.observe(&run.back(), stepper);
        const bool at_rest = *evaluate_on_lasso(formula, run.size(), run.size() - 1, value);
        ASSERT_EQ(monitor.value_at_rest(), truth_of(at_rest));
        const std::optional<bool> settled = evaluate_on_prefix(formula, run.size(), value);
        if (status == Monitor::Status::Open && has_constants) {
          continue;  // The monitor does not take for granted that there is a next state.
        }
        ASSERT_EQ(status == Monitor::Status::Met, settled == true);
        ASSERT_EQ(status == Monitor::Status::Broken, settled == false);
      }
    }
  }
}

TEST(Monitor, IsLostOnlyWhereAnUndefinedAtomMatters) {
  BitStepper stepper;
  const Formula next = unary(Op::Next, Formula::atom(0, "p0"));
  const Word defined = 1;
  Monitor monitor(next);
  EXPECT_EQ(monitor.observe(&undefined_atoms, stepper), Monitor::Status::Open);
  EXPECT_EQ(monitor.observe(&defined, stepper), Monitor::Status::Met);
  monitor.restart();
  EXPECT_EQ(monitor.observe(&defined, stepper), Monitor::Status::Open);
  EXPECT_EQ(monitor.observe(&undefined_atoms, stepper), Monitor::Status::Lost);
}

}  // namespace
}  // namespace doxa::simulate
