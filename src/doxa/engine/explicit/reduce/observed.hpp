#pragma once

#include <optional>
#include <span>

#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

Observed observed_by(std::span<const Formula> formulas, std::span<const Formula> fairness);

/// A condition on one state that implies `formula` if every run ends in a stop that meets it and
/// then repeats: `p` for `F p`, or for `AG (q -> AF p)`.
std::optional<Formula> sufficient_at_stops(const Formula& formula);

}  // namespace doxa::explicit_engine
