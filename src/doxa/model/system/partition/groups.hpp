#pragma once

#include <optional>
#include <vector>

#include "doxa/model/partitioned.hpp"
#include "doxa/model/system/interpreter/expander.hpp"

namespace doxa::partition {

/// The transitions and hazards of a System in groups. Slots are variables.
class Groups {
 public:
  /// What a group may do at one value of its control variable.
  struct Point {
    interpreter::Selection selection;
    Footprint footprint;
    std::vector<interpreter::WordMask> bits_read;
  };

  Groups(const System& system, const interpreter::FrameLayout& layout);

  std::size_t size() const { return groups_.size(); }
  /// The group that pins one of the agent's variables and nothing else.
  std::optional<GroupId> of_agent(AgentId agent) const { return by_agent_[agent]; }
  const Point& point(const Word* state, GroupId id) const {
    const Group& group = groups_[id];
    return group.points[group.point_by_value[group.slot.offset(state)]];
  }
  void add_users(const Word* state, SlotId slot, Access access, std::vector<GroupId>& groups) const;
  /// The footprints of the points that have a fair chance of being expanded without all others.
  const std::vector<const Footprint*>& leaders() const { return leaders_; }

 private:
  struct Item;

  struct Group {
    std::vector<VariableId> controls;  ///< Each of its members pins them all.
    std::optional<VariableId> index;   ///< The one that tells its points apart.
    interpreter::Slot slot;            ///< Of the index; without bits if there is none.
    std::vector<std::uint32_t> point_by_value;
    std::vector<Point> points;  ///< The first is empty.
  };

  /// The groups that access a slot in one way.
  struct Users {
    std::vector<GroupId> all;
    std::optional<VariableId> gate;  ///< A control variable whose movers stand in for some of them.
    std::vector<GroupId> ungated;    ///< The others.
  };

  std::vector<Item> list_items() const;
  void keep_control_pins(std::vector<Item>& items) const;
  void build(const std::vector<std::vector<const Item*>>& members);
  void choose_index(Group& group, const std::vector<const Item*>& members) const;
  void add_member(GroupId id, const Item& item);
  void choose_gate(VariableId variable, Users& users) const;
  const Users& users(SlotId slot, Access access) const {
    return access == Access::Write ? writers_[slot] : accessors_[slot];
  }
  void find_leaders();
  bool is_private(GroupId id, std::size_t value) const;
  bool falls_apart() const;

  const System& system_;
  const interpreter::FrameLayout& layout_;
  std::vector<Group> groups_;
  std::vector<std::optional<GroupId>> by_agent_;
  std::vector<const Footprint*> leaders_;
  // All by variable.
  std::vector<Users> writers_;
  std::vector<Users> accessors_;
  std::vector<std::size_t> pinning_groups_;
  /// For each value of a control variable, the groups that have a member which pins it there.
  std::vector<std::vector<std::vector<GroupId>>> movers_;
};

}  // namespace doxa::partition
