// Partial-order reduction by stubborn sets (Valmari, 1990), under the conditions of ample sets
// (Peled, CAV 1993). A set of groups is *stubborn* if no run of the other groups touches what its
// steps touch, or enables one of its disabled members. Every run can then be reordered to begin
// with one of its steps, and if nobody sees those, it is the same run but for stuttering. That
// keeps every stop, hazard and formula of LTL without X; and since each group keeps its own
// sequence of steps, it keeps weak fairness too. For branching time and knowledge the set must have
// one step (Gerth, Kuiper, Peled and Penczek, 1999; Lomuscio, Penczek and Qu, 2010).
//
// The choice depends on the state alone, so the reduced space is the same on any number of threads.
// That no cycle puts a step off for ever is for race/search.cpp to see to.
#include "doxa/engine/explicit/reduce/stubborn_sets.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {

StubbornSets::StubbornSets(const Partitioned& partitioned, GroupStepper& groups,
                           const Reduction& reduction)
    : groups_(groups),
      reduction_(reduction),
      watches_(partitioned.slot_count()),
      is_enabled_(partitioned.group_count()),
      was_enabled_(partitioned.group_count()),
      is_tried_(partitioned.group_count()),
      is_member_(partitioned.group_count()),
      is_asked_(2 * partitioned.slot_count()),
      steps_(groups.stepper().width(), false) {
  for (const Watch& watch : reduction.watches) {
    for (const SlotId slot : watch.slots) {
      watches_[slot].push_back(&watch);
    }
  }
}

void StubbornSets::note_enabled(const Word* state, std::vector<GroupId>& enabled) {
  groups_.find_enabled(state, enabled);
  is_enabled_.clear();
  is_tried_.clear();
  for (const GroupId group : enabled) {
    is_enabled_.add(group);
  }
}

std::span<const GroupId> StubbornSets::choose(const Word* state) {
  note_enabled(state, enabled_);
  chosen_ = enabled_;
  was_enabled_.clear();
  for (const GroupId group : enabled_) {
    was_enabled_.add(group);
  }
  const auto is_safe = [&](GroupId group) { return may_go_first(state, group); };
  for (std::size_t i = 0; reduction_.has_partial_order && i < enabled_.size() && chosen_.size() > 1;
       ++i) {
    if (close(state, enabled_[i], reduction_.observed.sees_branching ? 2 : chosen_.size()) &&
        std::ranges::all_of(members_, is_safe)) {
      chosen_ = members_;
      std::ranges::sort(chosen_);
    }
    is_tried_.add(enabled_[i]);
  }
  return chosen_;
}

bool StubbornSets::close(const Word* state, GroupId seed, std::size_t limit) {
  is_member_.clear();
  is_asked_.clear();
  is_member_.add(seed);
  members_.assign(1, seed);
  unclosed_.assign(1, seed);
  const auto ask = [&](const std::vector<SlotId>& slots, Access access) {
    for (const SlotId slot : slots) {
      if (is_asked_.add((2 * std::size_t{slot}) + (access == Access::Write ? 0 : 1))) {
        is_asked_.add(2 * std::size_t{slot});  // What bars all access bars writes too.
        groups_.add_users(state, slot, access, users_);
      }
    }
  };
  for (std::size_t next = 0; next < unclosed_.size(); ++next) {
    const GroupId group = unclosed_[next];
    footprint_ = groups_.footprint(state, group);
    users_.clear();
    if (is_enabled_.has(group)) {
      ask(footprint_.writes, Access::ReadOrWrite);
      if (reduction_.observed.sees_branching) {
        ask(footprint_.takes, Access::ReadOrWrite);
      }
    }
    ask(footprint_.reads, Access::Write);
    for (const GroupId user : users_) {
      if (!is_member_.add(user)) {
        continue;
      }
      unclosed_.push_back(user);
      if (is_enabled_.has(user)) {
        members_.push_back(user);
        if (is_tried_.has(user) || members_.size() >= limit) {
          return false;
        }
      }
    }
  }
  return true;
}

bool StubbornSets::may_go_first(const Word* state, GroupId group) {
  footprint_ = groups_.footprint(state, group);
  if (reduction_.sticky_sites.contains(footprint_.site)) {
    return false;
  }
  steps_.clear();
  groups_.expand_group(state, group, steps_);
  return steps_.size() > 0 && steps_.is_complete() &&
         (steps_.size() == 1 || !reduction_.observed.sees_branching) &&
         !is_visible(state, footprint_);
}

// An atom that reads only what the step touches has the same values around it wherever in a run
// the step is moved to, so those in this state decide.
bool StubbornSets::is_visible(const Word* state, const Footprint& footprint) {
  const auto is_touched = [&](SlotId slot) {
    return contains(footprint.writes, slot) || contains(footprint.reads, slot);
  };
  const auto shows = [&](const Watch* watch) {
    if (!watch->atom || !std::ranges::all_of(watch->slots, is_touched)) {
      return true;
    }
    Stepper& stepper = groups_.stepper();
    const Truth before = stepper.evaluate(state, *watch->atom);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (stepper.evaluate(steps_[i], *watch->atom) != before) {
        return true;
      }
    }
    return false;
  };
  return std::ranges::any_of(
      footprint.writes, [&](SlotId slot) { return std::ranges::any_of(watches_[slot], shows); });
}

std::optional<GroupId> StubbornSets::merge_step(Word* state, GroupId mover) {
  if (!reduction_.has_partial_order) {
    return std::nullopt;
  }
  note_enabled(state, enabled_later_);
  candidates_.assign(is_enabled_.has(mover) ? 1 : 0, mover);
  for (const GroupId group : enabled_later_) {
    if (group != mover && !was_enabled_.has(group)) {
      candidates_.push_back(group);
    }
  }
  for (const GroupId group : candidates_) {
    if ((enabled_later_.size() == 1 || close(state, group, 2)) && may_go_first(state, group) &&
        steps_.size() == 1 && steps_.hazards().empty()) {
      std::copy_n(steps_[0], groups_.stepper().width(), state);
      return group;
    }
  }
  return std::nullopt;
}

}  // namespace doxa::explicit_engine
