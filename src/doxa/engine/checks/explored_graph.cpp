#include "doxa/engine/checks/explored_graph.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {

void ExploredGraph::add_root(Path run) {
  if (store_.add(reducer_.forgotten(run.states.back()).data(), no_state, budget_) == size()) {
    roots_.push_back(std::move(run));
    nodes_.emplace_back();
  }
}

void ExploredGraph::expand(StateId state, bool is_whole, std::vector<Hazard>& hazards) {
  batch_.clear();
  hazards.clear();
  const bool puts_off =
      reducer_.expand(store_[state], is_whole, hazards,
                      [&](Reducer::Trail trail) { append_all(batch_, trail.back()); });
  const std::vector<StateId> parents(batch_.size() / store_.width(), state);
  std::vector<StateId> found(parents.size());
  if (!found.empty()) {
    store_.add(batch_.data(), parents, found.data(), budget_);
  }
  sort_unique(found);
  nodes_.resize(store_.size());
  append_all(targets_, found);
  nodes_[state] = {targets_.size() - found.size(), static_cast<std::uint32_t>(found.size()),
                   std::ranges::any_of(hazards, &Hazard::hides_steps), puts_off};
}

void ExploredGraph::retrace(StateId state,
                            const std::function<void(Reducer::Trail, StateId)>& visit) const {
  std::vector<Hazard> hazards;
  reducer_.expand(store_[state], !nodes_[state].puts_off, hazards, [&](Reducer::Trail trail) {
    visit(trail, store_.find(trail.back().data()).value());
  });
}

std::size_t ExploredGraph::depth(StateId state) const {
  const std::vector<StateId> ancestry = store_.ancestry(state);
  return roots_[ancestry.front()].states.size() + ancestry.size() - 2;
}

Path ExploredGraph::run_to(StateId state) const {
  const std::vector<StateId> ancestry = store_.ancestry(state);
  Path run = roots_[ancestry.front()];
  extend(run, std::span(ancestry).subspan(1));
  return run;
}

void ExploredGraph::extend(Path& run, std::span<const StateId> states) const {
  for (const StateId next : states) {
    budget_.check();
    reducer_.follow(store_.state(next), run);
  }
}

// Tarjan's algorithm (1972), with a stack of its own.
Components::Components(const ExploredGraph& graph, Budget& budget) : of(graph.size(), no_state) {
  struct Visit {
    StateId state = 0;
    std::uint32_t tried = 0;
    std::uint32_t lowest = 0;
  };
  std::vector<std::uint32_t> places(graph.size(), no_state);  // In `live`.
  std::vector<StateId> live;
  std::vector<Visit> visits;
  const auto enter = [&](StateId state) {
    places[state] = static_cast<std::uint32_t>(live.size());
    live.push_back(state);
    visits.push_back({state, 0, places[state]});
  };
  for (StateId root = 0; root < graph.size(); ++root) {
    if (places[root] == no_state) {
      enter(root);
    }
    while (!visits.empty()) {
      budget.check();
      Visit& visit = visits.back();
      if (const auto successors = graph.successors(visit.state); visit.tried < successors.size()) {
        const StateId next = successors[visit.tried++];
        if (places[next] == no_state) {
          enter(next);
        } else if (of[next] == no_state) {
          visit.lowest = std::min(visit.lowest, places[next]);
        }
        continue;
      }
      const Visit left = visit;
      visits.pop_back();
      if (left.lowest < places[left.state]) {
        visits.back().lowest = std::min(visits.back().lowest, left.lowest);
        continue;
      }
      for (; live.size() > left.lowest; live.pop_back()) {
        of[live.back()] = static_cast<std::uint32_t>(size());
        states.push_back(live.back());
      }
      starts.push_back(static_cast<std::uint32_t>(states.size()));
    }
  }
}

}  // namespace doxa::checks_engine
