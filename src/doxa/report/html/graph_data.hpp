#pragma once

#include "doxa/evidence/listed_graph.hpp"
#include "doxa/report/html/data.hpp"

namespace doxa::html {

/// Each state's facts and choices.
Data graph_data(const StateGraph& graph, StringTable& strings);
/// The graph's number for each state of the trace. Empty unless it has them all.
std::vector<Word> nodes_on(const Trace& trace, const StateGraph& graph);

using Arrows = std::set<std::pair<Word, Word>>;
Arrows arrows_of(const StateGraph& graph);
/// The bare shape of a graph, for Graphviz. It holds no text of the user's.
std::string outline_for_layout(Word states, Word initial_states, const Arrows& arrows);

}  // namespace doxa::html
