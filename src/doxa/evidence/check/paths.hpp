#pragma once

#include <optional>
#include <string>

#include "doxa/model/answer.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// Replays evidence through a model's StateSpace, trusting nothing of the engine that gave it.
/// Each function returns the first thing that does not fit, or nothing if all is well.
class EvidenceCheck {
 public:
  EvidenceCheck(const Subject& subject, Stepper& stepper);

  /// `to` follows `from` or, if that is null, is initial. It stands at `position` in its path.
  std::optional<std::string> misfit_of_step(const State* from, const State& to,
                                            std::size_t position) const;
  /// The path starts in an initial state, unless it is support, takes real steps, and closes its
  /// loop.
  std::optional<std::string> misfit_of(const Path& path) const;
  /// All paths and links fit, every loop is fair, and together they prove the verdict, as far as
  /// paths can. With the verdict Unknown, the formula is not looked at.
  std::optional<std::string> misfit_of(const Evidence& evidence, const Formula& formula,
                                       Verdict verdict) const;

 private:
  bool follows(const State& from, const State& to) const;
  std::optional<std::string> unfairness_of(const Path& path) const;
  std::optional<std::string> link_misfit(const Evidence& evidence, std::size_t index) const;
  std::optional<std::string> formula_misfit(const Evidence& evidence, const Formula& formula,
                                            Verdict verdict) const;

  const Subject& subject_;
  const StateSpace& space_;
  Stepper& stepper_;
  StateSpace::Traits traits_;
};

}  // namespace doxa
