#include "doxa/engine/explicit/labelling/accepted_run.hpp"

#include <algorithm>
#include <functional>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/labelling/component_search.hpp"

namespace doxa::explicit_engine {
namespace {

using Node = Product::Node;

/// A stretch of a run: each node but the last, with the edge that it was left by.
struct Segment {
  std::vector<std::pair<Node, const Automaton::Edge*>> steps;
  Node end;
};

class RunFinder {
 public:
  RunFinder(const Product& product, Budget& budget) : product_(product), budget_(budget) {}

  AcceptedRun find(std::span<const StateId> states) {
    std::vector<Node> starts =
        transformed(states, [&](const StateId state) { return Node{state, 0}; });
    const auto anywhere = [](Node) { return true; };
    const auto finishes = [&](Node node, auto) { return product_.finishing_edge(node) != nullptr; };
    if (std::optional<Segment> segment = shortest(starts, anywhere, finishes)) {
      segment->steps.emplace_back(segment->end, product_.finishing_edge(segment->end));
      return project(*segment, std::nullopt);
    }

    ComponentSearch components(product_, ComponentSearch::Aim::Map, budget_);
    for (const StateId state : states) {
      components.search(state);
    }
    const auto accepting = [&](Node node, auto) {
      return components.accepting_component(node).has_value();
    };
    Segment lasso = required(shortest(starts, anywhere, accepting));
    const std::size_t loop = lasso.steps.size();
    const auto component = components.accepting_component(lasso.end);
    close_cycle(lasso,
                [&](Node node) { return components.accepting_component(node) == component; });
    return project(lasso, loop);
  }

 private:
  using Within = std::function<bool(Node)>;
  /// Takes a node and the edge that led to it, which is null for a start.
  using Arrived = std::function<bool(Node, const Automaton::Edge*)>;

  struct Visit {
    Node node;
    std::size_t from = 0;
    const Automaton::Edge* edge = nullptr;
  };

  static Segment required(std::optional<Segment> segment) {
    if (!segment) {
      throw InternalError("no evidence was found for a verdict of the explicit engine");
    }
    return std::move(*segment);
  }

  static Segment segment_to_last(const std::vector<Visit>& visits) {
    Segment segment{{}, visits.back().node};
    for (const Visit* visit = &visits.back(); visit->edge != nullptr;
         visit = &visits[visit->from]) {
      segment.steps.emplace_back(visits[visit->from].node, visit->edge);
    }
    std::ranges::reverse(segment.steps);
    return segment;
  }

  std::optional<Segment> shortest(std::span<const Node> starts, const Within& within,
                                  const Arrived& arrived) {
    StateSet seen(product_.size());
    std::vector<Visit> visits;
    const auto reach = [&](const Visit& visit) {
      const bool done = arrived(visit.node, visit.edge);
      if (done || !seen[product_.index(visit.node)]) {
        seen.insert(product_.index(visit.node));
        visits.push_back(visit);
      }
      return done;
    };
    for (const Node start : starts) {
      if (reach({start})) {
        return segment_to_last(visits);
      }
    }
    for (std::size_t from = 0; from < visits.size(); ++from) {
      budget_.check();
      const Node node = visits[from].node;
      for (const Automaton::Edge& edge : product_.edges(node)) {
        if (!product_.continues(edge, node.state)) {
          continue;
        }
        for (const StateId successor : product_.graph.successors(node.state)) {
          const Node next{successor, edge.target};
          if (within(next) && reach({next, from, &edge})) {
            return segment_to_last(visits);
          }
        }
      }
    }
    return std::nullopt;
  }

  /// Goes on to the nearest mark or fairness set that is still missing until none is, then home.
  void close_cycle(Segment& run, const Within& within) {
    const Node home = run.end;
    const std::size_t loop = run.steps.size();
    Automaton::Marks missing_marks = product_.automaton.all_marks;
    std::vector<const StateSet*> missing_sets;
    for (const StateSet& set : product_.fairness) {
      if (!set[home.state]) {
        missing_sets.push_back(&set);
      }
    }
    const auto all_met = [&] { return missing_marks == 0 && missing_sets.empty(); };
    const auto progress = [&](Node node, const Automaton::Edge* edge) {
      if (edge == nullptr || all_met()) {
        return edge != nullptr && node == home;
      }
      const auto meets = [&](const StateSet* set) { return (*set)[node.state]; };
      return (edge->marks & missing_marks) != 0 || std::ranges::any_of(missing_sets, meets);
    };
    while (!all_met() || run.end != home || run.steps.size() == loop) {
      const Segment segment = required(shortest({&run.end, 1}, within, progress));
      append_all(run.steps, segment.steps);
      run.end = segment.end;
      missing_marks &= ~segment.steps.back().second->marks;
      std::erase_if(missing_sets, [&](const StateSet* set) { return (*set)[segment.end.state]; });
    }
  }

  /// The automaton may need several rounds of what is one cycle of the graph, and may enter it
  /// late. The same infinite run is written here with the shortest stem and cycle.
  static void fold(AcceptedRun& run) {
    std::vector<StateId>& states = run.states;
    std::size_t loop = *run.loop;
    const std::span<const StateId> cycle = std::span(states).subspan(loop);
    std::size_t period = 1;
    while (cycle.size() % period != 0 ||
           !std::ranges::equal(cycle.subspan(period), cycle.first(cycle.size() - period))) {
      ++period;
    }
    while (loop > 0 && states[loop - 1] == states[loop - 1 + period]) {
      --loop;
    }
    states.resize(loop + period);
    run.loop = loop;
    for (AcceptedRun::Reliance& reliance : run.reliances) {
      if (reliance.position > loop) {
        reliance.position = loop + (reliance.position - loop) % period;
      }
    }
  }

  static AcceptedRun project(const Segment& segment, std::optional<std::size_t> loop) {
    AcceptedRun run{.loop = loop};
    for (const auto& [node, edge] : segment.steps) {
      for (const Automaton::Literal literal : edge->guard) {
        run.reliances.push_back({run.states.size(), literal});
      }
      run.states.push_back(node.state);
    }
    if (loop) {
      fold(run);
    }
    return run;
  }

  const Product& product_;
  Budget& budget_;
};

}  // namespace

AcceptedRun find_accepted_run(const Product& product, std::span<const StateId> starts,
                              Budget& budget) {
  return RunFinder(product, budget).find(starts);
}

}  // namespace doxa::explicit_engine
