#pragma once

#include "doxa/engine/checks/reducer.hpp"
#include "doxa/engine/explicit/store/state_store.hpp"

namespace doxa::checks_engine {

using explicit_engine::no_state;
using explicit_engine::StateId;

/// The reduced states that have been found after some runs of the model, and their steps.
class ExploredGraph {
 public:
  struct Node {
    std::uint64_t first_edge = 0;
    std::uint32_t edge_count = 0;
    bool is_open = true;    ///< It is yet to be expanded, or a hazard may hide some of its steps.
    bool puts_off = false;  ///< The reduction has left out some.
  };

  ExploredGraph(Reducer& reducer, std::size_t width, Budget& budget)
      : reducer_(reducer), budget_(budget), store_(width) {}

  /// The search goes on from the end of this run.
  void add_root(Path run);
  /// Lists its steps, in place of any that it had.
  void expand(StateId state, bool is_whole, std::vector<Hazard>& hazards);

  std::size_t size() const { return nodes_.size(); }
  std::size_t edge_count() const { return targets_.size(); }
  const Node& node(StateId state) const { return nodes_[state]; }
  State state(StateId state) const { return store_.state(state); }
  std::span<const StateId> successors(StateId state) const {
    return std::span(targets_).subspan(nodes_[state].first_edge, nodes_[state].edge_count);
  }
  /// The same steps again, each with its target.
  void retrace(StateId state, const std::function<void(Reducer::Trail, StateId)>& visit) const;

  /// No run to the state has fewer steps, among those that the reduction keeps.
  std::size_t depth(StateId state) const;
  Path run_to(StateId state) const;
  /// Goes on along these states, of which the first follows the end of the run.
  void extend(Path& run, std::span<const StateId> states) const;
  Reducer& reducer() const { return reducer_; }

 private:
  Reducer& reducer_;
  Budget& budget_;
  explicit_engine::StateStore store_;
  std::vector<Path> roots_;  ///< By state.
  std::vector<Node> nodes_;
  std::vector<StateId> targets_;
  std::vector<Word> batch_;
};

/// The strongly connected components of a graph. Each comes after all that it leads to.
struct Components {
  Components(const ExploredGraph& graph, Budget& budget);

  std::size_t size() const { return starts.size() - 1; }
  std::span<const StateId> members(std::size_t component) const {
    return std::span(states).subspan(starts[component], starts[component + 1] - starts[component]);
  }

  std::vector<std::uint32_t> of;  ///< By state.
  std::vector<StateId> states;
  std::vector<std::uint32_t> starts = {0};
};

}  // namespace doxa::checks_engine
