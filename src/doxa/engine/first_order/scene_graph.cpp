#include "doxa/engine/first_order/scene_graph.hpp"

namespace doxa::first_order_engine {

SceneGraph::SceneGraph(std::span<const Word> roots, bool stops_repeat, Context& context) {
  Budget& budget = context.budget();
  for (const Word root : roots) {
    node_for(root, budget);
  }
  std::vector<StateId> gaps;
  std::size_t steps_seen = 0;
  while (edges_.count < store_.size() && context.afford(steps_seen) == steps_seen) {
    budget.check();
    const auto node = static_cast<StateId>(edges_.count);
    const Context::Steps& steps = context.steps_from(packed(node));
    edges_.starts.reserve(node + 2);
    edges_.targets.reserve(steps_seen + steps.targets.size() + 1);
    edges_.stops.extend(node + 1);
    for (const Word target : steps.targets) {
      edges_.targets[steps_seen++] = node_for(target, budget);
    }
    if (!steps.complete) {
      gaps.push_back(node);
    } else if (steps.targets.empty()) {
      edges_.stops.insert(node);
      edges_.targets[steps_seen++] = node;
    }
    edges_.starts[++edges_.count] = steps_seen;
  }

  graph_.stops_repeat = stops_repeat;
  graph_.open = explicit_engine::StateSet(store_.size());
  for (const StateId gap : gaps) {
    graph_.open.insert(gap);
  }
  for (std::size_t node = edges_.count; node < store_.size(); ++node) {
    graph_.open.insert(node);
  }
}

StateId SceneGraph::node_for(Word packed, Budget& budget) {
  if (packed >= nodes_.size()) {
    nodes_.resize(packed + std::size_t{1}, explicit_engine::no_state);
  }
  if (nodes_[packed] == explicit_engine::no_state) {
    if (const std::uint64_t limit = budget.limits().states; limit != 0 && store_.size() >= limit) {
      throw Stopped(StopReason::States);
    }
    nodes_[packed] = store_.add(&packed, explicit_engine::no_state, budget);
  }
  return nodes_[packed];
}

}  // namespace doxa::first_order_engine
