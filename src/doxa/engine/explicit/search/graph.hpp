#pragma once

#include <algorithm>
#include <span>

#include "doxa/engine/explicit/store/state_store.hpp"

namespace doxa::explicit_engine {

/// The distinct successors of states 0, 1, 2…, one list after another. A stop lists itself.
struct EdgeLists {
  PageArray<std::uint64_t> starts{1};  ///< One more than there are lists.
  PageArray<StateId> targets;
  std::size_t count = 0;
  StateSet stops;

  /// Adds the list of the next state, on one thread.
  void add(std::span<const StateId> successors, bool is_stop) {
    const auto state = static_cast<StateId>(count++);
    stops.extend(count);
    if (is_stop) {
      stops.insert(state);
      successors = {&state, 1};
    }
    starts.reserve(count + 1);
    starts[count] = starts[state] + successors.size();
    targets.reserve(starts[count] + 1);
    std::ranges::copy(successors, &targets[starts[state]]);
  }
};

/// What is known of a state space: a view of reachable states and of steps between them.
struct Graph {
  const StateStore& states;
  const EdgeLists& edges;
  /// The states that may have successors beyond those listed: not yet expanded, or at a fault.
  StateSet open;
  /// The known initial states are the first so many.
  std::size_t initial_count = 0;
  bool has_all_initial_states = false;
  bool stops_repeat = false;

  std::size_t size() const { return states.size(); }
  bool is_complete() const { return has_all_initial_states && open.none(); }

  std::span<const StateId> successors(StateId state) const {
    if (state >= edges.count || (!stops_repeat && edges.stops[state])) {
      return {};
    }
    return {&edges.targets[edges.starts[state]], edges.starts[state + 1] - edges.starts[state]};
  }
};

}  // namespace doxa::explicit_engine
