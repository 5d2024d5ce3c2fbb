#pragma once

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// How the coalition of `formula`, a CanForce that is true in `starts`, wins from each: a rule for
/// each state that play reaches. There may be no move to make.
Strategy winning_strategy(Labeller& labeller, const Formula& formula,
                          const std::vector<StateId>& starts);

}  // namespace doxa::explicit_engine
