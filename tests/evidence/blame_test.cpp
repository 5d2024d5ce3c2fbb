// All that the HTML report says about the parts of a requirement must be true of the model.

#include "doxa/evidence/details/blame.hpp"

#include <gtest/gtest.h>

#include "doxa/api/registry.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/logic/printer.hpp"
#include "support/lasso.hpp"
#include "support/naive_checker.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

/// Compares each claim and each known value with the naive checker's.
class BlameAudit {
 public:
  BlameAudit(const std::vector<Trace>& traces, NaiveChecker& naive)
      : traces_(traces), naive_(naive) {}

  /// Returns how many claims it met.
  std::size_t audit(const RequirementPart& part) {
    const Blame& claim = *part.blame;
    SCOPED_TRACE("the part " + to_string(*part.formula));
    const Trace& trace = traces_[claim.site.trace];
    const std::vector<std::optional<bool>> truths = truths_along(*part.formula, trace);
    const std::vector<Truth>& shown = part.values[claim.site.trace];
    for (std::size_t i = 0; i < truths.size(); ++i) {
      const bool is_later = i >= std::min(claim.site.position, trace.loop.value_or(0));
      if (i == claim.site.position || (claim.is_lasting && is_later)) {
        EXPECT_EQ(truths[i], claim.value) << "the claim at " << i;
      }
      if (shown[i] != Truth::Unknown) {
        EXPECT_EQ(truths[i], shown[i] == Truth::True) << "the value at " << i;
      }
    }
    std::size_t claims = 1;
    for (const RequirementPart& operand : part.operands) {
      claims += operand.blame ? audit(operand) : 0;
    }
    return claims;
  }

 private:
  std::vector<std::optional<bool>> truths_along(const Formula& formula, const Trace& trace) {
    std::unordered_map<Formula, NaiveChecker::Set, FormulaHash> labels;
    const std::size_t last = naive_.index_of(trace.states.back());
    const bool rests = !trace.loop && trace.stops && naive_.is_step(last, last);
    return evaluate_along(formula, trace.states.size(),
                          rests ? trace.states.size() - 1 : trace.loop,
                          [&](const Formula& part, std::size_t position) -> bool {
                            if (!labels.contains(part)) {
                              labels[part] = naive_.label(part);
                            }
                            return labels[part][naive_.index_of(trace.states[position])];
                          });
  }

  const std::vector<Trace>& traces_;
  NaiveChecker& naive_;
};

TEST(Blame, AgreesWithTheNaiveCheckerOnRandomModels) {
  std::size_t explained = 0;
  std::size_t claims = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale() && !HasFailure(); ++seed) {
    Random random(seed);
    const SystemModel model(random_system(random, {.max_states = 24}));
    RandomFormulas formulas(random, {.agents = 2, .knowledge = true});
    const std::vector<Formula> fairness(seed % 4 == 0 ? 1 : 0, formulas.atom());
    std::vector<Property> properties(8);
    for (Property& property : properties) {
      property.formula = random.one_in(2) ? formulas.ctl(3) : formulas.ctl_star(3);
    }
    Budget budget;
    Recording keeper;
    const std::string engine = seed % 3 == 0 ? "bdd" : "explicit";
    std::ranges::find(registered_engines(), engine, &Engine::name)
        ->check({model, properties, fairness, {}, budget, keeper});

    NaiveChecker naive(model.space(), fairness);
    const std::unique_ptr<Narrator> narrator = model.space().narrator();
    for (const auto& [index, answer] : keeper.answers) {
      if (!answer.evidence || answer.evidence->paths.empty()) {
        continue;
      }
      const Formula& formula = properties[index].formula;
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + to_string(formula));
      const Explanation told = TraceBuilder(model.space(), *narrator, false).tell(*answer.evidence);
      Submodel submodel(std::span(answer.evidence->paths).first(told.traces.size()), model.space(),
                        narrator->stepper(), {});
      claims += BlameAudit(told.traces, naive)
                    .audit(requirement_tree(formula, answer.verdict == Verdict::Holds, told.traces,
                                            &submodel));
      ++explained;
    }
  }
  EXPECT_GT(explained, 100);
  EXPECT_GT(claims, 2 * explained) << "the claims rarely get past the outermost operator";
}

}  // namespace
}  // namespace doxa::testing
