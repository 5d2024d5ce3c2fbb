// Every engine against the naive checkers, on random models in every language. See docs/testing.md.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "soak/audit.hpp"
#include "soak/questions.hpp"
#include "soak/settings.hpp"
#include "soak/shrinker.hpp"
#include "support/random_scale.hpp"

namespace doxa::soak {
namespace {

struct Family {
  const char* name;
  Draft (*draft)(Random&);
};

void PrintTo(const Family& family, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << family.name;
}

constexpr Family families[] = {
    {"can", draft_can},
    {"can_uncertain", draft_uncertain_can},
    {"ispl_multi_assignment", draft_multi_assignment},
    {"ispl_single_assignment", draft_single_assignment},
    {"ispl_interleaved", draft_interleaved},
    {"ispl_processes", draft_processes},
    {"labs", draft_labs},
    {"labs_swarm", draft_swarm},
    {"gwendolen", draft_gwendolen},
    {"eass", draft_eass},
    {"agentspeak", draft_agentspeak},
    {"goal", draft_goal},
    {"mixed_agents", draft_mixed_agents},
    {"omas", draft_open_system},
    {"omas_traps", draft_open_system_with_traps},
};

/// Some models are large enough for a search to take many states at once, and a few for threads to
/// share its levels.
StateRange size_for(std::uint64_t seed) {
  if (seed % 20 == 19) {
    return {1000, 5000};
  }
  return seed % 5 == 4 ? StateRange{300, 1000} : StateRange{16, 300};
}

/// The first draft that fits. With each that does not, a smaller one will do.
Sample sample_of(const Family& family, StateRange states, Random& random) {
  for (;;) {
    if (std::optional<Sample> sample = with_questions(family.draft(random), states, random)) {
      return *sample;
    }
    states.least -= states.least / 5;
  }
}

void count_sample(Reference& reference, Tally& tally) {
  ++tally["models"];
  tally["models, fair"] += reference.is_fair() ? 1 : 0;
  tally["models, with faults"] += reference.has_gaps() ? 1 : 0;
  tally["models, with stops"] += reference.stop_count() > 0 ? 1 : 0;
  tally["states"] += reference.space().size();
  for (std::size_t i = 0; i < reference.property_count(); ++i) {
    if (const std::optional<Verdict> verdict = reference.expectation(i).verdict) {
      ++tally["pairs"];
      ++tally[fmt::format("pairs, {}", to_string(*verdict))];
    }
  }
}

std::string told(const Flaw& flaw, const Sample& sample, const Trial& trial) {
  return fmt::format("{}; {}\n{}{}", flaw.kind, flaw.detail, sample.text(), trial.text());
}

std::string shrunk_failure(const Sample& sample, const Trial& trial, Flaw flaw,
                           std::size_t most_states) {
  // The formulas hold the numbers of agents, so those must stay as they are.
  const std::vector<std::string> agents = Reference::of(sample, most_states)->agent_names();
  const auto fails = [&](const Sample& smaller) {
    try {
      Tally ignored;
      const std::unique_ptr<Reference> reference = Reference::of(smaller, most_states);
      const std::optional<Flaw> found = reference && reference->agent_names() == agents
                                            ? audit(smaller, *reference, trial, ignored)
                                            : std::nullopt;
      if (found && found->kind == flaw.kind) {
        flaw = *found;
        return true;
      }
      return false;
    } catch (const DoesNotLoad&) {
      return false;
    }
  };
  const Sample smallest = shrink(sample, fails);
  return told(flaw, smallest, trial);
}

class Soak : public ::testing::TestWithParam<Family> {
 protected:
  static void TearDownTestSuite() {  // NOLINT(readability-identifier-naming)
    for (const auto& [name, count] : tally) {
      fmt::print("{:>10}  {}\n", count, name);
    }
  }

  static inline Tally tally;
};

TEST_P(Soak, EveryEngineAgreesWithTheReference) {
  const std::size_t earlier_pairs = tally["pairs"];
  reductions_applied().clear();
  const std::uint64_t first = setting("DOXA_SOAK_SEED", 0);
  const std::uint64_t end = first + setting("DOXA_SOAK_MODELS", std::ceil(random_scale()));
  for (std::uint64_t seed = first; seed < end && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    if (setting("DOXA_SOAK_MODELS", 0) > 0) {
      name_on_crash(seed);
    }
    Random random(seed, std::string_view(GetParam().name).size());
    const std::size_t most_states = 4 * size_for(seed).most;
    const Sample sample = sample_of(GetParam(), size_for(seed), random);
    const std::unique_ptr<Reference> reference = Reference::of(sample, most_states);
    if (!reference) {
      continue;
    }
    count_sample(*reference, tally);
    for (const Trial& trial : trials_for(*reference, random)) {
      if (const std::optional<Flaw> flaw = audit(sample, *reference, trial, tally)) {
        ADD_FAILURE() << (setting("DOXA_SOAK_SHRINK", 1) == 0
                              ? told(*flaw, sample, trial)
                              : shrunk_failure(sample, trial, *flaw, most_states));
        break;
      }
    }
  }
  for (const auto& [name, count] : reductions_applied()) {
    tally["reduced by " + name] += count;
  }
  tally[std::string("pairs in ") + GetParam().name] = tally["pairs"] - earlier_pairs;
  EXPECT_GT(tally["pairs"], earlier_pairs);
}

INSTANTIATE_TEST_SUITE_P(Languages, Soak, ::testing::ValuesIn(families),
                         [](const auto& each) { return each.param.name; });

TEST(Harness, GivesBothReductionsSomethingToLeaveOut) {
  reductions_applied().clear();
  for (std::uint64_t seed = 0; seed < 10 && reductions_applied().size() < 2; ++seed) {
    Random random(seed);
    const Sample sample = sample_of({"processes", draft_processes}, {8, 100}, random);
    for (const Trial& trial : trials_for(*Reference::of(sample, 100), random)) {
      if (trial.name == "explicit, reduced") {
        trial.run(*sample.load());
      }
    }
  }
  EXPECT_GT(reductions_applied()["partial order"], 0U);
  EXPECT_GT(reductions_applied()["symmetry"], 0U);
}

TEST(Harness, CatchesAnEngineThatLiesAndShrinksTheSample) {
  const Trial liar{"liar", "explicit", {}, 0, [](const Task& task) {
                     for (std::size_t i = 0; i < task.properties.size(); ++i) {
                       task.observer.answer(i, {Verdict::Holds});
                     }
                   }};
  const Formula lit = Formula::atom(0, "lit");
  const Sample sample{
      .files = {{"lamp.can",
                 "// Belief bases\n1. dusk\n// Events\ngo\n// Plans\ngo : dusk <- press; rest.\n"
                 "// Actions\npress : true <- <{}, {lit}>\nrest : true <- <{dusk}, {}>\n"}},
      .formulas = {unary(Op::EF, lit), binary(Op::And, unary(Op::AF, lit), unary(Op::AG, lit))}};
  Tally tally;
  const std::optional<Flaw> flaw = audit(sample, *Reference::of(sample, 100), liar, tally);
  ASSERT_TRUE(flaw);
  const std::string message = shrunk_failure(sample, liar, *flaw, 100);
  EXPECT_TRUE(message.starts_with("a wrong verdict")) << message;
  EXPECT_NE(message.find("lamp.can -f 'lit'\n"), std::string::npos) << message;
  EXPECT_EQ(message.find("rest"), std::string::npos) << message;
}

}  // namespace
}  // namespace doxa::soak
