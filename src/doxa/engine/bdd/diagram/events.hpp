#pragma once

#include <cstdint>
#include <vector>

#include "doxa/engine/bdd/diagram/bdd.hpp"

namespace doxa::bdd_engine {

enum class Direction { Forward, Backward };

/// Steps that change only the variables of the cube `written`. The relation reads the partners of
/// no others, so it is as small as the step is local.
struct Event {
  Bdd relation;
  Bdd written = Bdd::all();

  int top_level() const;
};

/// The steps of both events, as one.
Event either_event(const Event& left, const Event& right);

/// A union of events. Each operation leaves alone the levels above an event's first variable.
class EventSet {
 public:
  EventSet() = default;
  explicit EventSet(std::vector<Event> events);

  const std::vector<Event>& events() const { return events_; }

  /// The successors, or the predecessors, of `states`.
  Bdd step(const Bdd& states, Direction direction) const;
  /// `states`, and all that steps lead to from them without leaving `bounds`, which includes them.
  Bdd saturate(const Bdd& states, const Bdd& bounds, Direction direction) const;

 private:
  class Sweep;

  std::vector<Event> events_;  ///< By top level.
  std::vector<int> tops_;
  std::uint32_t first_tag_ = 0;
};

}  // namespace doxa::bdd_engine
