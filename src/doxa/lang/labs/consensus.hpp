#pragma once

#include "doxa/lang/labs/syntax/syntax.hpp"

namespace doxa::labs {

/// Whether `term` is `forall T a, forall T b, f(a) = f(b) and g(a) = g(b) ...`. All agents agree if
/// they agree with the first, so such a predicate need not be written out for every pair.
bool is_consensus(const Term& term);

}  // namespace doxa::labs
