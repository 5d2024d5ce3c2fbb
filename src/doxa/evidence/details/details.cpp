#include "doxa/evidence/details/details.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/evidence/details/blame.hpp"
#include "doxa/evidence/listed_graph.hpp"
#include "doxa/evidence/trace_builder.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_states_drawn = 120;
constexpr std::size_t most_arrows_drawn = 300;
constexpr std::size_t most_graphs_drawn = 8;
constexpr std::size_t most_states_for_coverage = 200'000;

// Details may take exploring until a quick command has taken this long, or a share of a slow one.
constexpr double unnoticed_seconds = 0.5;
constexpr double share_for_probes = 0.02;

bool has_unchosen_plan(const PlanLibrary& library) {
  return std::ranges::any_of(library.goals, [](const PlanLibrary::Goal& goal) {
    return !std::ranges::all_of(goal.plans, &PlanLibrary::Plan::was_chosen);
  });
}

std::unique_ptr<ListedGraph> graph_to_draw(const StateSpace& space, std::string& obstacle) {
  try {
    Budget budget({2, most_states_drawn});
    auto graph = std::make_unique<ListedGraph>(space, budget);
    const std::size_t arrows = graph->arrows().size();
    if (graph->size() > 0 && arrows <= most_arrows_drawn) {
      return graph;
    }
    obstacle = arrows == 0
                   ? "There is no initial state."
                   : fmt::format("It has {}, too many to draw.", counted(arrows, "transition"));
  } catch (const Stopped&) {
    obstacle = "Listing its steps would have taken too long.";
  }
  return nullptr;
}

std::vector<Word> nodes_on(const Trace& trace, const ListedGraph& graph) {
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

std::vector<std::vector<Change>> whole_changes(const Trace& trace, Narrator& narrator) {
  std::vector<std::vector<Change>> changes;
  std::vector<Fact> facts;
  for (std::size_t i = 0; i < trace.states.size() + (trace.loop_step ? 1 : 0); ++i) {
    std::vector<Fact> next =
        narrator.describe(trace.states[i < trace.states.size() ? i : *trace.loop].data());
    changes.push_back(changes_between(facts, next));
    facts = std::move(next);
  }
  return changes;
}

}  // namespace

StateProbe::End DetailGatherer::probe(const StateSpace& space, std::size_t most_states) {
  const double started = processor_seconds();
  const StateProbe::End end = probe_states(space, most_states, allowance_ - spent_).end;
  spent_ += processor_seconds() - started;
  return end;
}

/// Only an engine that lists each state in this process leaves the model with full coverage. A
/// model with findings may be searched in a child process, and its findings then say what is
/// unused.
void DetailGatherer::add_plans(const RunResult& run, const StateSpace& space, RunDetails& details) {
  details.libraries = space.plan_libraries();
  if (run.coverage) {
    details.is_coverage_complete = run.coverage->has_all_steps;
    return;
  }
  details.is_coverage_complete = !space.traits().has_findings && run.census &&
                                 run.census->complete &&
                                 (run.census_engine == "explicit" || run.census_engine == "prob");
  if (!details.is_coverage_complete && std::ranges::any_of(details.libraries, has_unchosen_plan)) {
    details.is_coverage_complete =
        probe(space, most_states_for_coverage) == StateProbe::End::Complete;
    details.libraries = space.plan_libraries();
  }
}

/// Empty if the space is small enough.
std::string DetailGatherer::obstacle_to_drawing(const RunResult& run, const StateSpace& space) {
  using enum StateProbe::End;
  const std::string digits = run.census ? run.census->states : "";
  StateProbe::End end =
      digits.size() > 9 || std::stoul('0' + digits) > most_states_drawn ? TooLarge : Complete;
  if (end == Complete && graphs_ == most_graphs_drawn) {
    return fmt::format("Only the first {} graphs are drawn.", most_graphs_drawn);
  }
  if (end == Complete && !(run.census && run.census->complete)) {
    end = probe(space, most_states_drawn);
  }
  if (end == TooLarge) {
    return fmt::format("It has more than {} states, too many to draw.", most_states_drawn);
  }
  return end == TooSlow ? "Listing its states would have taken too long." : "";
}

RunDetails DetailGatherer::gather(const RunResult& run, const Subject& subject, double seconds) {
  seconds = without_waiting(seconds);
  allowance_ = std::max(unnoticed_seconds - seconds, share_for_probes * seconds);
  const StateSpace& space = subject.model->space();
  const RelationalSpace* relational = relational_view(space);
  RunDetails details{.agents = space.agents(), .is_graph_renamed = relational != nullptr};
  add_plans(run, space, details);
  const StateSpace& drawn = relational != nullptr ? relational->classes() : space;
  details.why_no_graph = obstacle_to_drawing(run, drawn);
  std::unique_ptr<ListedGraph> graph =
      details.why_no_graph.empty() ? graph_to_draw(drawn, details.why_no_graph) : nullptr;
  graphs_ += graph ? 1 : 0;

  std::unique_ptr<Narrator> narrator;
  const auto add = [&](const Trace& trace) {
    if (!narrator) {
      narrator = space.narrator();
    }
    TraceDetails& own = details.traces[&trace];
    own.nodes = graph && relational == nullptr ? nodes_on(trace, *graph) : State();
    if (space.traits().omits_changes) {
      own.changes = whole_changes(trace, *narrator);
    }
  };
  std::ranges::for_each(run.traces, add);
  for (const RemarkResult& remark : run.remarks) {
    if (remark.trace) {
      add(*remark.trace);
    }
  }
  for (const PropertyResult& result : run.results) {
    static const std::vector<Trace> none;
    const std::vector<Trace>& traces = result.evidence ? result.evidence->traces : none;
    if (result.check) {
      std::ranges::for_each(traces, add);
      details.requirements.emplace_back();
      continue;
    }
    const Formula& formula = subject.properties[details.requirements.size()].formula;
    std::vector<Path> paths;
    for (const Trace& trace : traces) {
      add(trace);
      paths.push_back({trace.states, trace.loop});
    }
    std::optional<Submodel> submodel;
    if (!paths.empty() && result.verdict != Verdict::Unknown && formula.op() != Op::Measure) {
      submodel.emplace(paths, space, narrator->stepper(), Submodel::Setting());
    }
    details.requirements.push_back(requirement_tree(formula, result.verdict != Verdict::Violated,
                                                    traces, submodel ? &*submodel : nullptr));
  }
  details.graph = std::move(graph);
  return details;
}

}  // namespace doxa
