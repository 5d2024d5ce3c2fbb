#pragma once

#include <optional>

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

/// Evidence that `formula` has `value` in an initial state, as the labeller has found. A truth that
/// no run can show, such as a universal one, has none.
std::optional<Evidence> explain(Labeller& labeller, const Formula& formula, bool value);

}  // namespace doxa::explicit_engine
