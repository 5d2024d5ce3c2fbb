#pragma once

#include <span>
#include <vector>

#include "doxa/engine/explicit/search/graph.hpp"
#include "doxa/model/state_space.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {

/// A graph as one coalition plays it. A move is one joint choice of the members, and the others
/// and the environment pick among its outcomes. A move without an outcome wins. Nothing is known
/// of the moves of an open state, so the bound asked for decides there.
class Game {
 public:
  using Move = std::size_t;

  Game(const Graph& graph, const std::vector<AgentId>& coalition, Stepper& stepper, Budget& budget);

  /// Where each move may lead into `set`.
  StateSet cannot_avoid(const StateSet& set, Bound bound) const;
  /// The least Z with Z = goal | (way & cannot_avoid(Z)).
  StateSet attractor(const StateSet& way, const StateSet& goal, Bound bound) const;
  /// The greatest Z within `way` from which the coalition can be driven, within `way`, to a state
  /// of Z in each of the fairness sets, or into `lost`. `winning` gets the moves out of that.
  StateSet fair_trap(StateSet way, const StateSet& lost, std::span<const StateSet> fairness,
                     Bound bound, std::vector<Move>* winning = nullptr) const;
  /// The least Z with Z = goal | (way & "some move leads only into Z"). `winning`, if given, gets
  /// for each state a move that brings the goal nearer.
  StateSet can_reach(const StateSet& way, const StateSet& goal, Bound bound,
                     std::vector<Move>* winning = nullptr) const;

  /// A move of `state` that leads only into `set`. There must be one.
  Move move_into(StateId state, const StateSet& set) const;
  std::span<const StateId> outcomes(Move move) const;
  /// A choice, in the order of Stepper::expand(), in which the members play this move.
  std::size_t choice_of(Move move) const { return moves_[move].choice; }

 private:
  struct MoveRecord {
    StateId state = 0;
    std::size_t choice = 0;
    std::size_t outcomes_end = 0;
  };

  void add_moves(StateId state, const std::vector<AgentId>& coalition, const StepList& steps);
  void index_moves_by_outcome();
  std::span<const Move> moves_into(StateId state) const;
  StateSet seeds(const StateSet& way, const StateSet& goal, Bound bound) const;

  const Graph& graph_;
  Budget& budget_;
  std::vector<Move> first_move_;  ///< By state, and one more.
  std::vector<MoveRecord> moves_;
  std::vector<StateId> outcomes_;
  std::vector<std::size_t> first_entering_;  ///< By state, and one more.
  std::vector<Move> entering_;
};

}  // namespace doxa::explicit_engine
