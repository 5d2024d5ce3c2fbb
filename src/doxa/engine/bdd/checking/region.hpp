#pragma once

#include <optional>

#include "doxa/engine/bdd/machine/machine.hpp"

namespace doxa::bdd_engine {

/// Where not everything is known, each set of states is enclosed by two: the states that surely
/// belong to it, and those that possibly do.
enum class Bound { Sure, Possible };

inline Bound other(Bound bound) {
  return bound == Bound::Sure ? Bound::Possible : Bound::Sure;
}

/// The reachable states that are known so far, as a graph.
class Region {
 public:
  /// The successors of each state of `known` are in it too, unless the state is `open`: it has a
  /// fault, or has not been expanded, and so may have any further successors.
  Region(Machine& machine, Bdd known, Bdd open)
      : machine_(machine),
        known_(std::move(known)),
        open_(std::move(open)),
        stops_repeat_(machine.system().traits.stops_repeat) {}

  Machine& machine() const { return machine_; }
  const Bdd& known() const { return known_; }
  const Bdd& open() const { return open_; }
  bool stops_repeat() const { return stops_repeat_; }

  /// The states that surely have no successor.
  const Bdd& stops() const {
    if (!stops_) {
      stops_ = known_ - open_ - machine_.steps().step(known_, Direction::Backward);
    }
    return *stops_;
  }

  /// The same region, except that a run which stops idles for ever.
  Region idling() const {
    Region copy = *this;
    copy.stops_repeat_ = true;
    return copy;
  }

  /// The successors or predecessors of `states`. They may include states that are not known.
  Bdd step(const Bdd& states, Direction direction) const {
    return step(states, direction, machine_.steps());
  }
  Bdd step(const Bdd& states, Direction direction, const Relation& steps) const {
    const Bdd moved = steps.step(states, direction);
    return stops_repeat_ ? moved | (states & stops()) : moved;
  }

 private:
  Machine& machine_;
  Bdd known_;
  Bdd open_;
  bool stops_repeat_;
  mutable std::optional<Bdd> stops_;
};

}  // namespace doxa::bdd_engine
