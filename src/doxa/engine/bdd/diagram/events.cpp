// Saturation (Ciardo, Lüttgen and Siminiceanu, 2001; within bounds, Zhao and Ciardo, 2009). Events
// are sorted by their first level. A node is closed under all lower events before one of its own
// level fires, so the sets on the way are nearly as regular as the result, and no diagram ever has
// to count steps, as the layers of a breadth-first search do.

#include "doxa/engine/bdd/diagram/events.hpp"

#include <algorithm>

#include "doxa/engine/bdd/diagram/kernel.hpp"

namespace doxa::bdd_engine {
namespace kernel {
namespace {

template <Direction Way>
Ref fire(Ref states, Ref relation, Ref written);

template <Direction Way>
Ref fire_either(Branches states, Ref from_low, Ref from_high, Ref written) {
  const Held low(fire<Way>(states.low, from_low, written));
  if (low.node == one) {
    return one;
  }
  const Held high(fire<Way>(states.high, from_high, written));
  return disjoin(low.node, high.node);
}

/// The image under one event: product, quantification and renaming in a single pass.
template <Direction Way>
Ref fire(Ref states, Ref relation, Ref written) {
  if (states == zero || relation == zero) {
    return zero;
  }
  const int top = std::min(level(states), level(relation)) & ~1;
  written = cube_from(written, top);
  if (written == one) {
    return conjoin(states, relation);
  }
  const Key key(Way == Direction::Forward ? Code::Image : Code::Preimage, states, relation,
                written);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const Branches parts = branches(states, top);
  const Branches before = branches(relation, top);
  if (level(written) != top) {
    const Held low(fire<Way>(parts.low, before.low, written));
    const Ref high = fire<Way>(parts.high, before.high, written);
    return remember(key, make(top, low.node, high));
  }
  const Branches from_low = branches(before.low, top + 1);
  const Branches from_high = branches(before.high, top + 1);
  constexpr bool forward = Way == Direction::Forward;
  const Ref into_low = forward ? from_high.low : from_low.high;
  const Ref into_high = forward ? from_low.high : from_high.low;
  const Held low(fire_either<Way>(parts, from_low.low, into_low, written));
  const Ref high = fire_either<Way>(parts, into_high, from_high.high, written);
  return remember(key, make(top, low.node, high));
}

}  // namespace
}  // namespace kernel

/// The two recursions. Both take the events from position `first` on.
class EventSet::Sweep {
 public:
  using Ref = kernel::Ref;

  Sweep(const EventSet& set, Direction direction) : set_(set), direction_(direction) {}

  Ref step(Ref states, std::size_t first) const {
    using namespace kernel;
    if (states == zero || first == set_.events_.size()) {
      return zero;
    }
    const Key key(Code::StepAll, states, zero, tag(first));
    if (const Ref known = recall(key); known != missing) {
      return known;
    }
    if (const int top = level(states); top < set_.tops_[first]) {
      const Branches parts = branches(states, top);
      const Held low(step(parts.low, first));
      const Ref high = step(parts.high, first);
      return remember(key, make(top, low.node, high));
    }
    const std::size_t end = end_of_level(first);
    Held result(step(states, end));
    for (std::size_t event = first; event < end; ++event) {
      const Held image(image_under(event, states));
      result.node = disjoin(result.node, image.node);
    }
    return remember(key, result.node);
  }

  Ref saturate(Ref states, Ref bounds, std::size_t first) const {
    using namespace kernel;
    if (states == zero || states == bounds || first == set_.events_.size()) {
      return states;
    }
    const Key key(Code::Saturate, states, bounds, tag(first));
    if (const Ref known = recall(key); known != missing) {
      return known;
    }
    if (const int top = std::min(level(states), level(bounds)); top < set_.tops_[first]) {
      const Branches parts = branches(states, top);
      const Branches limits = branches(bounds, top);
      const Held low(saturate(parts.low, limits.low, first));
      const Ref high = saturate(parts.high, limits.high, first);
      return remember(key, make(top, low.node, high));
    }
    const Ref result = close_level(states, bounds, first);
    remember(Key(Code::Saturate, result, bounds, tag(first)), result);
    return remember(key, result);
  }

 private:
  Ref close_level(Ref states, Ref bounds, std::size_t first) const {
    using namespace kernel;
    const std::size_t end = end_of_level(first);
    Held result(states);
    Held before(zero);
    while (result.node != before.node) {
      result.node = before.node = saturate(result.node, bounds, end);
      for (std::size_t event = first; event < end; ++event) {
        Held image(image_under(event, result.node));
        image.node = conjoin(image.node, bounds);
        result.node = disjoin(result.node, image.node);
      }
    }
    return result.node;
  }

  Ref image_under(std::size_t index, Ref states) const {
    const Ref relation = set_.events_[index].relation.node();
    const Ref written = set_.events_[index].written.node();
    return direction_ == Direction::Forward
               ? kernel::fire<Direction::Forward>(states, relation, written)
               : kernel::fire<Direction::Backward>(states, relation, written);
  }

  std::size_t end_of_level(std::size_t first) const {
    std::size_t end = first + 1;
    while (end < set_.tops_.size() && set_.tops_[end] == set_.tops_[first]) {
      ++end;
    }
    return end;
  }

  std::uint32_t tag(std::size_t first) const {
    return set_.first_tag_ + (2 * first) + (direction_ == Direction::Forward ? 0 : 1);
  }

  const EventSet& set_;
  Direction direction_;
};

int Event::top_level() const {
  return std::min(relation.top_level(), written.top_level()) & ~1;
}

Event either_event(const Event& left, const Event& right) {
  const auto widened = [](const Event& event, const Event& other) {
    return event.relation & unchanged(exists(other.written, event.written));
  };
  return {widened(left, right) | widened(right, left), left.written & right.written};
}

EventSet::EventSet(std::vector<Event> events) : events_(std::move(events)) {
  static std::uint32_t tags_used = 0;
  std::ranges::stable_sort(events_, {}, [](const Event& event) { return event.top_level(); });
  for (const Event& event : events_) {
    tops_.push_back(event.top_level());
  }
  first_tag_ = tags_used;
  tags_used += 2 * events_.size();
}

Bdd EventSet::step(const Bdd& states, Direction direction) const {
  return kernel::give(Sweep(*this, direction).step(states.node(), 0));
}

Bdd EventSet::saturate(const Bdd& states, const Bdd& bounds, Direction direction) const {
  return kernel::give(Sweep(*this, direction).saturate(states.node(), bounds.node(), 0));
}

}  // namespace doxa::bdd_engine
