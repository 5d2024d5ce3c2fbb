#pragma once

#include <string>
#include <vector>

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// Rules by which the coalition of `formula`, a CanForce that is true in `starts`, wins from each.
/// Empty under fairness, where a strategy may need to remember the past.
std::vector<std::string> winning_strategy(Labeller& labeller, const Formula& formula,
                                          const std::vector<StateId>& starts);

}  // namespace doxa::explicit_engine
