#pragma once

#include <vector>

#include "doxa/lang/can/program.hpp"

namespace doxa::can {

/// Numbers the plans so that a multiset of them is a set of *slots*. The rules know a plan only by
/// its context and body, so the nth copy of those in any event has one slot. An event's slots are
/// consecutive where it shares none, which keeps a set short when it is stored as ranges.
struct PlanSlots {
  struct Slot {
    std::vector<Word> plans;  ///< At most one of each event.
    Word next_copy = none;    ///< A set gives up its last copy first.
    Word owner = none;
  };

  /// With `distinct`, each plan has a slot of its own.
  PlanSlots(const Program& program, bool distinct);

  std::vector<Slot> slots;
  std::vector<std::vector<Word>> of_event;  ///< Sorted.
  /// An *owner* is the only origin from which a slot or a code can be reached, or none.
  std::vector<Word> code_owners;
  /// By origin: the first origin of the same event, which stands for them all as an owner.
  std::vector<Word> first_origins;
};

}  // namespace doxa::can
