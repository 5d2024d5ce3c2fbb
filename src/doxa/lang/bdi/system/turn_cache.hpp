#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/system/turns.hpp"

namespace doxa::bdi {

/// One thread's memory of turns. There are far fewer configurations than global states, so nearly
/// every step is a look-up in an array. What it returns stays valid until trim().
class TurnCache {
 public:
  explicit TurnCache(const MultiAgentSystem& mas) : maker_(mas), shared_(mas.turns()) {}

  TurnMaker& maker() { return maker_; }

  const Turn& agent_turn(Word config_id, Term world) {
    const Turn* turn = shared_.find(config_id);
    return turn != nullptr ? *turn : find_agent_turn(config_id, world);
  }
  const Turn& environment_turn(Term world, bool idle);
  const Turn& input_turn(AgentId agent, Term world, bool idle);
  Word receive(Word config_id, const Stimulus& stimulus);
  bool is_idle(Word config_id);
  /// Whether the agent can go on for ever, or very long, without letting the scheduler switch.
  bool can_monopolise(Word config_id, Term world);

  /// Forgets everything if it has grown large.
  void trim();

 private:
  using Key = std::uint64_t;
  static Key key_of(Word high, Word low) { return (Key{high} << 32) | low; }

  const Turn& find_agent_turn(Word config_id, Term world);

  TurnMaker maker_;
  LazyTable<Turn>& shared_;
  std::deque<Turn> turns_;
  std::size_t transitions_ = 0;
  std::unordered_map<Key, const Turn*> by_config_and_world_;
  std::unordered_map<Key, const Turn*> of_environment_;
  std::unordered_map<Key, const Turn*> of_inputs_;
  std::unordered_map<Key, Word> received_[3];  ///< By Stimulus::Kind.
  std::unordered_map<Word, bool> idle_;
  std::unordered_map<Key, std::size_t> solo_lengths_;
};

}  // namespace doxa::bdi
