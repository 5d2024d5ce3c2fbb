#include "doxa/report/graph/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/report/text/story.hpp"

namespace doxa {
namespace {

/// Graphviz reads backslashes and entities inside quotes.
std::string dot_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (character == '"' || character == '\\') {
      escaped += '\\';
    }
    escaped += character;
    escaped += character == '&' ? "amp;" : "";
  }
  return escaped;
}

std::string dot_node(const StateGraph& graph, Word id) {
  std::string label = fmt::format("{}\\n", id);
  for (const Fact& fact : graph.facts(id)) {
    label += dot_escaped(fact_text(fact)) + "\\l";
  }
  return fmt::format("  s{} [label=\"{}\"{}{}];\n", id, label,
                     id < graph.initial_count() ? ", penwidth=3" : "",
                     graph.choices(id).empty() ? ", peripheries=2" : "");
}

/// A choice with several outcomes passes through a point.
std::string dot_edges(const StateGraph& graph, Word id, const StateGraph::Choice& choice) {
  const std::string label = dot_escaped(deeds_text(graph.deeds(id, choice)));
  const std::span<const StateGraph::Outcome> outcomes = graph.outcomes(choice);
  if (outcomes.size() == 1) {
    return fmt::format("  s{} -> s{} [label=\"{}\"];\n", id, outcomes.front().target, label);
  }
  const std::string point = fmt::format("c{}_{}", id, choice.listed_at);
  std::string text =
      fmt::format("  {0} [shape=point];\n  s{1} -> {0} [label=\"{2}\"];\n", point, id, label);
  for (const auto& [target, probability] : outcomes) {
    text +=
        fmt::format("  {} -> s{} [label=\"{:g}\", style=dashed];\n", point, target, probability);
  }
  return text;
}

}  // namespace

void write_dot(const StateGraph& graph, std::string_view title, const TextSink& write) {
  write(fmt::format("digraph \"{}\" {{\n  node [shape=box, style=rounded];\n", dot_escaped(title)));
  for (Word id = 0; id < graph.size(); ++id) {
    write(dot_node(graph, id));
    for (const StateGraph::Choice& choice : graph.choices(id)) {
      write(dot_edges(graph, id, choice));
    }
  }
  write("}\n");
}

void write_aut(const StateGraph& graph, const TextSink& write) {
  const bool needs_root = graph.initial_count() != 1;
  const Word root = needs_root ? graph.size() : 0;
  const Word root_edges = needs_root ? graph.initial_count() : 0;
  std::size_t edges = graph.outcome_count() + root_edges;
  for (const StateGraph::Choice& choice : graph.opening()) {
    edges -= choice.outcome_count;
  }
  write(fmt::format("des ({}, {}, {})\n", root, edges, graph.size() + (needs_root ? 1 : 0)));
  for (Word id = 0; id < graph.size(); ++id) {
    for (const StateGraph::Choice& choice : graph.choices(id)) {
      std::string label = printable(deeds_text(graph.deeds(id, choice)));
      // The format has no way to escape a quote.
      std::ranges::replace(label, '"', '\'');
      for (const StateGraph::Outcome& outcome : graph.outcomes(choice)) {
        write(
            fmt::format("({}, \"{}\", {})\n", id, label.empty() ? "step" : label, outcome.target));
      }
    }
  }
  for (Word id = 0; id < root_edges; ++id) {
    write(fmt::format("({}, \"init\", {})\n", root, id));
  }
}

}  // namespace doxa
