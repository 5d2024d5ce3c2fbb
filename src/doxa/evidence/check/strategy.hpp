#pragma once

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/answer.hpp"
#include "doxa/model/model.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// Plays a strategy against every opponent, through the model's StateSpace alone.
class StrategyChecker {
 public:
  struct Result {
    std::optional<std::string> misfit;
    StrategyCheck extent = StrategyCheck::Partial;
  };

  /// It gives up on a large game after milliseconds of work or, if it is thorough, seconds.
  StrategyChecker(const Subject& subject, Narrator& narrator, bool is_thorough, Budget& budget)
      : subject_(subject), narrator_(narrator), is_thorough_(is_thorough), budget_(budget) {}

  /// The table must win its part of `property`, from a state that is initial or on the paths.
  Result check(const StrategyTable& table, std::span<const Path> paths, const Formula& property,
               Verdict verdict) const;
  /// The controller must win a CanForce, or attain the answer's value to within `precision`.
  Result check(const Answer& answer, const Formula& property, double precision) const;

 private:
  const Subject& subject_;
  Narrator& narrator_;
  bool is_thorough_;
  Budget& budget_;
};

}  // namespace doxa
