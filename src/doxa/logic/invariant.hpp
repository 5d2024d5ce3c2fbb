#pragma once

#include <optional>

#include "doxa/logic/formula.hpp"

namespace doxa {

/// The condition on single states, if `formula` says no more than that it always holds.
/// This reading is right only without fairness.
std::optional<Formula> invariant_of(const Formula& formula, bool stops_repeat);

}  // namespace doxa
