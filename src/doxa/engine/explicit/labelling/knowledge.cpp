#include "doxa/engine/explicit/labelling/knowledge.hpp"

#include <algorithm>
#include <atomic>

#include "doxa/base/interner.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {
namespace {

/// Threads may share it. A parent is always less than its child, so links can form no cycle
/// (Anderson and Woll, STOC 1991).
class ConcurrentDisjointSets {
 public:
  explicit ConcurrentDisjointSets(std::size_t size) : parent_(indices_below<std::size_t>(size)) {}

  std::size_t find(std::size_t member) {
    for (std::size_t above = parent(member); above != member; above = parent(member)) {
      const std::size_t further = parent(above);
      if (further != above) {
        std::atomic_ref(parent_[member]).store(further, std::memory_order_relaxed);
      }
      member = further;
    }
    return member;
  }

  void join(std::size_t left, std::size_t right) {
    while ((left = find(left)) != (right = find(right))) {
      std::size_t root = std::max(left, right);
      if (std::atomic_ref(parent_[root]).compare_exchange_strong(root, std::min(left, right))) {
        return;
      }
    }
  }

 private:
  std::size_t parent(std::size_t member) {
    return std::atomic_ref(parent_[member]).load(std::memory_order_relaxed);
  }

  std::vector<std::size_t> parent_;
};

/// Threads may insert anywhere. Looking first keeps a block that is seldom changed in all caches.
void insert_shared(StateSet& set, std::size_t member) {
  const std::atomic_ref block(set.block(member / 64));
  const std::uint64_t bit = std::uint64_t{1} << (member % 64);
  if ((block.load(std::memory_order_relaxed) & bit) == 0) {
    block.fetch_or(bit, std::memory_order_relaxed);
  }
}

/// The members of each class of a partition, and the state from which a search first entered it.
class ClassLists {
 public:
  ClassLists(const std::vector<std::uint32_t>& class_of, std::size_t classes,
             const StateSet& members)
      : first_(classes, no_state), next_(class_of.size()), entered_from_(classes, no_state) {
    members.for_each(
        [&](StateId state) { next_[state] = std::exchange(first_[class_of[state]], state); });
  }

  /// Visits the members, unless the class was entered before.
  template <typename Visit>
  void enter(std::uint32_t id, StateId from, const Visit& visit) {
    if (entered_from_[id] != no_state) {
      return;
    }
    entered_from_[id] = from;
    for (StateId member = first_[id]; member != no_state; member = next_[member]) {
      visit(member);
    }
  }

  StateId entered_from(std::uint32_t id) const { return entered_from_[id]; }

 private:
  std::vector<StateId> first_;
  std::vector<StateId> next_;
  std::vector<StateId> entered_from_;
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
  return transformed(formula.agents(), [&](const AgentId agent) { return &partition({agent}); });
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

  const auto for_views_of = [&](const StateSet& states, const auto& visit) {
    explorer_.for_states(0, graph_.size(), [&](Stepper&, StateId begin, StateId end) {
      for (StateId state = begin; state < end; ++state) {
        for (std::size_t view = 0; states[state] && view < views.size(); ++view) {
          visit(state, class_of(view, state));
        }
      }
    });
  };

  // For common knowledge, classes of different agents that share a state are one.
  ConcurrentDisjointSets linked(first_class.back());
  if (formula.op() == Op::CommonKnows) {
    for_views_of(existing,
                 [&](StateId state, std::size_t seen) { linked.join(seen, class_of(0, state)); });
  }

  StateSet has_target(first_class.back());
  for_views_of(targets,
               [&](StateId, std::size_t seen) { insert_shared(has_target, linked.find(seen)); });
  StateSet result(graph_.size());
  for_views_of(StateSet(graph_.size(), true), [&](StateId state, std::size_t seen) {
    if (has_target[linked.find(seen)]) {
      result.insert(state);
    }
  });
  return result;
}

std::vector<Knowledge::Hop> Knowledge::chain(const Formula& formula, StateId state,
                                             const StateSet& targets, const StateSet& existing) {
  const std::vector<const Partition*> views = partitions(formula);
  std::vector<ClassLists> lists = transformed(views, [&](const Partition* view) {
    return ClassLists(view->class_of, view->classes, existing);
  });
  constexpr std::uint32_t unreached = no_state;
  std::vector<std::uint32_t> reached_by(graph_.size(), unreached);
  StateId target = no_state;

  // A breadth-first search that enters each class once.
  for (std::vector<StateId> fresh = {state}; target == no_state;) {
    if (fresh.empty()) {
      throw InternalError("no indistinguishable state was found for a failure of knowledge");
    }
    const std::vector<StateId> frontier = std::exchange(fresh, {});
    for (std::uint32_t view = 0; view < views.size(); ++view) {
      for (const StateId from : frontier) {
        lists[view].enter(views[view]->class_of[from], from, [&](StateId next) {
          if (reached_by[next] == unreached) {
            reached_by[next] = view;
            fresh.push_back(next);
            target = targets[next] ? std::min(target, next) : target;
          }
        });
      }
    }
    if (target == no_state) {
      std::ranges::sort(fresh);  // Earlier states have shorter paths to show.
    }
  }

  std::vector<Hop> hops;
  for (StateId at = target; at != state;) {
    const std::uint32_t view = reached_by[at];
    hops.push_back({at, views[view]->agents});
    at = lists[view].entered_from(views[view]->class_of[at]);
  }
  std::ranges::reverse(hops);
  return hops;
}

}  // namespace doxa::explicit_engine
