#pragma once

// A part of a formula is positive if making it truer can only make the whole truer, and negative if
// that can only make it falser. Each side of an Iff is both.

#include <functional>
#include <vector>

#include "doxa/logic/formula.hpp"

namespace doxa {

/// Visits each part once for each polarity that it has, from the outside in.
void visit_with_polarity(const Formula& formula,
                         const std::function<void(const Formula&, bool positive)>& visit);

/// `formula` with true in place of the negative occurrences of these atoms. Where they are false,
/// it implies `formula` whatever values they are given.
Formula assuming_the_worst(const Formula& formula, const std::vector<Formula>& atoms);

/// The conditions on one state that set off the formula's obligations: `p` in `G (p -> F q)`.
std::vector<Formula> triggers_of(const Formula& formula);

}  // namespace doxa
