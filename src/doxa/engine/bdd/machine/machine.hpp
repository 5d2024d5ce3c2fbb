#pragma once

#include <map>
#include <vector>

#include "doxa/engine/bdd/machine/relation.hpp"
#include "doxa/model/answer.hpp"
#include "doxa/model/system/state_layout.hpp"

namespace doxa::bdd_engine {

/// Single states, each a successor of the one before.
using Walk = std::vector<Bdd>;

/// A System as diagrams, and the layers of the one breadth-first search that all questions share.
class Machine {
 public:
  /// The moves of a coalition in a game, with the coalition's inputs left in.
  struct Moves {
    std::vector<VariableId> inputs;
    Bdd input_bits;
    Bdd allowed;  ///< Pairs of a state and a move that the others can answer.
    Relation outcomes;
  };

  Machine(const Structure& structure, const Order& order, const Tuning& tuning);

  const System& system() const { return symbols_.system(); }
  Symbols& symbols() { return symbols_; }
  const Bdd& initial() const { return initial_; }
  const Relation& steps() const { return steps_; }
  /// Some of the steps, among them all that lie on a cycle. It may be steps() itself.
  const Relation& recurrent_steps();

  /// The states that are one step further out than all layers.
  const Bdd& next_layer();
  /// Returns false if the next layer is empty.
  bool add_layer();
  /// The steps from an initial state to the last layer.
  std::size_t depth() const { return layers_.size() - 1; }
  const Bdd& last_layer() const { return layers_.back(); }
  const Bdd& layered() const { return layered_; }
  /// Takes note that these are all the reachable states.
  void set_reachable(const Bdd& states);

  /// A shortest walk from an initial state to one of `targets`, of which some must be reachable.
  Walk walk_to(const Bdd& targets);
  Path path_of(const Walk& walk) const;

  const Moves& moves_of(const std::vector<AgentId>& coalition);
  /// The cube of the state bits that none of the agents sees, or that some does not see.
  const Bdd& hidden_from_all(const std::vector<AgentId>& agents);
  Bdd hidden_from_some(const std::vector<AgentId>& agents);

 private:
  Relation outcomes_of(const std::vector<VariableId>& own);

  Symbols symbols_;
  StateLayout layout_;
  Bdd state_cube_;
  Bdd initial_;
  Relation steps_;
  bool steps_are_costly_;
  std::optional<std::vector<bool>> may_recur_;  ///< By transition.
  std::optional<Relation> recurrent_steps_;
  std::optional<Relation> joint_moves_;  ///< With every input left in.
  std::vector<Bdd> layers_;
  Bdd layered_;
  std::optional<Bdd> next_layer_;
  Bdd reachable_ = Bdd::all();
  std::map<std::vector<AgentId>, Moves> moves_;
  std::map<std::vector<AgentId>, Bdd> hidden_;
};

}  // namespace doxa::bdd_engine
