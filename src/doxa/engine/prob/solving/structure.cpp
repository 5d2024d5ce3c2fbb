#include "doxa/engine/prob/solving/structure.hpp"

#include <algorithm>
#include <numeric>

namespace doxa::prob_engine {
namespace {

/// Tarjan's algorithm in Pearce's form, which keeps one number for each state, without recursion.
class ComponentSearch {
 public:
  ComponentSearch(const Mdp& mdp, Components& found) : mdp_(mdp), found_(found), low_(mdp.size()) {}

  void search_from(StateId root, Budget& budget) {
    if (low_[root] != unseen) {
      return;
    }
    for (visit(root); !path_.empty();) {
      Visit& top = path_.back();
      StateId low = low_[top.state];
      for (; top.next != top.end && low_[*top.next] != unseen; ++top.next) {
        top.is_cyclic = top.is_cyclic || low_[*top.next] != done;
        low = std::min(low, low_[*top.next]);
      }
      low_[top.state] = low;
      if (top.next != top.end) {
        check_budget(visits_, budget);
        visit(*top.next);
      } else {
        leave(top);
        path_.pop_back();
      }
    }
  }

 private:
  static constexpr StateId unseen = 0;
  static constexpr StateId done = no_state;

  struct Visit {
    StateId state;
    StateId number;
    const StateId* next;
    const StateId* end;
    bool is_cyclic = false;
  };

  void visit(StateId state) {
    const std::span<const StateId> successors = mdp_.successors(state);
    low_[state] = ++visits_;
    path_.push_back({state, visits_, successors.data(), successors.data() + successors.size()});
  }

  void leave(const Visit& left) {
    unplaced_.push_back(left.state);
    if (low_[left.state] != left.number) {
      return;
    }
    auto first = unplaced_.end();
    while (first != unplaced_.begin() && low_[*std::prev(first)] >= left.number) {
      low_[*--first] = done;
    }
    for (auto member = first; member != unplaced_.end(); ++member) {
      found_.order.push_back(*member);
    }
    unplaced_.erase(first, unplaced_.end());
    found_.ends.push_back(static_cast<StateId>(found_.order.size()));
    found_.is_cyclic.push_back(left.is_cyclic);
    found_.cyclic_count += left.is_cyclic ? 1 : 0;
  }

  const Mdp& mdp_;
  Components& found_;
  std::vector<StateId> low_;
  std::vector<Visit> path_;
  std::vector<StateId> unplaced_;
  StateId visits_ = 0;
};

Mdp restricted(const Mdp& mdp, const StateSet& allowed) {
  Mdp part(*mdp.distributions);
  for (StateId state = 0; state < mdp.size(); ++state) {
    for (const ChoiceId choice : mdp.choices(state)) {
      if (allowed[choice]) {
        std::ranges::copy(mdp.outcomes(choice), std::back_inserter(part.targets));
      }
    }
    part.end_choice(sure_distribution);
    part.end_state();
  }
  return part;
}

}  // namespace

Components::Components(const Mdp& mdp, Budget& budget) {
  order.reserve(mdp.size());
  ends.reserve(mdp.size() + 1);
  ComponentSearch search(mdp, *this);
  // States are numbered breadth first, so from the back most successors are done and close by.
  for (auto root = static_cast<StateId>(mdp.size()); root-- > 0;) {
    check_budget(root, budget);
    search.search_from(root, budget);
  }
}

Attractor::Attractor(const Mdp& mdp, Budget& budget)
    : mdp_(mdp),
      budget_(budget),
      owners_(mdp.choice_count()),
      first_entering_(mdp.size() + 1),
      entering_(mdp.targets.size()) {
  for (const StateId target : mdp.targets) {
    ++first_entering_[target];
  }
  std::partial_sum(first_entering_.begin(), first_entering_.end(), first_entering_.begin());
  for (auto state = static_cast<StateId>(mdp.size()); state-- > 0;) {
    check_budget(state, budget);
    for (const ChoiceId choice : mdp.choices(state) | std::views::reverse) {
      owners_[choice] = state;
      for (const StateId target : mdp.outcomes(choice)) {
        entering_[--first_entering_[target]] = choice;
      }
    }
  }
}

StateSet Attractor::grow(StateSet seeds, Needs choices, Needs outcomes, const StateSet* allowed,
                         Policy* witness) const {
  std::vector<std::uint32_t> missing_outcomes(mdp_.choice_count());
  std::vector<std::uint32_t> missing_choices(mdp_.size(), choices == Needs::All ? 0 : 1);
  for (ChoiceId choice = 0; choice < mdp_.choice_count(); ++choice) {
    if (allowed == nullptr || (*allowed)[choice]) {
      missing_outcomes[choice] = outcomes == Needs::All ? mdp_.outcomes(choice).size() : 1;
      missing_choices[owners_[choice]] += choices == Needs::All ? 1 : 0;
    }
  }
  std::vector<StateId> queue;
  seeds.for_each([&](StateId state) { queue.push_back(state); });
  for (std::size_t next = 0; next < queue.size(); ++next) {
    check_budget(next, budget_);
    for (auto i = first_entering_[queue[next]]; i < first_entering_[queue[next] + 1]; ++i) {
      const ChoiceId choice = entering_[i];
      if (missing_outcomes[choice] == 0) {
        continue;
      }
      if (--missing_outcomes[choice] > 0) {
        continue;
      }
      if (const StateId state = owners_[choice]; !seeds[state] && --missing_choices[state] == 0) {
        seeds.insert(state);
        queue.push_back(state);
        if (witness != nullptr) {
          (*witness)[state] = choice;
        }
      }
    }
  }
  return seeds;
}

StateSet Attractor::choices_within(const StateSet& states) const {
  StateSet within(mdp_.choice_count());
  const auto is_inside = [&](StateId state) { return states[state]; };
  states.for_each([&](StateId state) {
    for (const ChoiceId choice : mdp_.choices(state)) {
      if (std::ranges::all_of(mdp_.outcomes(choice), is_inside)) {
        within.insert(choice);
      }
    }
  });
  return within;
}

// De Alfaro's refinement: drop each choice that leaves its strongly connected component, and each
// that leads to a state left without choices, until nothing changes.
EndComponents::EndComponents(const Mdp& mdp, StateSet allowed, Budget& budget)
    : inner_choices(std::move(allowed)) {
  const Attractor attractor(mdp, budget);
  std::vector<StateId> component_of(mdp.size());
  while (true) {
    const Components components(restricted(mdp, inner_choices), budget);
    for (StateId index = 0; index < components.size(); ++index) {
      for (const StateId state : components[index]) {
        component_of[state] = index;
      }
    }
    StateSet staying(mdp.choice_count());
    StateSet alive(mdp.size());
    inner_choices.for_each([&](ChoiceId choice) {
      const StateId state = attractor.state_of(choice);
      const auto stays = [&](StateId to) { return component_of[to] == component_of[state]; };
      if (std::ranges::all_of(mdp.outcomes(choice), stays)) {
        staying.insert(choice);
        alive.insert(state);
      }
    });
    if (staying == inner_choices) {
      for (StateId index = 0; index < components.size(); ++index) {
        if (components.is_cyclic[index]) {
          members.emplace_back(components[index].begin(), components[index].end());
        }
      }
      return;
    }
    alive = ~attractor.grow(~alive, Attractor::Needs::All, Attractor::Needs::Some, &staying);
    inner_choices = staying & attractor.choices_within(alive);
    if (inner_choices.none()) {
      return;
    }
  }
}

}  // namespace doxa::prob_engine
