#pragma once

#include "doxa/engine/first_order/context.hpp"

namespace doxa::first_order_engine {

/// The packed scenes that some roots lead to, found breadth first as far as the effort allows.
class SceneGraph {
 public:
  /// If `stops_repeat` is set, a scene without a successor follows itself.
  SceneGraph(std::span<const Word> roots, bool stops_repeat, Context& context);

  const explicit_engine::Graph& graph() const { return graph_; }
  Word packed(StateId node) const { return *store_[node]; }

 private:
  StateId node_for(Word packed, Budget& budget);

  explicit_engine::StateStore store_{1};
  explicit_engine::EdgeLists edges_;
  explicit_engine::Graph graph_{store_, edges_};
  std::vector<StateId> nodes_;  ///< By packed scene.
};

}  // namespace doxa::first_order_engine
