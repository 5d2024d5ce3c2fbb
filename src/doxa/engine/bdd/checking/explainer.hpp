#pragma once

#include <optional>

#include "doxa/engine/bdd/checking/labeller.hpp"

namespace doxa::bdd_engine {

/// Shows that the formula has this value in an initial state. Nothing if there is no such state, or
/// if the formula holds and no run or strategy can show it.
std::optional<Evidence> evidence_for(Labeller& labeller, const Formula& formula, bool value,
                                     bool wants_whole_strategies);

}  // namespace doxa::bdd_engine
