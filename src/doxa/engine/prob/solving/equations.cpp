#include "doxa/engine/prob/solving/equations.hpp"

#include <algorithm>

namespace doxa::prob_engine {

Equations::Equations(const Mdp& process, const Components& components, const Objective& aim,
                     const MayStay& may_stay, Budget& budget)
    : process_(process), components_(components), objective_(aim), budget_(budget) {
  const bool has_cycles = components.cyclic_count > 0;
  if (has_cycles) {
    merge(may_stay);
  }
  won_ = lost_ = StateSet(mdp().size());
  for (StateId sink = 0; sink < sink_count; ++sink) {
    (aim.is_goal(sink) ? won_ : lost_).insert(sink);
  }
  // Without cycles, one pass over the states finds the extreme values exactly too.
  if (has_cycles && aim.is_cost) {
    pin_costs(Attractor(mdp(), budget));
  } else if (has_cycles) {
    pin_probabilities(Attractor(mdp(), budget));
  }
}

void Equations::merge(const MayStay& may_stay) {
  // The least cost is never had by staying where that has a price.
  const bool only_free = objective_.is_cost && !objective_.maximise;
  StateSet allowed(process_.choice_count());
  for (ChoiceId choice = 0; choice < process_.choice_count(); ++choice) {
    if (!only_free || process_.distribution(choice).cost.numerator == 0) {
      allowed.insert(choice);
    }
  }
  const EndComponents& ends = ends_.emplace(process_, std::move(allowed), budget_);
  if (ends.members.empty()) {
    return;
  }

  classes_.assign(process_.size(), no_state);
  for (const std::vector<StateId>& members : ends.members) {
    for (const StateId state : members) {
      classes_[state] = 0;
    }
  }
  std::vector<StateId> loners;
  for (StateId state = 0; state < process_.size(); ++state) {
    if (classes_[state] == no_state) {
      classes_[state] = static_cast<StateId>(loners.size());
      loners.push_back(state);
    }
  }
  for (std::size_t index = 0; index < ends.members.size(); ++index) {
    for (const StateId state : ends.members[index]) {
      classes_[state] = static_cast<StateId>(loners.size() + index);
    }
  }

  Mdp& merged = merged_.emplace(*process_.distributions);
  merged.reserve_like(process_);
  const auto copy_leaving_choices = [&](StateId state) {
    check_budget(state, budget_);
    for (const ChoiceId choice : process_.choices(state)) {
      if (!ends.inner_choices[choice]) {
        for (const StateId target : process_.outcomes(choice)) {
          merged.targets.push_back(classes_[target]);
        }
        merged.end_choice(process_.choice_list[choice].distribution);
        origins_.push_back(choice);
      }
    }
  };
  for (const StateId state : loners) {
    copy_leaving_choices(state);
    merged.end_state();
  }
  for (const std::vector<StateId>& members : ends.members) {
    std::ranges::for_each(members, copy_leaving_choices);
    if (!may_stay || may_stay(members)) {
      merged.add_sure_choice(reject_sink);
      origins_.push_back(no_choice);
    }
    merged.end_state();
  }
  merged_components_.emplace(merged, budget_);
}

/// Every policy now ends in a sink, so not reaching one kind of sink is reaching the other.
void Equations::pin_probabilities(const Attractor& attractor) {
  using enum Attractor::Needs;
  const StateSet can_win = attractor.grow(won_, objective_.maximise ? Some : All, Some);
  won_ = ~attractor.grow(lost_, objective_.maximise ? All : Some, Some);
  lost_ = ~can_win;
}

void Equations::pin_costs(const Attractor& attractor) {
  using enum Attractor::Needs;
  if (objective_.maximise) {
    lost_ = attractor.grow(lost_, Some, Some);
    return;
  }
  // The states from which the goal can be reached without any risk of losing.
  safe_.resize(mdp().size(), no_choice);
  for (StateSet before; before != lost_;) {
    before = attractor.grow(lost_, All, Some);
    const StateSet riskless = attractor.choices_within(~before);
    lost_ = ~attractor.grow(won_, Some, Some, &riskless, &safe_);
  }
}

Policy Equations::lift(Policy merged) const {
  if (!merged_) {
    return merged;
  }
  const Attractor attractor(process_, budget_);
  Policy policy(process_.size(), no_choice);
  ends_->inner_choices.for_each(
      [&](ChoiceId choice) { policy[attractor.state_of(choice)] = choice; });
  StateSet exits(process_.size());
  for (const ChoiceId choice : merged) {
    if (choice != no_choice && origins_[choice] != no_choice) {
      policy[attractor.state_of(origins_[choice])] = origins_[choice];
      exits.insert(attractor.state_of(origins_[choice]));
    }
  }
  // The other members of a component make their way to the one that leaves it.
  attractor.grow(exits, Attractor::Needs::Some, Attractor::Needs::Some, &ends_->inner_choices,
                 &policy);
  return policy;
}

}  // namespace doxa::prob_engine
