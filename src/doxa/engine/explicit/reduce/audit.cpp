// As in LTSmin's pins2pins-check, writes are checked by comparing slots. Reads are checked by the
// steps of other groups: one that writes none of them must leave a group's own steps as they were.
#include "doxa/engine/explicit/reduce/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/reduce/symmetry.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_followed_states = 10'000;

class Auditor {
 public:
  struct Misfit {
    std::string text;
  };

  Auditor(const StateSpace& space, const Observed& observed)
      : observed_(observed),
        partitioned_(partitioned_view(space)),
        groups_(partitioned_->group_stepper(observed)),
        stepper_(groups_->stepper()),
        watches_(partitioned_->watches(observed)),
        agents_(space.agents().size()) {}

  void run(std::size_t most_states) {
    StepList starts(stepper_.width(), false);
    stepper_.initial_states(starts);
    std::set<State> seen = states_in(starts);
    std::deque<State> queue(seen.begin(), seen.end());
    for (std::size_t done = 0; done < most_states && !queue.empty(); ++done, queue.pop_front()) {
      const State& state = queue.front();
      const std::set<State> successors = check_groups(state);
      check_forgetting(state, successors);
      check_symmetry(forgotten(state));
      for (const State& next : successors) {
        if (seen.insert(next).second) {
          queue.push_back(next);
        }
      }
    }
  }

 private:
  using Values = std::vector<std::uint64_t>;

  template <typename... Fields>
  static void require(bool condition, fmt::format_string<Fields...> text, Fields&&... fields) {
    if (!condition) {
      throw Misfit{fmt::format(text, std::forward<Fields>(fields)...)};
    }
  }

  std::set<State> states_in(const StepList& steps) const {
    std::set<State> states;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      states.emplace(steps[i], steps[i] + stepper_.width());
    }
    return states;
  }

  StepList& steps_of(const State& state, std::optional<GroupId> group) {
    steps_.clear();
    group ? groups_->expand_group(state.data(), *group, steps_)
          : stepper_.expand(state.data(), steps_);
    return steps_;
  }

  State forgotten(State state) {
    groups_->forget(state.data());
    return state;
  }

  std::set<State> forgotten_successors(const State& state) {
    std::set<State> all;
    for (const State& next : states_in(steps_of(state, std::nullopt))) {
      all.insert(forgotten(next));
    }
    return all;
  }

  std::vector<GroupId> users_of(const State& state, SlotId slot, Access access) {
    std::vector<GroupId> users;
    groups_->add_users(state.data(), slot, access, users);
    sort_unique(users);
    return users;
  }

  /// What the group's steps leave in these slots.
  std::set<Values> effects_of(const State& state, GroupId group, const std::vector<SlotId>& slots) {
    std::set<Values> effects;
    for (const State& next : states_in(steps_of(state, group))) {
      effects.insert(
          transformed(slots, [&](SlotId slot) { return groups_->slot_value(next.data(), slot); }));
    }
    return effects;
  }

  std::set<State> check_groups(const State& state) {
    std::vector<GroupId> enabled;
    groups_->find_enabled(state.data(), enabled);
    std::set<State> all;
    for (GroupId group = 0; group < partitioned_->group_count(); ++group) {
      const std::set<State> successors = states_in(steps_of(state, group));
      require(contains(enabled, group) ? !successors.empty() || !steps_.hazards().empty()
                                       : successors.empty(),
              "find_enabled() is wrong about group {}", group);
      for (const State& next : successors) {
        all.insert(next);
        if (partitioned_->group_count() > 1) {
          check_step(state, group, next);
        }
      }
    }
    require(all == states_in(steps_of(state, std::nullopt)), "the groups do not add up");
    return all;
  }

  void check_step(const State& state, GroupId mover, const State& next) {
    const Footprint own = groups_->footprint(state.data(), mover);
    for (SlotId slot = 0; slot < partitioned_->slot_count(); ++slot) {
      const bool writes = contains(own.writes, slot) || contains(own.takes, slot);
      require((writes && !own.is_idle) ||
                  groups_->slot_value(state.data(), slot) == groups_->slot_value(next.data(), slot),
              "group {} writes slot {} without saying so", mover, slot);
      for (const Access access : {Access::Write, Access::ReadOrWrite}) {
        const std::vector<GroupId> users = users_of(state, slot, access);
        if (!contains(users, mover)) {
          check_outsider(own, mover, slot, access);
          check_users(next, slot, access, users);
        }
      }
    }
    check_watches(state, own, next);
    for (GroupId other = 0; other < partitioned_->group_count(); ++other) {
      if (other != mover) {
        check_independence(state, own, next, other);
      }
    }
  }

  static void check_outsider(const Footprint& step, GroupId group, SlotId slot, Access access) {
    require(!contains(step.writes, slot) && !contains(step.takes, slot) &&
                (access == Access::Write || !contains(step.reads, slot)),
            "group {} is missing among the users of slot {}", group, slot);
  }

  /// No run of the other groups may access the slot. That holds by induction where a state names
  /// no further users. Elsewhere the runs are followed.
  void check_users(const State& start, SlotId slot, Access access,
                   const std::vector<GroupId>& users) {
    std::set<State> seen = {start};
    std::vector<State> open = {start};
    while (!open.empty() && seen.size() < most_followed_states) {
      const State state = std::move(open.back());
      open.pop_back();
      if (std::ranges::includes(users, users_of(state, slot, access))) {
        continue;
      }
      for (GroupId group = 0; group < partitioned_->group_count(); ++group) {
        if (contains(users, group)) {
          continue;
        }
        for (const State& next : states_in(steps_of(state, group))) {
          check_outsider(groups_->footprint(state.data(), group), group, slot, access);
          if (seen.insert(next).second) {
            open.push_back(next);
          }
        }
      }
    }
  }

  void check_independence(const State& state, const Footprint& step, const State& next,
                          GroupId group) {
    const Footprint own = groups_->footprint(state.data(), group);
    const auto is_written = [&](SlotId slot) {
      return contains(step.writes, slot) || contains(step.takes, slot);
    };
    if (own.waits_for_all || own.is_idle || std::ranges::any_of(own.reads, is_written) ||
        std::ranges::any_of(own.writes, is_written)) {
      return;
    }
    // After an append the group may hold more of the queue itself, so only what is seen must agree.
    const bool agrees =
        std::ranges::any_of(own.takes, is_written)
            ? std::ranges::includes(changes_of(state, group), changes_of(next, group))
            : effects_of(state, group, own.writes) == effects_of(next, group, own.writes);
    require(agrees, "group {} reads a slot without saying so", group);
  }

  /// For each step of the group, which atoms of one slot it changes.
  std::set<std::vector<bool>> changes_of(const State& state, GroupId group) {
    std::set<std::vector<bool>> changes;
    const auto values_in = [&](const State& each) {
      return transformed(watches_, [&](const Watch& watch) {
        return watch.atom ? stepper_.evaluate(each.data(), *watch.atom) : Truth::Unknown;
      });
    };
    const std::vector<Truth> before = values_in(state);
    for (const State& next : states_in(steps_of(state, group))) {
      const std::vector<Truth> after = values_in(next);
      changes.insert(transformed(indices_below<std::size_t>(after.size()), [&](std::size_t i) {
        return watches_[i].slots.size() == 1 && before[i] != after[i];
      }));
    }
    return changes;
  }

  void check_watches(const State& state, const Footprint& step, const State& next) {
    const auto is_written = [&](const Watch& watch) {
      return std::ranges::any_of(watch.slots,
                                 [&](SlotId slot) { return contains(step.writes, slot); });
    };
    const auto may_change = [&](const Watch& watch) {
      return is_written(watch) && (!watch.atom || stepper_.evaluate(state.data(), *watch.atom) !=
                                                      stepper_.evaluate(next.data(), *watch.atom));
    };
    if (std::ranges::any_of(watches_, may_change)) {
      return;
    }
    require(seen_in(state) == seen_in(next), "a step changes an atom or a view unwatched");
  }

  std::vector<Word> seen_in(const State& state) {
    std::vector<Word> seen = transformed(observed_.atoms, [&](AtomId atom) {
      return static_cast<Word>(stepper_.evaluate(state.data(), atom));
    });
    for (const AgentId agent : observed_.knowers) {
      stepper_.view(state.data(), agent, seen);
    }
    return seen;
  }

  void check_forgetting(const State& state, const std::set<State>& successors) {
    const State rest = forgotten(state);
    require(seen_in(state) == seen_in(rest), "forget() changes an atom or a view");
    std::set<State> expected;
    for (const State& next : successors) {
      expected.insert(forgotten(next));
    }
    require(forgotten_successors(rest) == expected, "forget() changes what can happen");
  }

  void check_symmetry(const State& state) {
    const SymmetryClasses classes = partitioned_->interchangeable(observed_);
    const std::vector<AtomId> atoms(observed_.atoms.begin(), observed_.atoms.end());
    for (const std::vector<AgentId>& members :
         symmetry_classes(*partitioned_, agents_, observed_)) {
      const std::vector<Word> keys =
          partitioned_->atom_keys(atoms, indices_below<AgentId>(agents_));
      const Permutation rotation =
          rotation_of(members, 2 + (rounds_++ % (members.size() - 1)), agents_);
      const auto renamed = [&](const State& own) {
        State other(own.size());
        groups_->rename(own.data(), rotation, other.data());
        return other;
      };
      const State image = renamed(state);
      std::set<State> expected;
      for (const State& next : forgotten_successors(state)) {
        expected.insert(renamed(next));
      }
      bool fits = forgotten_successors(image) == expected;
      const std::vector<Word> renamed_keys = partitioned_->atom_keys(atoms, rotation);
      for (std::size_t i = 0; i < atoms.size(); ++i) {
        const auto same = std::ranges::find(keys, renamed_keys[i]);
        fits = fits && (same == keys.end() ||
                        stepper_.evaluate(state.data(), atoms[i]) ==
                            stepper_.evaluate(image.data(), atoms[same - keys.begin()]));
      }
      require(fits || partitioned_->interchangeable(observed_) != classes,
              "agent {} is not interchangeable with its class", members.front());
    }
  }

  const Observed& observed_;
  std::unique_ptr<Partitioned> partitioned_;
  std::unique_ptr<GroupStepper> groups_;
  Stepper& stepper_;
  std::vector<Watch> watches_;
  std::size_t agents_;
  StepList steps_{stepper_.width(), false};
  std::size_t rounds_ = 0;
};

}  // namespace

std::optional<std::string> audit(const StateSpace& space, const Observed& observed,
                                 std::size_t most_states) {
  try {
    Auditor(space, observed).run(most_states);
  } catch (const Auditor::Misfit& misfit) {
    return misfit.text;
  }
  return std::nullopt;
}

}  // namespace doxa::explicit_engine
