#pragma once

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// How the coalition of `formula`, a CanForce that is true in `starts`, wins from each: a rule for
/// each state that play reaches. Nothing if there is no move to make.
std::optional<Strategy> winning_strategy(Labeller& labeller, const Formula& formula,
                                         const std::vector<StateId>& starts);

}  // namespace doxa::explicit_engine
