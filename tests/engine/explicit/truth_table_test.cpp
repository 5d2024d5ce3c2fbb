#include "doxa/engine/explicit/labelling/truth_table.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/random_formula.hpp"

namespace doxa::explicit_engine {
namespace {

/// A state is a number, and its digits in base 3 are the values of the atoms.
class DigitStepper : public Stepper {
 public:
  DigitStepper() : Stepper(1) {}

  Truth evaluate(const Word* state, AtomId atom) override {
    asked.emplace(*state, atom);
    Word digits = *state;
    for (AtomId i = 0; i < atom; ++i) {
      digits /= 3;
    }
    return digits % 3 == 2 ? Truth::Unknown : truth_of(digits % 3 == 1);
  }

  void initial_states(StepSink& /*sink*/) override {}
  void expand(const Word* /*state*/, StepSink& /*sink*/) override {}

  std::multiset<std::pair<Word, AtomId>> asked;
};

TEST(TruthTable, AgreesWithOneStateAtATimeAndAsksNoMore) {
  constexpr Word valuations = 3 * 3 * 3 * 3 * 3;
  Budget budget;
  StateStore store(1);
  for (Word state = 0; state < valuations; ++state) {
    store.add(&state, no_state, budget);
  }
  Random random(1);
  RandomFormulas draw(random, {.atoms = 5});
  for (int round = 0; round < 100; ++round) {
    const Formula formula = draw.propositional(4);
    SCOPED_TRACE(to_string(formula));
    const auto begin = static_cast<StateId>(random.below(100));
    DigitStepper together;
    DigitStepper singly;
    const Bounds bounds = evaluate_range(formula, store, begin, valuations, together);
    Bounds expected{StateSet(valuations - begin), StateSet(valuations - begin)};
    for (StateId state = begin; state < valuations; ++state) {
      const Truth truth = evaluate(formula, store[state], singly);
      if (truth == Truth::True) {
        expected.sure.insert(state - begin);
      }
      if (truth != Truth::False) {
        expected.possible.insert(state - begin);
      }
    }
    ASSERT_EQ(bounds.sure, expected.sure);
    ASSERT_EQ(bounds.possible, expected.possible);
    const std::set needed(singly.asked.begin(), singly.asked.end());
    ASSERT_TRUE(std::ranges::includes(needed, together.asked));
  }
}

}  // namespace
}  // namespace doxa::explicit_engine
