#include "doxa/engine/explicit/knowledge.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/base/interner.hpp"

namespace doxa::explicit_engine {
namespace {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), std::size_t{0});
  }

  std::size_t find(std::size_t member) {
    while (parent_[member] != member) {
      parent_[member] = parent_[parent_[member]];
      member = parent_[member];
    }
    return member;
  }

  void join(std::size_t left, std::size_t right) { parent_[find(left)] = find(right); }

 private:
  std::vector<std::size_t> parent_;
};

}  // namespace

const Knowledge::Partition& Knowledge::partition(const std::vector<AgentId>& agents) {
  if (const auto known = partitions_.find(agents); known != partitions_.end()) {
    return known->second;
  }
  Partition partition{agents, std::vector<std::uint32_t>(graph_.size())};
  Interner views;
  explorer_.for_states(0, graph_.size(), [&](Stepper& stepper, StateId begin, StateId end) {
    std::vector<Word> seen;
    for (StateId state = begin; state < end; ++state) {
      seen.clear();
      for (const AgentId agent : agents) {
        stepper.view(graph_.states[state], agent, seen);
        // Views may differ in length, so each one's end is part of the pooled view.
        seen.push_back(static_cast<Word>(seen.size()));
      }
      partition.class_of[state] = views.intern(seen);
    }
  });
  partition.classes = views.size();
  return partitions_.emplace(agents, std::move(partition)).first->second;
}

std::vector<const Knowledge::Partition*> Knowledge::partitions(const Formula& formula) {
  if (formula.op() == Op::DistributedKnows) {
    return {&partition(formula.agents())};
  }
  std::vector<const Partition*> each;
  for (const AgentId agent : formula.agents()) {
    each.push_back(&partition({agent}));
  }
  return each;
}

StateSet Knowledge::cannot_exclude(const Formula& formula, const StateSet& targets,
                                   const StateSet& existing) {
  const std::vector<const Partition*> views = partitions(formula);
  std::vector<std::size_t> first_class = {0};
  for (const Partition* view : views) {
    first_class.push_back(first_class.back() + view->classes);
  }
  const auto class_of = [&](std::size_t view, StateId state) {
    return first_class[view] + views[view]->class_of[state];
  };

  // For common knowledge, classes of different agents that share a state are one.
  DisjointSets linked(first_class.back());
  if (formula.op() == Op::CommonKnows) {
    existing.for_each([&](StateId state) {
      for (std::size_t view = 1; view < views.size(); ++view) {
        linked.join(class_of(view, state), class_of(0, state));
      }
    });
  }

  StateSet has_target(first_class.back());
  StateSet result(graph_.size());
  for (std::size_t view = 0; view < views.size(); ++view) {
    targets.for_each([&](StateId state) { has_target.insert(linked.find(class_of(view, state))); });
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (has_target[linked.find(class_of(view, state))]) {
        result.insert(state);
      }
    }
  }
  return result;
}

std::vector<Knowledge::Hop> Knowledge::chain(const Formula& formula, StateId state,
                                             const StateSet& targets, const StateSet& existing) {
  const std::vector<const Partition*> views = partitions(formula);
  // For each view and class, a state in it that was reached before this round.
  std::vector<std::vector<StateId>> entered_from;
  entered_from.reserve(views.size());
  for (const Partition* view : views) {
    entered_from.emplace_back(view->classes, no_state);
  }
  constexpr std::uint32_t unreached = no_state;
  std::vector<std::uint32_t> reached_by(graph_.size(), unreached);
  StateId target = no_state;

  for (std::vector<StateId> fresh = {state}; target == no_state;) {
    if (fresh.empty()) {
      throw InternalError("no indistinguishable state was found for a failure of knowledge");
    }
    for (const StateId from : std::exchange(fresh, {})) {
      for (std::size_t view = 0; view < views.size(); ++view) {
        StateId& entry = entered_from[view][views[view]->class_of[from]];
        entry = entry == no_state ? from : entry;
      }
    }
    existing.for_each([&](StateId next) {
      for (std::uint32_t view = 0; view < views.size() && reached_by[next] == unreached; ++view) {
        if (entered_from[view][views[view]->class_of[next]] != no_state) {
          reached_by[next] = view;
          fresh.push_back(next);
          target = target == no_state && targets[next] ? next : target;
        }
      }
    });
  }

  std::vector<Hop> hops;
  for (StateId at = target; at != state;) {
    const std::uint32_t view = reached_by[at];
    hops.push_back({at, views[view]->agents});
    at = entered_from[view][views[view]->class_of[at]];
  }
  std::ranges::reverse(hops);
  return hops;
}

}  // namespace doxa::explicit_engine
