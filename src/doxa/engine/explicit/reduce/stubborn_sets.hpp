#pragma once

#include <span>
#include <utility>
#include <vector>

#include "doxa/engine/explicit/reduce/reduction.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {

/// One thread's choice of the groups that move in a state.
class StubbornSets {
 public:
  StubbornSets(const Partitioned& partitioned, GroupStepper& groups, const Reduction& reduction);

  /// The groups to expand, until the next call. They are all that are enabled, unless is_proper().
  std::span<const GroupId> choose(const Word* state);
  bool is_proper() const { return chosen_.size() < enabled_.size(); }

  /// Takes a step in place, if `mover` or a group that has woken since the latest choose() can go
  /// first with a lone step that nobody sees. Returns that group.
  std::optional<GroupId> merge_step(Word* state, GroupId mover);

 private:
  /// Sets of small numbers that are emptied in constant time.
  class Marks {
   public:
    explicit Marks(std::size_t size) : stamps_(size) {}
    void clear() { ++now_; }
    bool has(std::size_t member) const { return stamps_[member] == now_; }
    /// False if it was there.
    bool add(std::size_t member) { return std::exchange(stamps_[member], now_) != now_; }

   private:
    std::vector<std::uint64_t> stamps_;
    std::uint64_t now_ = 1;
  };

  void note_enabled(const Word* state, std::vector<GroupId>& enabled);
  /// Fills `members_` with the enabled groups of the seed's stubborn set. Gives up at `limit` of
  /// them, and at a seed that was tried before, whose set this one would contain.
  bool close(const Word* state, GroupId seed, std::size_t limit);
  /// Whether its steps, which this leaves in `steps_`, may be taken while others wait.
  bool may_go_first(const Word* state, GroupId group);
  bool is_visible(const Word* state, const Footprint& footprint);

  GroupStepper& groups_;
  const Reduction& reduction_;
  std::vector<std::vector<const Watch*>> watches_;  ///< By slot.
  std::vector<GroupId> enabled_;
  std::vector<GroupId> chosen_;
  std::vector<GroupId> members_;
  std::vector<GroupId> unclosed_;
  std::vector<GroupId> users_;
  std::vector<GroupId> enabled_later_;
  std::vector<GroupId> candidates_;
  Marks is_enabled_;
  Marks was_enabled_;
  Marks is_tried_;
  Marks is_member_;
  Marks is_asked_;  ///< Twice a slot, and one more for Access::ReadOrWrite.
  Footprint footprint_;
  StepList steps_;
};

}  // namespace doxa::explicit_engine
