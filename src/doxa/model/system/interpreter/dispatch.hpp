#pragma once

#include <vector>

#include "doxa/model/system/interpreter/machine.hpp"

namespace doxa::interpreter {

/// An index over guarded items, by the variables that their guards pin, such as a control point.
/// It finds the items that may be enabled without looking at the rest.
class Dispatch {
 public:
  Dispatch() = default;
  /// `guards` has the conjuncts of each item.
  Dispatch(const System& system, const FrameLayout& layout,
           const std::vector<std::vector<Expr>>& guards, bool may_read_inputs);

  /// Calls `visit` with each such item. Their guards must still be tested.
  template <typename Visit>
  void for_each(Machine& machine, Visit visit) const {
    for (const Key& key : keys_) {
      if (key.slot.is_input) {
        machine.touch(key.slot.word);
      }
      const std::uint32_t* bucket = &starts_[key.first_bucket + key.slot.offset(machine.frame())];
      for (std::uint32_t i = bucket[0], end = bucket[1]; i < end; ++i) {
        visit(items_[i]);
      }
    }
  }

  /// Every item, in the order in which for_each() visits them.
  std::span<const std::uint32_t> items() const { return items_; }
  /// How many it visits, if all values of a variable are equally likely.
  double usual_visits() const { return usual_visits_; }

 private:
  /// A bucket for each value of a variable. The items that pin nothing have a key with no bits.
  struct Key {
    Slot slot;
    std::size_t first_bucket = 0;
  };

  void add_key(const Slot& slot, const std::vector<std::vector<std::uint32_t>>& buckets);

  std::vector<Key> keys_;
  std::vector<std::uint32_t> starts_{0};  ///< Where each bucket begins in `items_`.
  std::vector<std::uint32_t> items_;
  double usual_visits_ = 0;
};

}  // namespace doxa::interpreter
