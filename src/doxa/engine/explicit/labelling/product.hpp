#pragma once

#include <vector>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/search/graph.hpp"
#include "doxa/logic/automaton.hpp"

namespace doxa::explicit_engine {

/// False if a run can be accepted only by reaching Automaton::accept_all.
inline bool accepts_cycles(const Automaton& automaton) {
  Automaton::Marks marks = 0;
  for (const std::vector<Automaton::Edge>& edges : automaton.edges) {
    for (const Automaton::Edge& edge : edges) {
      marks |= edge.target == automaton.accept_all ? 0 : edge.marks;
    }
  }
  return marks == automaton.all_marks;
}

/// A graph and an automaton run side by side. It is never built: searches walk it.
struct Product {
  struct Node {
    StateId state = 0;
    std::uint32_t phase = 0;  ///< The automaton's state.
    bool operator==(const Node&) const = default;
  };

  const Graph& graph;
  const Automaton& automaton;
  /// For each proposition, where it counts as false, then where it counts as true.
  std::vector<StateSet> literals;
  /// Where a run that reaches Automaton::accept_all is accepted.
  StateSet may_finish;
  /// An accepted cycle meets each of these.
  std::vector<StateSet> fairness;
  /// Accept a run that comes to an open state, since it might go on in any way.
  bool open_accepts = false;

  std::size_t size() const { return graph.size() * automaton.edges.size(); }
  std::size_t index(Node node) const { return node.phase * graph.size() + node.state; }
  const std::vector<Automaton::Edge>& edges(Node node) const { return automaton.edges[node.phase]; }

  const StateSet& states_of(Automaton::Literal literal) const {
    return literals[2 * literal.proposition + (literal.positive ? 1 : 0)];
  }

  bool allows(const Automaton::Edge& edge, StateId state) const {
    for (const Automaton::Literal literal : edge.guard) {
      if (!states_of(literal)[state]) {
        return false;
      }
    }
    return true;
  }

  /// Whether searches follow the edge from `state` to its successors.
  bool continues(const Automaton::Edge& edge, StateId state) const {
    return edge.target != automaton.accept_all && allows(edge, state);
  }

  /// The edge, if any, by which a run that has come to `node` is accepted there and then.
  const Automaton::Edge* finishing_edge(Node node) const {
    const bool open = open_accepts && graph.open[node.state];
    for (const Automaton::Edge& edge : edges(node)) {
      const bool last = edge.target == automaton.accept_all;
      if ((last ? may_finish[node.state] : open) && allows(edge, node.state)) {
        return &edge;
      }
    }
    return nullptr;
  }
};

inline std::vector<StateSet> bounds_of(std::span<const Bounds> labels, Bound bound) {
  return transformed(labels, [&](const Bounds& label) { return label[bound]; });
}

/// The runs that are surely accepted, or those that may be. `proposition` gives the label of each
/// of the automaton's, by its number.
Product product_of(const Graph& graph, const Automaton& automaton, const auto& proposition,
                   const Bounds& may_finish, std::span<const Bounds> fairness, Bound bound) {
  Product product{graph,
                  automaton,
                  {},
                  may_finish[bound],
                  bounds_of(fairness, bound),
                  bound == Bound::Possible};
  for (std::size_t i = 0; i < automaton.propositions.size(); ++i) {
    product.literals.push_back(~proposition(i)[other(bound)]);
    product.literals.push_back(proposition(i)[bound]);
  }
  return product;
}

}  // namespace doxa::explicit_engine
