#pragma once

#include <algorithm>
#include <bit>

#include "doxa/lang/can/layout.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::can {

/// Numbers the groups and slots of a program.
///
/// Each origin has a group, of the terms that it owns. Without tags an intention that has ended has
/// no owner, so one more group drops those. Each belief is a slot. After those, a group has one for
/// its terms, and one that counts them for each Layout flag.
class Slots {
 public:
  explicit Slots(const Layout& layout)
      : layout_(layout),
        beliefs_(static_cast<Word>(layout.terms.program.beliefs.size())),
        origins_(static_cast<Word>(layout.terms.program.origins.size())) {}

  GroupId group_count() const { return origins_ + (layout_.terms.options.tagged ? 0 : 1); }
  bool is_origin(GroupId group) const { return group < origins_; }
  GroupId group_of_term(Word term) const {
    return std::min(layout_.terms.node(term).owner, origins_);
  }

  SlotId size() const { return terms(group_count()); }
  bool is_belief(SlotId slot) const { return slot < beliefs_; }
  SlotId terms(GroupId group) const { return beliefs_ + (group * per_group); }
  SlotId count(GroupId group, Word flag) const { return terms(group) + std::bit_width(flag); }
  GroupId group_of_slot(SlotId slot) const { return (slot - beliefs_) / per_group; }

 private:
  static constexpr Word per_group = 1 + std::bit_width(Word{Layout::HasPending});

  const Layout& layout_;
  Word beliefs_;
  Word origins_;
};

}  // namespace doxa::can
