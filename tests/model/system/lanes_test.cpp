// Many states at once against one at a time, on seeded random systems.

#include <gtest/gtest.h>

#include <set>

#include "doxa/model/bulk_stepper.hpp"
#include "doxa/model/system/ranges.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "model/system/tangle.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"

namespace doxa {
namespace {

/// Compares the two on some random states, reachable or not.
class LaneTrial {
 public:
  LaneTrial(const System& system, Random& random)
      : system_(system), space_(system), count_(48 + random.below(100)) {
    const StateLayout layout(system);
    for (std::size_t i = 0; i < count_; ++i) {
      Valuation values;
      for (const Variable& variable : system.variables) {
        const Range range = variable.range;
        const Value inside = range.low + static_cast<Value>(random.below(value_count(range)));
        values.push_back(random.one_in(4) ? std::array{range.low, range.high}[i % 2] : inside);
      }
      const State state = layout.pack(values);
      states_.insert(states_.end(), state.begin(), state.end());
    }
  }

  /// False if the lanes decline the system.
  bool compare_steps() {
    BulkSteps steps;
    if (!bulk_->expand_all(states_.data(), count_, steps)) {
      return false;
    }
    EXPECT_TRUE(std::ranges::is_sorted(steps.sources));
    EXPECT_TRUE(std::ranges::is_sorted(steps.hazards, {}, &BulkSteps::Report::source));
    std::set<std::pair<std::size_t, State>> successors;
    std::set<std::pair<std::size_t, std::string>> hazards;
    std::vector<std::size_t> lengths(count_);
    for (std::size_t i = 0; i < steps.sources.size(); ++i) {
      successors.emplace(steps.sources[i], copy(steps.successors + i * space_.width()));
      ++lengths.at(steps.sources[i]);
    }
    for (const auto& [source, hazard] : steps.hazards) {
      hazards.emplace(source, hazard->message);
    }
    EXPECT_GE(steps.longest_list, std::ranges::max(lengths));
    EXPECT_TRUE(std::pair(successors, hazards) == list_one_by_one());
    return true;
  }

  void compare_atoms() {
    for (AtomId atom = 0; atom < system_.atoms.size(); ++atom) {
      std::vector<std::uint64_t> sure((count_ + 63) / 64);
      std::vector<std::uint64_t> possible = sure;
      ASSERT_TRUE(bulk_->evaluate_all(states_.data(), count_, atom, sure.data(), possible.data()));
      for (std::size_t i = 0; i < 64 * sure.size(); ++i) {
        const Truth value = i < count_ ? stepper_->evaluate(state(i), atom) : Truth::False;
        ASSERT_EQ((sure[i / 64] >> i % 64 & 1) != 0, value == Truth::True);
        ASSERT_EQ((possible[i / 64] >> i % 64 & 1) != 0, value != Truth::False);
      }
    }
  }

 private:
  using Listing = std::pair<std::set<std::pair<std::size_t, State>>,
                            std::set<std::pair<std::size_t, std::string>>>;

  const Word* state(std::size_t position) const { return &states_[position * space_.width()]; }
  State copy(const Word* words) const { return {words, words + space_.width()}; }

  Listing list_one_by_one() {
    Listing listing;
    for (std::size_t source = 0; source < count_; ++source) {
      StepList list(space_.width(), false);
      stepper_->expand(state(source), list);
      for (std::size_t i = 0; i < list.size(); ++i) {
        listing.first.emplace(source, copy(list[i]));
      }
      for (const Hazard& hazard : list.hazards()) {
        listing.second.emplace(source, hazard.message);
      }
    }
    return listing;
  }

  const System& system_;
  SystemSpace space_;
  std::unique_ptr<Stepper> stepper_ = space_.stepper();
  BulkStepper* bulk_ = BulkStepper::of(*stepper_);
  std::size_t count_;
  std::vector<Word> states_;
};

TEST(Lanes, AgreeWithTheInterpreterOnInputsBlocksAndHazards) {
  const auto seeds = static_cast<std::uint64_t>(60 * random_scale());
  std::uint64_t accepted = 0;
  for (std::uint64_t seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const System system = testing::random_system(random, {.faults = true, .warnings = true});
    LaneTrial trial(system, random);
    accepted += trial.compare_steps() ? 1 : 0;
    trial.compare_atoms();
  }
  EXPECT_GT(accepted, seeds / 2);
}

TEST(Lanes, AgreeWithTheInterpreterOnLargeValuesAndLongStates) {
  const auto seeds = static_cast<std::uint64_t>(42 * random_scale());
  std::uint64_t accepted = 0;
  for (std::uint64_t seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    System system;
    Expressions& graph = system.expressions;
    std::vector<Range> ranges = {{0, 1}, {-1, 1}, {-7, 20}, {5, 5}};
    ranges.insert(ranges.end(), seed % 7, {-200'000, 200'000});
    testing::Tangle tangle(system, random, ranges);
    for (int i = 0; i < 4; ++i) {
      Command command{graph.less(tangle.pick(), tangle.pick())};
      for (VariableId id = 0; id < ranges.size(); ++id) {
        if (random.one_in(3)) {
          command.assignments.push_back({id, tangle.pick()});
        }
      }
      system.transitions.push_back({.blocks = {{{command}}}});
      system.atoms.push_back({graph.less(tangle.pick(), tangle.pick())});
    }
    LaneTrial trial(system, random);
    accepted += trial.compare_steps() ? 1 : 0;
  }
  EXPECT_GT(accepted, seeds / 2);
}

TEST(Lanes, DivideExactlyUpToTheirLimitAndDeclineBeyondIt) {
  for (const Value largest : {Value{3}, Value{0x7fffffff}, Value{0x80000000}}) {
    System system;
    Expressions& graph = system.expressions;
    const Expr dividend = system.read(system.add_variable({"x", {}, {1 - largest, largest}}));
    const Expr divisor = system.read(system.add_variable({"y", {}, {-9, 9}}));
    for (const Expr value : {graph.divide(dividend, divisor), graph.remainder(dividend, divisor),
                             graph.remainder(divisor, dividend)}) {
      system.transitions.push_back({.blocks = {{{{Expressions::yes, {{0, value}}}}}}});
    }
    Random random(1);
    EXPECT_EQ(LaneTrial(system, random).compare_steps(), largest <= 0x7fffffff);
  }
}

}  // namespace
}  // namespace doxa
