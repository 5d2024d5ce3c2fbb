#include "doxa/report/html/graph_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/report/text/story.hpp"

namespace doxa::html {
namespace {

constexpr std::size_t most_choices_told = 24;

Data state_data(const StateGraph& graph, Word id, StringTable& strings) {
  std::vector<std::uint32_t> facts;
  for (const Fact& fact : graph.stepper().describe(graph.state(id))) {
    for (const std::string* text : {&fact.owner, &fact.group, &fact.name, &fact.value}) {
      facts.push_back(strings.number_of(*text));
    }
  }
  const std::span<const StateGraph::Choice> all = graph.choices(id);
  Data choices = Data::array();
  for (const StateGraph::Choice& choice : all.first(std::min(all.size(), most_choices_told))) {
    Data outcomes = Data::array();
    for (const auto& [target, probability] : graph.outcomes(choice)) {
      outcomes.push_back({{"target", target}, {"probability", probability}});
    }
    const StepStory story = graph.stepper().describe_choice(graph.state(id), choice.listed_at);
    choices.push_back(
        {{"text", strings.number_of(deeds_text(story.deeds))}, {"outcomes", std::move(outcomes)}});
  }
  return {{"facts", facts}, {"choiceCount", all.size()}, {"choices", std::move(choices)}};
}

}  // namespace

Data graph_data(const StateGraph& graph, StringTable& strings) {
  Data states = Data::array();
  for (Word id = 0; id < graph.size(); ++id) {
    states.push_back(state_data(graph, id, strings));
  }
  return {{"initial", graph.initial_count()}, {"states", std::move(states)}};
}

std::vector<Word> nodes_on(const Trace& trace, const StateGraph& graph) {
  std::vector<Word> nodes;
  for (const State& state : trace.states) {
    Word id = 0;
    while (id < graph.size() && !std::equal(state.begin(), state.end(), graph.state(id))) {
      ++id;
    }
    if (id == graph.size()) {
      return {};
    }
    nodes.push_back(id);
  }
  return nodes;
}

Arrows arrows_of(const StateGraph& graph) {
  Arrows arrows;
  for (Word id = 0; id < graph.size(); ++id) {
    for (const StateGraph::Choice& choice : graph.choices(id)) {
      for (const StateGraph::Outcome& outcome : graph.outcomes(choice)) {
        arrows.emplace(id, outcome.target);
      }
    }
  }
  return arrows;
}

std::string outline_for_layout(Word states, Word initial_states, const Arrows& arrows) {
  // The limits on iterations keep a tangled graph from taking seconds.
  std::string text =
      "digraph {\nrankdir=LR; nodesep=0.16; ranksep=0.3; nslimit=2; mclimit=0.3\n"
      "node [shape=circle, fixedsize=true, width=0.36, label=\"\"]\nedge [arrowsize=0.6]\n";
  for (Word id = 0; id < states; ++id) {
    text += fmt::format("{}\n", id);
  }
  text += initial_states == 1 ? "{rank=source; 0}\n" : "";
  for (const auto& [from, to] : arrows) {
    text += fmt::format("{} -> {}\n", from, to);
  }
  return text + "}\n";
}

}  // namespace doxa::html
