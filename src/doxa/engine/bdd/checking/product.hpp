#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "doxa/engine/bdd/checking/region.hpp"
#include "doxa/logic/automaton.hpp"

namespace doxa::bdd_engine {

/// A region and an automaton run side by side. The automaton stays explicit: a set of nodes of the
/// product is one diagram for each of its states, its phases, so no variable is added.
class Product {
 public:
  using Nodes = std::vector<Bdd>;

  /// How to read the automaton on the region.
  struct Reading {
    std::function<Bdd(Automaton::Literal)> literal;
    Bdd may_finish;             ///< Where a run that reaches Automaton::accept_all is accepted.
    std::vector<Bdd> fairness;  ///< An accepted cycle meets each of these.
    bool open_accepts = false;  ///< Accept a run that comes to an open state.
  };

  /// An edge of the automaton, with the known states that it can read.
  struct Arc {
    std::uint32_t source = 0;
    const Automaton::Edge* edge = nullptr;
    Bdd guard;
    bool finishes = false;
    /// It lies within a strongly connected part of the automaton that has every mark.
    bool on_cycle = false;

    std::uint32_t target() const { return edge->target; }
  };

  /// What a cycle must do once: take an arc that has `marks` from a state of `states`.
  struct AcceptanceSet {
    Automaton::Marks marks = 0;
    Bdd states = Bdd::all();

    bool suits(const Arc& arc) const { return arc.on_cycle && (arc.edge->marks & marks) == marks; }
  };

  Product(const Region& region, const Automaton& automaton, const Reading& reading);

  const Region& region() const { return region_; }
  std::size_t phases() const { return finish_.size(); }
  const std::vector<Arc>& arcs_from(std::uint32_t phase) const { return arcs_[phase]; }
  const std::vector<AcceptanceSet>& acceptances() const { return acceptances_; }

  /// The nodes at which a run is accepted there and then.
  const Nodes& finish() const { return finish_; }
  /// True if a run is accepted just when it reaches finish()[0], by whatever way.
  bool is_plain_reachability() const;
  /// The nodes that start an accepted run along arcs that are on a cycle.
  const Nodes& cycling();
  /// The nodes that start an accepted run.
  const Nodes& accepting();

  /// The nodes of `bounds` that can visit the acceptance set by a step into `bounds`.
  Nodes ready_for(const AcceptanceSet& acceptance, const Nodes& bounds) const {
    return ready_for(acceptance, bounds, region_.machine().steps());
  }
  /// `targets`, and the nodes that lead to them within `bounds`, which includes them.
  Nodes leading_to(Nodes targets, const Nodes& bounds, bool only_cycles) const {
    return leading_to(std::move(targets), bounds, only_cycles, region_.machine().steps());
  }

 private:
  Nodes ready_for(const AcceptanceSet& acceptance, const Nodes& bounds,
                  const Relation& steps) const;
  Nodes leading_to(Nodes targets, const Nodes& bounds, bool only_cycles,
                   const Relation& steps) const;
  void find_cycles(const Automaton& automaton);
  void add_acceptances(const Automaton& automaton, const Reading& reading);

  const Region& region_;
  std::vector<std::vector<Arc>> arcs_;
  std::vector<std::vector<const Arc*>> arcs_into_;
  std::vector<AcceptanceSet> acceptances_;
  Nodes finish_;
  std::optional<Nodes> cycling_;
  std::optional<Nodes> accepting_;
};

}  // namespace doxa::bdd_engine
