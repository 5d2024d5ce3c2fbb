#pragma once

#include <functional>
#include <map>

#include "doxa/lang/labs/control.hpp"
#include "doxa/lang/labs/ranges/interval.hpp"

namespace doxa::labs {

/// Runs one edge on intervals in place of numbers, for all agents of a species at once. Conditions
/// narrow the scalars that they compare; the cells of an array share one interval.
class AbstractStep {
 public:
  struct StepContext {
    const Program& program;
    const Species& species;
    /// What the acting agent may read in a variable before the step.
    std::function<Interval(DeclarationId)> before;
    /// What any agent may hold in it at any time.
    const std::vector<Interval>& anywhere;
    /// Collects the numbers that values are compared with.
    std::set<Value>& thresholds;
  };

  /// What is known beyond the context, by DeclarationId; `id` and the locals follow those.
  using Facts = std::map<std::size_t, Interval>;

  explicit AbstractStep(StepContext context) : context_(std::move(context)) {}

  /// The facts after the step; nothing if it can never be taken.
  std::optional<Facts> run(const Edge& edge);

 private:
  /// The facts where a condition is true and where it is false; nothing where it cannot be.
  struct Split {
    std::optional<Facts> yes;
    std::optional<Facts> no;
  };

  std::size_t self_key() const { return context_.program.declarations.size(); }
  std::size_t local_key(Value slot) const { return self_key() + 1 + slot; }
  std::optional<std::size_t> key_of(const Term& term) const;
  Interval lookup(std::size_t key, const Facts& facts) const;

  Interval value(const Term& term, const Facts& facts);
  Interval read(const Term& variable, const Facts& facts) const;
  Split split(const Term& condition, const Facts& facts);
  Split split_comparison(const Term& comparison, const Facts& facts);
  bool narrow(const Term& term, const Interval& allowed, Facts& facts) const;
  void exclude_undef(const Term& term, Facts& facts) const;
  bool execute(const Statement& statement, Facts& facts);
  void note_threshold(const Interval& compared);

  StepContext context_;
};

}  // namespace doxa::labs
