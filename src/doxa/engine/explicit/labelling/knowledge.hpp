#pragma once

#include <map>
#include <vector>

#include "doxa/engine/explicit/search/explorer.hpp"

namespace doxa::explicit_engine {

/// Which states of a graph the agents cannot tell apart.
class Knowledge {
 public:
  /// A state that `agents`, with their views pooled, cannot tell from the one before it.
  struct Hop {
    StateId state = 0;
    std::vector<AgentId> agents;
  };

  Knowledge(const Graph& graph, Explorer& explorer) : graph_(graph), explorer_(explorer) {}

  /// The states from which the agents of `formula`, a knowledge operator, cannot rule out some
  /// state in `targets`. Only the states in `existing` count, and they include the targets.
  StateSet cannot_exclude(const Formula& formula, const StateSet& targets,
                          const StateSet& existing);
  /// How they fail to: the fewest hops from `state` to a target.
  std::vector<Hop> chain(const Formula& formula, StateId state, const StateSet& targets,
                         const StateSet& existing);

 private:
  /// The states that look alike to some agents share a class.
  struct Partition {
    std::vector<AgentId> agents;
    std::vector<std::uint32_t> class_of;
    std::size_t classes = 0;
  };

  const Partition& partition(const std::vector<AgentId>& agents);
  std::vector<const Partition*> partitions(const Formula& formula);

  const Graph& graph_;
  Explorer& explorer_;
  std::map<std::vector<AgentId>, Partition> partitions_;
};

}  // namespace doxa::explicit_engine
