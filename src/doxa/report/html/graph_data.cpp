#include <fmt/core.h>

#include <algorithm>

#include "doxa/report/html/data.hpp"
#include "doxa/report/text/story.hpp"

namespace doxa::html {
namespace {

constexpr std::size_t most_choices_told = 24;

Json state_data(const StateGraph& graph, Word id, StringTable& strings) {
  std::vector<std::uint32_t> facts;
  for (const Fact& fact : graph.facts(id)) {
    for (const std::string* text : {&fact.owner, &fact.group, &fact.name, &fact.value}) {
      facts.push_back(strings.number_of(*text));
    }
  }
  const std::span<const StateGraph::Choice> all = graph.choices(id);
  Json choices = Json::array();
  for (const StateGraph::Choice& choice : all.first(std::min(all.size(), most_choices_told))) {
    Json outcomes = json_array(graph.outcomes(choice), [](const StateGraph::Outcome& outcome) {
      return Json{{"target", outcome.target}, {"probability", outcome.probability}};
    });
    choices.push_back({{"text", strings.number_of(deeds_text(graph.deeds(id, choice)))},
                       {"outcomes", std::move(outcomes)}});
  }
  return {{"facts", facts}, {"choiceCount", all.size()}, {"choices", std::move(choices)}};
}

/// The bare shape of a graph, for Graphviz. It holds no text of the user's.
std::string outline_for_layout(const StateGraph& graph) {
  // The limits on iterations keep a tangled graph from taking seconds.
  std::string text =
      "digraph {\nrankdir=LR; nodesep=0.16; ranksep=0.3; nslimit=2; mclimit=0.3\n"
      "node [shape=circle, fixedsize=true, width=0.36, label=\"\"]\nedge [arrowsize=0.6]\n";
  for (Word id = 0; id < graph.size(); ++id) {
    text += fmt::format("{}\n", id);
  }
  text += graph.initial_count() == 1 ? "{rank=source; 0}\n" : "";
  for (const auto& [from, to] : graph.arrows()) {
    text += fmt::format("{} -> {}\n", from, to);
  }
  return text + "}\n";
}

}  // namespace

Json graph_data(const StateGraph& graph, Shared& shared) {
  Json states = Json::array();
  for (Word id = 0; id < graph.size(); ++id) {
    states.push_back(state_data(graph, id, shared.strings));
  }
  shared.outlines.push_back(outline_for_layout(graph));
  return {{"initial", graph.initial_count()},
          {"states", std::move(states)},
          {"partial", std::ranges::any_of(graph.hazards, &Hazard::hides_steps)},
          {"layout", shared.outlines.size() - 1}};
}

}  // namespace doxa::html
