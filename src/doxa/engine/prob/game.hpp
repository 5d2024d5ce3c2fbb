#pragma once

#include "doxa/engine/prob/context.hpp"

namespace doxa::prob_engine {

/// Answers a CanForce whose coalition makes every choice of the model, against the worst outcomes.
Answer solve_game(const Formula& formula, const Context& context,
                  explicit_engine::Labeller& labeller);

}  // namespace doxa::prob_engine
