// A guard *pins* a variable if it demands one value of it. A *control* variable is pinned by every
// transition that writes it, as a program counter is. Transitions and hazards that pin the same
// control variables form a group, and those that pin none go by their movers.
//
// While the groups that pin a control variable at its present value stand still, it keeps that
// value, so no other group that pins it can move. They therefore stand in for all such users of a
// slot: a necessary enabling set (Valmari, 1989; Godefroid, 1996).

#include "doxa/model/system/partition/groups.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::partition {
namespace {

/// A control variable has tables by value, so it may have only this many values for each pin.
constexpr std::size_t values_per_pin = 16;

/// Groups are added in ascending order.
void add_once(std::vector<GroupId>& groups, GroupId group) {
  if (groups.empty() || groups.back() != group) {
    groups.push_back(group);
  }
}

}  // namespace

/// A transition, or one of its hazards, which is met whatever the guard says.
struct Groups::Item {
  Item(const System& system, std::uint32_t of, Expr guard, std::span<const Block> blocks)
      : transition(of) {
    for (const Expr conjunct : system.expressions.conjuncts(guard)) {
      const auto pin = interpreter::as_comparison(system, conjunct);
      if (pin && pin->kind == interpreter::Comparison::Kind::Equal && !pin->negated) {
        pins.emplace(pin->variable, pin->constant - system.variables[pin->variable].range.low);
      }
    }
    std::vector<Expr> roots = {guard};
    for (const Block& block : blocks) {
      for (const Command& command : block.commands) {
        roots.push_back(command.guard);
        for (const Assignment& assignment : command.assignments) {
          roots.push_back(assignment.value);
          writes.push_back(assignment.variable);
        }
      }
    }
    reads = system.expressions.support(roots);
    std::erase_if(reads, [&](VariableId id) { return system.variables[id].is_input; });
  }

  std::uint32_t transition;
  std::optional<std::uint32_t> hazard;     ///< Counted over the whole system.
  std::map<VariableId, std::size_t> pins;  ///< From the low end of the range.
  std::vector<VariableId> reads;
  std::vector<VariableId> writes;
};

Groups::Groups(const System& system, const interpreter::FrameLayout& layout)
    : system_(system), layout_(layout), by_agent_(system.agents.size()) {
  std::vector<Item> items = list_items();
  keep_control_pins(items);

  using Key = std::tuple<std::vector<VariableId>, std::vector<AgentId>, std::uint32_t>;
  std::map<Key, GroupId> ids;
  std::vector<std::vector<const Item*>> members;
  for (const Item& item : items) {
    const std::vector<AgentId>& movers = system.transitions[item.transition].movers;
    const Key key = item.pins.empty()
                        ? Key({}, movers, movers.empty() ? item.transition : 0)
                        : Key(transformed(item.pins, [](auto pin) { return pin.first; }), {}, 0);
    const auto [entry, is_new] = ids.emplace(key, members.size());
    (is_new ? members.emplace_back() : members[entry->second]).push_back(&item);
  }
  build(members);
  find_leaders();

  // Owned variables are renamed in their order, so alike agents get the groups that correspond.
  for (const auto& [key, id] : ids) {
    const std::vector<VariableId>& controls = groups_[id].controls;
    const auto owner = controls.size() == 1 ? system.variables[controls[0]].owner : std::nullopt;
    if (owner && !by_agent_[*owner]) {
      by_agent_[*owner] = id;
    }
  }
}

std::vector<Groups::Item> Groups::list_items() const {
  std::vector<Item> items;
  std::uint32_t hazards = 0;
  for (std::uint32_t index = 0; index < system_.transitions.size(); ++index) {
    const Transition& transition = system_.transitions[index];
    items.emplace_back(system_, index, transition.guard, transition.blocks);
    for (const GuardedHazard& hazard : transition.hazards) {
      items.emplace_back(system_, index, hazard.condition, std::span<const Block>()).hazard =
          hazards++;
    }
  }
  return items;
}

void Groups::keep_control_pins(std::vector<Item>& items) const {
  std::vector<std::size_t> pin_count(system_.variables.size());
  std::vector<bool> is_written(system_.variables.size());
  std::vector<bool> is_written_unpinned(system_.variables.size());
  for (const Item& item : items) {
    for (const auto& [variable, value] : item.pins) {
      ++pin_count[variable];
    }
    for (const VariableId variable : item.writes) {
      is_written[variable] = true;
      is_written_unpinned[variable] =
          is_written_unpinned[variable] || !item.pins.contains(variable);
    }
  }
  for (Item& item : items) {
    std::erase_if(item.pins, [&](const auto& pin) {
      const VariableId id = pin.first;
      return !is_written[id] || is_written_unpinned[id] ||
             value_count(system_.variables[id].range) > values_per_pin * pin_count[id];
    });
  }
}

void Groups::build(const std::vector<std::vector<const Item*>>& members) {
  const std::size_t variables = system_.variables.size();
  groups_.resize(members.size());
  writers_.resize(variables);
  accessors_.resize(variables);
  pinning_groups_.resize(variables);
  movers_.resize(variables);
  for (GroupId id = 0; id < size(); ++id) {
    for (const auto& [control, value] : members[id].front()->pins) {
      groups_[id].controls.push_back(control);
      ++pinning_groups_[control];
      movers_[control].resize(value_count(system_.variables[control].range));
    }
  }
  for (GroupId id = 0; id < size(); ++id) {
    Group& group = groups_[id];
    choose_index(group, members[id]);
    for (const Item* item : members[id]) {
      add_member(id, *item);
    }
    for (std::size_t value = 0; value < group.point_by_value.size(); ++value) {
      auto& [selection, footprint, bits_read] = group.points[group.point_by_value[value]];
      sort_unique(footprint.reads);
      sort_unique(footprint.writes);
      bits_read = layout_.masks(footprint.reads);
      // Free of names, so that alike agents have the same sites.
      for (const std::size_t trait : {value, group.point_by_value.size(), footprint.reads.size(),
                                      footprint.writes.size(), selection.transitions.size()}) {
        footprint.site = hash_combine(footprint.site, trait);
      }
    }
  }
  for (VariableId variable = 0; variable < variables; ++variable) {
    choose_gate(variable, writers_[variable]);
    choose_gate(variable, accessors_[variable]);
  }
}

/// The control variable that splits the group most finely, and is shared with the fewest others.
void Groups::choose_index(Group& group, const std::vector<const Item*>& members) const {
  group.points.resize(1);
  group.point_by_value.resize(1);
  if (group.controls.empty()) {
    return;
  }
  const VariableId index = std::ranges::max(group.controls, {}, [&](VariableId control) {
    std::set<std::size_t> values;
    for (const Item* item : members) {
      values.insert(item->pins.at(control));
    }
    return std::pair(values.size(), size() - pinning_groups_[control]);
  });
  group.index = index;
  group.slot = layout_[index];
  group.points[0].footprint.reads = {index};
  group.point_by_value.resize(movers_[index].size());
}

void Groups::add_member(GroupId id, const Item& item) {
  Group& group = groups_[id];
  std::uint32_t& place = group.point_by_value[group.index ? item.pins.at(*group.index) : 0];
  if (place == 0) {
    place = static_cast<std::uint32_t>(group.points.size());
    group.points.emplace_back();
  }
  auto& [selection, footprint, bits_read] = group.points[place];
  (item.hazard ? selection.hazards : selection.transitions)
      .push_back(item.hazard.value_or(item.transition));
  append_all(footprint.reads, item.reads);
  append_all(footprint.writes, item.writes);
  for (const VariableId variable : item.reads) {
    add_once(accessors_[variable].all, id);
  }
  for (const VariableId variable : item.writes) {
    add_once(accessors_[variable].all, id);
    add_once(writers_[variable].all, id);
  }
  for (const auto& [control, value] : item.pins) {
    add_once(movers_[control][value], id);
  }
}

/// The control variable that most users pin, and among those the one nearest to the variable.
void Groups::choose_gate(VariableId variable, Users& users) const {
  users.ungated = users.all;
  std::map<VariableId, std::size_t> counts;
  for (const GroupId id : users.all) {
    for (const VariableId control : groups_[id].controls) {
      ++counts[control];
    }
  }
  if (counts.empty()) {
    return;
  }
  const auto is_near = [&](VariableId control) {
    const std::optional<AgentId> owner = system_.variables[variable].owner;
    return control == variable || (owner && owner == system_.variables[control].owner);
  };
  const auto [gate, gated] = *std::ranges::max_element(counts, {}, [&](const auto& entry) {
    return std::tuple(entry.second, is_near(entry.first), size() - pinning_groups_[entry.first]);
  });
  if (is_near(gate) ||
      std::ranges::max_element(movers_[gate], {}, &std::vector<GroupId>::size)->size() <= gated) {
    users.gate = gate;
    std::erase_if(users.ungated,
                  [&](GroupId id) { return contains(groups_[id].controls, *users.gate); });
  }
}

void Groups::add_users(const Word* state, SlotId slot, Access access,
                       std::vector<GroupId>& groups) const {
  const auto& [all, gate, ungated] = users(slot, access);
  if (gate) {
    append_all(groups, movers_[*gate][layout_[*gate].offset(state)]);
  }
  append_all(groups, ungated);
}

void Groups::find_leaders() {
  const bool are_all_leaders = falls_apart();
  for (GroupId id = 0; size() > 1 && id < size(); ++id) {
    const Group& group = groups_[id];
    for (std::size_t value = 0; value < group.point_by_value.size(); ++value) {
      const Footprint& footprint = group.points[group.point_by_value[value]].footprint;
      if (!footprint.writes.empty() && (are_all_leaders || is_private(id, value))) {
        leaders_.push_back(&footprint);
      }
    }
  }
}

/// Whether at this value of its index no other group can disturb it, or be disturbed by it.
bool Groups::is_private(GroupId id, std::size_t value) const {
  const Group& group = groups_[id];
  const auto is_alone = [&](const std::vector<GroupId>& groups) {
    return groups.empty() || (groups.size() == 1 && groups[0] == id);
  };
  const auto are_unshared = [&](const std::vector<SlotId>& slots, Access access) {
    return std::ranges::all_of(slots, [&](SlotId slot) {
      const auto& [all, gate, ungated] = users(slot, access);
      return is_alone(all) ||
             (gate && gate == group.index && is_alone(movers_[*gate][value]) && is_alone(ungated));
    });
  };
  const Footprint& footprint = group.points[group.point_by_value[value]].footprint;
  return are_unshared(footprint.writes, Access::ReadOrWrite) &&
         are_unshared(footprint.reads, Access::Write);
}

/// Whether two groups that write are linked by no chain of shared variables.
bool Groups::falls_apart() const {
  std::vector<GroupId> parents = indices_below<GroupId>(size());
  const auto root_of = [&](GroupId id) {
    while (parents[id] != id) {
      id = parents[id] = parents[parents[id]];
    }
    return id;
  };
  std::vector<GroupId> writing;
  for (VariableId variable = 0; variable < writers_.size(); ++variable) {
    if (!writers_[variable].all.empty()) {
      writing.push_back(writers_[variable].all[0]);
      for (const GroupId id : accessors_[variable].all) {
        const GroupId root = root_of(id);
        parents[root] = root_of(writing.back());
      }
    }
  }
  return std::ranges::any_of(writing,
                             [&](GroupId id) { return root_of(id) != root_of(writing[0]); });
}

}  // namespace doxa::partition
