#pragma once

#include <vector>

#include "doxa/logic/formula.hpp"

namespace doxa {

/// An equivalent formula without Implies and Iff, in which Not stands only over an atom or over an
/// operator that has no dual: EU, AU, knowledge, Obliged, CanForce and Measure. Both sides
/// of an Iff appear twice, as shared nodes, so a walk over the result should remember what it saw.
Formula negation_normal_form(const Formula& formula);

/// State formulas whose conjunction is `formula`, a state formula: And is pulled out through All,
/// Globally, Next, AG, AX and knowledge. Engines check them apart.
std::vector<Formula> conjuncts_of(const Formula& formula);

}  // namespace doxa
