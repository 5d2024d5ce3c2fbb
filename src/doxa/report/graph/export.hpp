#pragma once

#include <functional>
#include <string_view>

#include "doxa/evidence/data/state_graph.hpp"

namespace doxa {

/// Takes a text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// Graphviz. A node lists its state's facts, and an edge says who does what.
void write_dot(const StateGraph& graph, std::string_view title, const TextSink& write);
/// Aldebaran. The format has one initial state; where there are more, an extra state leads to them.
void write_aut(const StateGraph& graph, const TextSink& write);

// PRISM's explicit files, for a decision process. A state without a step gets a loop. PRISM gives
// initial states no weights, so a graph with an opening gets a last state, from which it starts.

void write_prism_transitions(const StateGraph& graph, const TextSink& write);
/// A variable for each fact. Values that are neither numbers nor truth values are numbered.
void write_prism_states(const StateGraph& graph, const TextSink& write);
/// "init", "deadlock", and a label for each atom of the formula.
void write_prism_labels(const StateGraph& graph, const Formula& labelled, const TextSink& write);

}  // namespace doxa
