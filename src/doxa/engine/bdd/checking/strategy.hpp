#pragma once

#include <string>
#include <vector>

#include "doxa/engine/bdd/checking/game.hpp"

namespace doxa::bdd_engine {

/// Rules by which the coalition wins from all of `start`; the first that applies is meant.
/// They cover the states that they lead to, and name only the variables that tell those apart.
/// Empty if there is nothing to choose, or if no rules without memory were found.
std::vector<std::string> winning_rules(const Game& game, const Game::Objective& objective,
                                       const Bdd& start);

}  // namespace doxa::bdd_engine
