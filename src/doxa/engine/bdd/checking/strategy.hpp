#pragma once

#include "doxa/engine/bdd/checking/game.hpp"
#include "doxa/model/evidence.hpp"

namespace doxa::bdd_engine {

/// Adds a decision list by which the coalition wins from all of `start`. Its rules cover the states
/// that they lead to, and name only the variables that tell those apart.
void add_winning_rules(const Game& game, const Game::Objective& objective, const Bdd& start,
                       bool wants_whole, Strategy& strategy);

}  // namespace doxa::bdd_engine
