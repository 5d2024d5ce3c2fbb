// Accepted cycles are the greatest fixpoint of Emerson and Lei (1986): drop the nodes that cannot
// reach some acceptance set, until none is dropped. Dead ends are dropped first, which costs one
// step each (Fisler, Fraer, Kamhi, Vardi and Yang, 2001), and only the strongly connected parts of
// the automaton that can accept take part. Steps that lie on no cycle are left to a final search,
// since dropping dead ends would count them one by one.

#include "doxa/engine/bdd/checking/product.hpp"

#include <algorithm>
#include <set>

#include "doxa/logic/ltl/draft.hpp"

namespace doxa::bdd_engine {

Product::Product(const Region& region, const Automaton& automaton, const Reading& reading)
    : region_(region),
      arcs_(automaton.edges.size()),
      arcs_into_(automaton.edges.size()),
      finish_(automaton.edges.size()) {
  for (std::uint32_t phase = 0; phase < phases(); ++phase) {
    for (const Automaton::Edge& edge : automaton.edges[phase]) {
      Arc arc{phase, &edge, region.known(), edge.target == automaton.accept_all};
      for (const Automaton::Literal literal : edge.guard) {
        arc.guard &= reading.literal(literal);
      }
      if (arc.finishes) {
        finish_[phase] |= arc.guard & reading.may_finish;
      } else if (reading.open_accepts) {
        finish_[phase] |= arc.guard & region.open();
      }
      if (!arc.guard.empty()) {
        arcs_[phase].push_back(std::move(arc));
      }
    }
  }
  for (const std::vector<Arc>& arcs : arcs_) {
    for (const Arc& arc : arcs) {
      if (!arc.finishes) {
        arcs_into_[arc.target()].push_back(&arc);
      }
    }
  }
  find_cycles(automaton);
  add_acceptances(automaton, reading);
}

void Product::find_cycles(const Automaton& automaton) {
  ltl::Draft graph(phases());
  for (std::uint32_t phase = 0; phase < phases(); ++phase) {
    for (const Arc& arc : arcs_[phase]) {
      graph[phase].push_back({.target = arc.target()});
    }
  }
  const ltl::Components components(graph);
  for (const std::vector<std::uint32_t>& members : components.members) {
    std::vector<Arc*> inside;
    Automaton::Marks marks = 0;
    for (const std::uint32_t phase : members) {
      for (Arc& arc : arcs_[phase]) {
        if (!arc.finishes && components.of_state[arc.target()] == components.of_state[phase]) {
          inside.push_back(&arc);
          marks |= arc.edge->marks;
        }
      }
    }
    for (Arc* arc : inside) {
      arc->on_cycle = (marks & automaton.all_marks) == automaton.all_marks;
    }
  }
}

void Product::add_acceptances(const Automaton& automaton, const Reading& reading) {
  // A mark that every cycle has at every step asks for nothing.
  Automaton::Marks needed = 0;
  for (const std::vector<Arc>& arcs : arcs_) {
    for (const Arc& arc : arcs) {
      needed |= arc.on_cycle ? automaton.all_marks & ~arc.edge->marks : 0;
    }
  }
  for (; needed != 0; needed &= needed - 1) {
    acceptances_.push_back({.marks = needed & -needed});
  }
  for (const Bdd& states : reading.fairness) {
    acceptances_.push_back({.states = states});
  }
}

bool Product::is_plain_reachability() const {
  Bdd covered;
  for (const Arc& arc : arcs_[0]) {
    if (!arc.finishes && (arc.target() != 0 || arc.on_cycle)) {
      return false;
    }
    covered |= arc.guard;
  }
  return covered == region_.known();
}

Product::Nodes Product::ready_for(const AcceptanceSet& acceptance, const Nodes& bounds,
                                  const Relation& steps) const {
  Nodes ready(phases());
  for (std::uint32_t phase = 0; phase < phases(); ++phase) {
    if (bounds[phase].empty()) {
      continue;
    }
    const Bdd before = region_.step(bounds[phase], Direction::Backward, steps);
    for (const Arc* arc : arcs_into_[phase]) {
      if (acceptance.suits(*arc)) {
        ready[arc->source] |= before & bounds[arc->source] & arc->guard & acceptance.states;
      }
    }
  }
  return ready;
}

Product::Nodes Product::leading_to(Nodes targets, const Nodes& bounds, bool only_cycles,
                                   const Relation& steps) const {
  std::set<std::uint32_t, std::greater<>> grown;
  for (std::uint32_t phase = 0; phase < phases(); ++phase) {
    if (!targets[phase].empty()) {
      grown.insert(phase);
    }
  }
  while (!grown.empty()) {
    const std::uint32_t phase = grown.extract(grown.begin()).value();
    Bdd staying;
    std::vector<const Arc*> entering;
    for (const Arc* arc : arcs_into_[phase]) {
      if (only_cycles && !arc->on_cycle) {
        continue;
      }
      if (arc->source == phase) {
        staying |= arc->guard;
      } else {
        entering.push_back(arc);
      }
    }
    Bdd& here = targets[phase];
    here = steps.closure(here, (staying & bounds[phase]) | here, Direction::Backward);
    const Bdd before = entering.empty() ? Bdd() : region_.step(here, Direction::Backward, steps);
    for (const Arc* arc : entering) {
      const Bdd found = before & arc->guard & bounds[arc->source];
      if (!found.within(targets[arc->source])) {
        targets[arc->source] |= found;
        grown.insert(arc->source);
      }
    }
  }
  return targets;
}

const Product::Nodes& Product::cycling() {
  if (cycling_) {
    return *cycling_;
  }
  Nodes alive(phases());
  for (const std::vector<Arc>& arcs : arcs_) {
    for (const Arc& arc : arcs) {
      alive[arc.source] |= arc.on_cycle ? arc.guard : Bdd();
    }
  }
  const Nodes candidates = alive;
  const Relation& steps = region_.machine().recurrent_steps();
  for (Nodes trimmed; alive != trimmed;) {
    while (alive != trimmed) {
      trimmed = alive;
      alive = ready_for({}, alive, steps);
    }
    for (const AcceptanceSet& acceptance : acceptances_) {
      alive = leading_to(ready_for(acceptance, alive, steps), alive, true, steps);
    }
  }
  if (&steps != &region_.machine().steps()) {
    alive = leading_to(std::move(alive), candidates, true);
  }
  return cycling_.emplace(std::move(alive));
}

const Product::Nodes& Product::accepting() {
  if (!accepting_) {
    Nodes targets = cycling();
    for (std::uint32_t phase = 0; phase < phases(); ++phase) {
      targets[phase] |= finish_[phase];
    }
    accepting_ = leading_to(std::move(targets), Nodes(phases(), region_.known()), false);
  }
  return *accepting_;
}

}  // namespace doxa::bdd_engine
