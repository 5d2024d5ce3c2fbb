#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "doxa/base/prefetch.hpp"
#include "doxa/engine/explicit/store/state_set.hpp"

namespace doxa::explicit_engine {

/// A view of the visited set's hash table. An entry is 0, or holds a state's number plus one under
/// `id_mask` and a tag from its hash above it. Once set, an entry does not change during a round.
///
/// A probe goes once round the cache line that it starts in before it tries the next, so it seldom
/// needs a second line even in a table that is nearly full.
struct SlotTable {
  static constexpr std::uint32_t line_size = 16;

  std::uint32_t* slots;
  std::uint64_t size;  ///< A multiple of `line_size`.
  std::uint32_t id_mask;

  std::atomic_ref<std::uint32_t> operator[](std::size_t slot) const {
    return std::atomic_ref(slots[slot]);
  }
  /// The line comes from the high bits of the hash, the place in it from the lowest, and the tag
  /// from those between.
  std::uint32_t home(std::uint64_t hash) const {
    const auto line = static_cast<std::uint32_t>(((hash >> 32) * (size / line_size)) >> 32);
    return line * line_size + hash % line_size;
  }
  std::uint32_t line_after(std::uint32_t slot) const {
    return slot + std::uint64_t{line_size} < size ? slot + line_size : slot % line_size;
  }
  std::uint32_t after(std::uint32_t slot, std::uint64_t hash) const {
    const std::uint32_t next = slot / line_size * line_size + (slot + 1) % line_size;
    return next % line_size == hash % line_size ? line_after(next) : next;
  }
  std::uint32_t entry(std::uint64_t hash, StateId id) const {
    return (static_cast<std::uint32_t>(hash) & ~id_mask) | (id + 1);
  }
  bool tag_matches(std::uint32_t entry, std::uint64_t hash) const {
    return (entry ^ static_cast<std::uint32_t>(hash)) <= id_mask;
  }
  StateId id_in(std::uint32_t entry) const { return (entry & id_mask) - 1; }

  /// The first slot of the probe, from `slot` on, that is empty or has the tag of `hash`.
  std::uint32_t candidate(std::uint64_t hash, std::uint32_t slot) const {
    for (;; slot = after(slot, hash)) {
      const std::uint32_t found = (*this)[slot].load(std::memory_order_relaxed);
      if (found == 0 || tag_matches(found, hash)) {
        return slot;
      }
    }
  }
};

/// For each hash, gives the first candidate and its entry. If its first line has none, this may
/// fetch the next without waiting for it, and give the slot at which the probe goes on, and 0.
void probe_first_lines(SlotTable table, std::span<const std::uint64_t> hashes, std::uint32_t* slots,
                       std::uint32_t* entries);

}  // namespace doxa::explicit_engine
