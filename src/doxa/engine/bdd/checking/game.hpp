#pragma once

#include <vector>

#include "doxa/engine/bdd/checking/region.hpp"
#include "doxa/logic/formula.hpp"
#include "doxa/model/evidence.hpp"

namespace doxa::bdd_engine {

/// The fixpoints of ATL, from the side of the coalition's opponents.
class Game {
 public:
  /// What the coalition must not let happen.
  struct Objective {
    Op op = Op::Next;  ///< The temporal operator of its aim.
    Bdd existing;
    Bdd missed;   ///< Where the aim's last operand fails.
    Bdd strayed;  ///< Where the first operand of an Until fails.
    std::vector<Bdd> fairness;
  };

  /// The states of `won` win by any move that cannot lead into `avoided`.
  struct Stage {
    Bdd won;
    Bdd avoided;
  };

  Game(const Region& region, const std::vector<AgentId>& coalition, Bound bound);

  const Region& region() const { return region_; }
  const Machine::Moves& moves() const { return moves_; }

  /// The states from which the coalition cannot force its aim. Also lists how the others win.
  Bdd thwarted(const Objective& objective, std::vector<Stage>* stages = nullptr) const;
  /// The pairs of a state of `from` and a move that cannot lead into `states`.
  Bdd moves_avoiding(const Bdd& states, const Bdd& from) const;

 private:
  Bdd cannot_avoid(const Bdd& states, const Bdd& from) const;
  Bdd attractor(const Bdd& way, Bdd goal) const;
  Bdd trap(Bdd way, const Bdd& lost, std::vector<Stage>* stages) const;
  Bdd fair_trap(Bdd way, const Bdd& lost, const std::vector<Bdd>& fairness,
                std::vector<Stage>* stages) const;

  const Region& region_;
  const Machine::Moves& moves_;
  Bound bound_;
};

/// Adds a decision list by which the coalition wins from all of `start`. Its rules cover the states
/// that they lead to, and name only the variables that tell those apart.
void add_winning_rules(const Game& game, const Game::Objective& objective, const Bdd& start,
                       bool wants_whole, Strategy& strategy);

}  // namespace doxa::bdd_engine
