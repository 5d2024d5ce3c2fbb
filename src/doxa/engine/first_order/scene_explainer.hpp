#pragma once

#include "doxa/engine/first_order/scene_labeller.hpp"

namespace doxa::first_order_engine {

/// Evidence, with concrete names, that the closed `formula` has `value` in a reachable state, as
/// the labeller has found. A truth that no run can show, such as a universal one, has none.
std::optional<Evidence> explain_state(const Formula& formula, bool value, StateId state,
                                      SceneLabeller& labeller, Context& context);

Path path_of(const std::vector<Word>& run);

}  // namespace doxa::first_order_engine
