#pragma once

#include <optional>

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// Evidence that `formula` has `value` in an initial state, as the labeller has found. A truth that
/// no run can show, such as a universal one, has none.
std::optional<Evidence> explain(Labeller& labeller, const Formula& formula, bool value);

/// How many further searches the support of a proof may take in a space of this size.
inline std::size_t affordable_searches(std::size_t states) {
  return std::min<std::size_t>(256, (std::size_t{1} << 16) / (states + 1));
}

/// How the coalition of `formula`, a CanForce that is true in `starts`, wins from each: a rule for
/// each state that play reaches. There may be no move to make.
Strategy winning_strategy(Labeller& labeller, const Formula& formula,
                          const std::vector<StateId>& starts);

}  // namespace doxa::explicit_engine
