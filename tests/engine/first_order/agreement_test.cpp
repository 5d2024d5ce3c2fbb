#include <gtest/gtest.h>

#include "doxa/lang/omas/model.hpp"
#include "doxa/lang/omas/state_text.hpp"
#include "doxa/model/narrator.hpp"
#include "engine/first_order/naive_open_system.hpp"
#include "engine/first_order/random_open_system.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"

namespace doxa::testing {
namespace {

const omas::Specification& specification_of(const LoadedFile& file) {
  return dynamic_cast<const omas::OpenModel&>(*file.subjects().at(0).model).specification();
}

/// Replay and the simulator find steps in ways of their own.
void expect_same_steps(const LoadedFile& file, const NaiveOpenSystem& naive, Random& random) {
  const auto narrator = file.subjects()[0].model->space().narrator();
  Stepper* const stepper = &narrator->stepper();
  const auto state_of = [&](std::size_t number) {
    const NaiveOpenSystem::World& world = naive.states()[number];
    return narrator->load(omas::save_state({world.begin(), world.end()}, specification_of(file)))
        .value();
  };
  for (int i = 0; i < 10 && !naive.states().empty(); ++i) {
    const std::size_t from = random.below(naive.states().size());
    const State source = state_of(from);
    EXPECT_EQ(stepper->is_initial(source.data()), naive.is_initial(from));
    EXPECT_EQ(stepper->is_stop(source.data()), naive.successors(from).empty());
    std::set<State> targets;
    for (const std::size_t to : naive.successors(from)) {
      EXPECT_TRUE(stepper->is_step(source.data(), targets.insert(state_of(to)).first->data()));
    }
    const State other = state_of(random.below(naive.states().size()));
    EXPECT_EQ(stepper->is_step(source.data(), other.data()), targets.contains(other));
    std::vector<Hazard> hazards;
    if (State next(1); stepper->sample_step(source.data(), random, next.data(), hazards)) {
      EXPECT_TRUE(targets.contains(next));
    }
  }
}

void expect_same_counts(const Census& census, const NaiveOpenSystem& naive) {
  std::size_t transitions = 0;
  for (std::size_t state = 0; state < naive.states().size(); ++state) {
    transitions += naive.successors(state).size();
  }
  EXPECT_EQ(census.states, std::to_string(naive.states().size()));
  EXPECT_EQ(census.transitions, std::to_string(transitions));
}

TEST(FirstOrder, AgreesWithANaiveCheckerOverConcreteNames) {
  const std::size_t most_work = random_scale() > 1 ? 150'000 : 12'000;
  std::map<std::string, std::size_t> tally;
  for (std::uint64_t seed = 0; seed < 70 * random_scale() && !HasFailure(); ++seed) {
    Random random(seed);
    RandomOpenSystem writer(random);
    std::string text = writer.model();
    for (int i = 0; i < 10; ++i) {
      text += "property p" + std::to_string(i) + ": " + writer.property() + ";\n";
    }
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    const LoadedFile file(request_for("random.omas", text));
    ASSERT_TRUE(file.ok()) << render(file.diagnostics().back());

    const std::size_t spare = seed % 3;
    NaiveOpenSystem naive(specification_of(file), specification_of(file).stock_size() + spare,
                          most_work);
    if (naive.status() == NaiveOpenSystem::Status::TooLarge) {
      continue;
    }
    const Checked reduced = check_loaded(file, {.engine = "auto"});
    if (naive.status() == NaiveOpenSystem::Status::Unbounded) {
      EXPECT_TRUE(reduced.mentions("is not 2-bounded")) << reduced.messages();
      ++tally["unbounded"];
      continue;
    }
    EXPECT_TRUE(reduced.mentions("is 2-bounded")) << reduced.messages();
    std::string expected;
    for (const Property& property : file.subjects()[0].properties) {
      expected += naive.satisfies(property.formula) ? 'H' : 'V';
      ++tally[expected.substr(expected.size() - 1)];
    }
    EXPECT_EQ(reduced.truths(), expected);
    EXPECT_EQ(reduced.states(), explore_loaded(file, {.engine = "auto"}).states());
    expect_same_steps(file, naive, random);
    if (spare == 0) {
      const Checked plain = check_loaded(file, {.engine = "auto", .reduce = false});
      EXPECT_EQ(plain.truths(), expected);
      expect_same_counts(plain.census(), naive);
    }

    // Under a bound that is too low, whatever is still decided must be right.
    const std::string cut =
        check_text("random.omas", text, {.parameters = {{"b", "1"}}, .engine = "auto"}).truths();
    for (std::size_t i = 0; i < expected.size(); ++i) {
      EXPECT_TRUE(cut[i] == 'U' || cut[i] == expected[i]) << cut << " " << expected;
      ++tally[cut[i] == 'U' ? "unknown when cut" : "decided when cut"];
    }
  }
  for (const char* kind : {"H", "V", "unbounded", "unknown when cut", "decided when cut"}) {
    EXPECT_GE(tally[kind], 5 * random_scale()) << kind;
    RecordProperty(kind, static_cast<int>(tally[kind]));
  }
}

}  // namespace
}  // namespace doxa::testing
