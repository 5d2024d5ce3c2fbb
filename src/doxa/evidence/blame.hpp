#pragma once

#include "doxa/evidence/check/valuation.hpp"

namespace doxa::html {

/// That a part of a requirement has a value somewhere in the evidence.
struct Claim {
  bool value = false;
  Site site;
  bool is_lasting = false;  ///< It has the value there and ever after.
  bool owns_trace = false;  ///< The trace was found for this claim, and for no other.
  /// Under a first-order quantifier: what its variable stands for.
  std::optional<Individual> individual;
};

/// By operand, the claims from which `claim` about `formula` follows. An operand has none if it
/// plays no part, or if the evidence does not show what part it plays.
std::vector<std::optional<Claim>> grounds_of(const Formula& formula, const Claim& claim,
                                             EvidenceValues& values);

}  // namespace doxa::html
