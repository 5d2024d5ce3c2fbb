#include "doxa/engine/bdd/machine/relation.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/machine/merging.hpp"
#include "doxa/engine/bdd/machine/splitter.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::size_t merged_event_nodes = 2000;

std::optional<Event> small_union(const Event& left, const Event& right) {
  const std::size_t parts = left.relation.size() + right.relation.size();
  const std::size_t frames = 3 * (left.written.size() + right.written.size());
  const std::size_t limit = std::max(merged_event_nodes, (3 * (parts + frames)) / 2);
  Event both;
  if (finishes_within(8 * limit, [&] { both = either_event(left, right); }) &&
      both.relation.size() <= limit) {
    return both;
  }
  return std::nullopt;
}

/// Events that start at one level walk the same nodes, so one walk for all is cheaper.
std::vector<Event> merged_by_level(std::vector<Event> events) {
  std::map<int, std::vector<Event>> levels;
  for (Event& event : events) {
    levels[event.top_level()].push_back(std::move(event));
  }
  events.clear();
  for (auto& [level, group] : levels) {
    std::ranges::stable_sort(group, std::greater{},
                             [](const Event& event) { return event.written.top_level(); });
    for (Event& event : merge_neighbours<Event>(group, small_union)) {
      events.push_back(std::move(event));
    }
  }
  return events;
}

/// The inputs that are not kept, and the kept ones that have no effect in this part.
std::vector<VariableId> hidden_in(const Part& part, const Transition& transition,
                                  std::span<const VariableId> kept, const Symbols& symbols) {
  std::vector<VariableId> hidden = transition.inputs;
  std::set<VariableId> effective;
  for (const Factor& factor : kept.empty() ? std::span<const Factor>() : part.effects) {
    for (const Var bit : factor.support) {
      effective.insert(symbols.owner(bit));
    }
  }
  std::erase_if(
      hidden, [&](VariableId input) { return effective.contains(input) && contains(kept, input); });
  return hidden;
}

}  // namespace

Relation::Relation(Symbols& symbols, std::span<const VariableId> kept,
                   const std::vector<bool>& chosen) {
  std::vector<Event> events;
  const std::vector<Transition>& transitions = symbols.system().transitions;
  for (std::size_t index = 0; index < transitions.size(); ++index) {
    if (!chosen.empty() && !chosen[index]) {
      continue;
    }
    split_transition(symbols, index, [&](Part part) {
      const std::vector<VariableId> hidden = hidden_in(part, transitions[index], kept, symbols);
      const Bdd hidden_bits = symbols.cube(hidden);
      const Bdd& written = part.written;
      std::ranges::move(part.effects, std::back_inserter(part.guard));
      const std::vector<Factor> factors = compacted(std::move(part.guard), hidden, symbols);
      if (factors.size() > 1) {
        conjunctions_.emplace_back(factors, written, hidden_bits);
        for (const Factor& factor : factors) {
          add_sifting_root(factor.function);
        }
        return;
      }
      const Bdd relation = factors.empty() ? Bdd::all() : exists(factors[0].function, hidden_bits);
      if (!relation.empty()) {
        events.push_back({relation, written});
      }
    });
  }
  events_ = EventSet(merged_by_level(std::move(events)));
  for (const Event& event : events_.events()) {
    add_sifting_root(event.relation);
  }
}

Relation Relation::hiding(const Bdd& input_bits) const {
  return Relation(transformed(events_.events(), [&](const Event& event) {
    return Event{exists(event.relation, input_bits), event.written};
  }));
}

bool Relation::is_local() const {
  return events_.events().size() + conjunctions_.size() > 1;
}

Bdd Relation::step(const Bdd& states, Direction direction) const {
  Bdd result = events_.step(states, direction);
  for (const Conjunction& conjunction : conjunctions_) {
    result |= conjunction.step(states, direction);
  }
  return result;
}

Bdd Relation::closure(Bdd states, const Bdd& bounds, Direction direction) const {
  // Chaining: each conjunction already sees what those before it have added.
  std::vector<Bdd> seen_by(conjunctions_.size());
  for (Bdd saturated; states != saturated;) {
    states = saturated = events_.saturate(states, bounds, direction);
    for (std::size_t i = 0; i < conjunctions_.size(); ++i) {
      const Bdd fresh = states - std::exchange(seen_by[i], states);
      states |= conjunctions_[i].step(fresh, direction) & bounds;
    }
  }
  return states;
}

void Relation::narrow_to(const Bdd& states) {
  if (conjunctions_.empty()) {
    return;
  }
  constexpr std::uint64_t least_work = 200'000;
  const std::uint64_t work = (least_work + (2 * work_done())) / conjunctions_.size();
  std::vector<Event> events = events_.events();
  std::erase_if(conjunctions_, [&](const Conjunction& conjunction) {
    return finishes_within(work, [&] { events.push_back(conjunction.event_from(states)); });
  });
  events_ = EventSet(std::move(events));
}

Bdd Relation::pairs_from(const Bdd& states, const Bdd& state_cube) const {
  std::vector<Bdd> pairs;
  const auto add = [&](const Event& event) {
    pairs.push_back(states & event.relation & unchanged(exists(state_cube, event.written)));
  };
  std::ranges::for_each(events_.events(), add);
  for (const Conjunction& conjunction : conjunctions_) {
    add(conjunction.event_from(states));
  }
  return union_of(std::move(pairs));
}

Bdd where_possible(Symbols& symbols, Expr condition, std::span<const VariableId> inputs,
                   std::span<const VariableId> hidden, const Bdd& care) {
  const Bdd hidden_bits = symbols.cube(hidden);
  std::vector<Factor> factors;
  for (const Expr conjunct : symbols.system().expressions.conjuncts(condition)) {
    factors.emplace_back(symbols.condition(conjunct));
    if (!factors.back().function.meets(care)) {
      return {};
    }
  }
  for (const VariableId input : inputs) {
    factors.emplace_back(symbols.in_domain(input));
  }
  factors = compacted(std::move(factors), hidden, symbols);
  return factors.empty() ? care
                         : Conjunction(factors, Bdd::all(), hidden_bits).event_from(care).relation;
}

}  // namespace doxa::bdd_engine
