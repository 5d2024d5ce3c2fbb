#include "doxa/engine/bdd/machine/relation.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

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

}  // namespace

Relation::Relation(Symbols& symbols, std::span<const VariableId> kept) {
  std::vector<Event> events;
  const std::vector<Transition>& transitions = symbols.system().transitions;
  for (std::size_t index = 0; index < transitions.size(); ++index) {
    std::vector<VariableId> hidden = transitions[index].inputs;
    std::erase_if(hidden, [&](VariableId input) { return std::ranges::count(kept, input) > 0; });
    const Bdd hidden_bits = symbols.cube(hidden);
    split_transition(symbols, index, [&](std::vector<Factor> factors, const Bdd& written) {
      factors = compacted(std::move(factors), hidden, symbols);
      if (factors.size() > 1) {
        if (std::getenv("TRACE")) {
          std::fprintf(stderr, "\nconj:");
          for (auto& f : factors) {
            std::fprintf(stderr, " %zu", f.size);
          }
        }
        conjunctions_.emplace_back(factors, written, hidden_bits);
        return;
      }
      const Bdd relation = factors.empty() ? Bdd::all() : exists(factors[0].function, hidden_bits);
      if (!relation.empty()) {
        events.push_back({relation, written});
      }
    });
  }
  if (std::getenv("TRACE")) {
    std::fprintf(stderr, "\nevents %zu work %zu:", events.size(), work_done());
  }
  events_ = EventSet(merged_by_level(std::move(events)));
  if (std::getenv("TRACE")) {
    for (auto& e : events_.events()) {
      std::fprintf(stderr, " %zu@%d", e.relation.size(), e.top_level());
    }
    std::fprintf(stderr, " work %zu\n", work_done());
  }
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
  const std::uint64_t work = std::max(least_work, 40 * states.size()) / conjunctions_.size();
  std::vector<Event> events = events_.events();
  std::erase_if(conjunctions_, [&](const Conjunction& conjunction) {
    return finishes_within(work, [&] { events.push_back(conjunction.event_from(states)); });
  });
  if (std::getenv("TRACE")) {
    std::fprintf(stderr, "narrowed: %zu left, last %zu\n", conjunctions_.size(),
                 events.empty() ? 0 : events.back().relation.size());
  }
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
