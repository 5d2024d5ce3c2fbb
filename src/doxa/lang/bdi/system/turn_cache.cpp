#include "doxa/lang/bdi/system/turn_cache.hpp"

#include <algorithm>
#include <unordered_set>

namespace doxa::bdi {
namespace {

constexpr std::size_t max_cached_transitions = std::size_t{1} << 20;
/// A run of this many steps without a switch counts as endless.
constexpr std::size_t endless_solo = 10'000;

}  // namespace

const Turn& TurnCache::find_agent_turn(Word config_id, Term world) {
  const Key key = key_of(config_id, world);
  if (const auto found = by_config_and_world_.find(key); found != by_config_and_world_.end()) {
    return *found->second;
  }
  Turn turn = maker_.agent_turn(config_id, world, false);
  if (!turn.uses_world) {
    return shared_.offer(config_id, std::move(turn));
  }
  transitions_ += 1 + turn.transitions.size();
  return *by_config_and_world_.emplace(key, &turns_.emplace_back(std::move(turn))).first->second;
}

const Turn& TurnCache::environment_turn(Term world, bool idle) {
  const Turn*& turn = of_environment_[key_of(world, idle ? 1 : 0)];
  if (turn == nullptr) {
    turn = &turns_.emplace_back(maker_.environment_turn(world, idle, false));
    transitions_ += 1 + turn->transitions.size();
  }
  return *turn;
}

const Turn& TurnCache::input_turn(AgentId agent, Term world, bool idle) {
  const Turn*& turn = of_inputs_[key_of(world, (2 * agent) + (idle ? 1 : 0))];
  if (turn == nullptr) {
    turn = &turns_.emplace_back(maker_.input_turn(agent, world, idle, false));
    transitions_ += 1 + turn->transitions.size();
  }
  return *turn;
}

Word TurnCache::receive(Word config_id, const Stimulus& stimulus) {
  auto& known_results = received_[static_cast<int>(stimulus.kind)];
  const Key key = key_of(config_id, stimulus.term);
  auto found = known_results.find(key);
  if (found == known_results.end()) {
    found = known_results.emplace(key, maker_.receive(config_id, stimulus)).first;
    ++transitions_;
  }
  return found->second;
}

bool TurnCache::is_idle(Word config_id) {
  auto found = idle_.find(config_id);
  if (found == idle_.end()) {
    found = idle_.emplace(config_id, maker_.is_idle(config_id)).first;
  }
  return found->second;
}

// Steps that do not yield change nothing but the mover's configuration and a dispatcher's world. A
// depth-first search finds the longest path in the graph of these pairs, up to `endless_solo`.
// Only exact lengths are remembered, so the answer does not depend on what was asked before.
bool TurnCache::can_monopolise(Word config_id, Term world) {
  if (const auto found = solo_lengths_.find(key_of(config_id, world));
      found != solo_lengths_.end()) {
    return found->second >= endless_solo;
  }
  struct Visit {
    Word config = 0;
    Term world = no_term;
    std::size_t tried = 0;
    std::size_t length = 0;
  };
  std::vector<Visit> path = {{config_id, world}};
  std::unordered_set<Key> on_path = {key_of(config_id, world)};
  while (!path.empty() && path.size() <= endless_solo) {
    Visit& visit = path.back();
    const std::vector<Transition>& transitions = agent_turn(visit.config, visit.world).transitions;
    if (visit.tried == transitions.size() || visit.length == endless_solo) {
      solo_lengths_[key_of(visit.config, visit.world)] = visit.length;
      on_path.erase(key_of(visit.config, visit.world));
      path.pop_back();
      continue;
    }
    const Transition& step = transitions[visit.tried];
    const Visit next{layout::config_of(step.config_word),
                     step.world == no_term ? visit.world : step.world};
    const auto found = solo_lengths_.find(key_of(next.config, next.world));
    if (step.yields) {
      ++visit.tried;
    } else if (found != solo_lengths_.end()) {
      visit.length = std::max(visit.length, std::min(found->second + 1, endless_solo));
      ++visit.tried;
    } else if (on_path.insert(key_of(next.config, next.world)).second) {
      path.push_back(next);
    } else {
      visit.length = endless_solo;
    }
  }
  return solo_lengths_.try_emplace(key_of(config_id, world), endless_solo).first->second >=
         endless_solo;
}

void TurnCache::trim() {
  if (transitions_ <= max_cached_transitions) {
    return;
  }
  transitions_ = 0;
  turns_.clear();
  by_config_and_world_.clear();
  of_environment_.clear();
  of_inputs_.clear();
  for (auto& results : received_) {
    results.clear();
  }
  idle_.clear();
  solo_lengths_.clear();
}

}  // namespace doxa::bdi
