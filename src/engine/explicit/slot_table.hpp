#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "doxa/engine/explicit/state_set.hpp"

namespace doxa::explicit_engine {

/// A view of the visited set's hash table. An entry is 0, or holds a state's number plus one under
/// `mask` and a tag from its hash above it. Once set, an entry does not change during a round.
struct SlotTable {
  std::uint32_t* slots;
  std::uint32_t mask;

  std::atomic_ref<std::uint32_t> operator[](std::size_t slot) const {
    return std::atomic_ref(slots[slot]);
  }
  std::uint32_t home(std::uint64_t hash) const { return (hash >> 32) & mask; }
  std::uint32_t after(std::uint32_t slot) const { return (slot + 1) & mask; }
  std::uint32_t entry(std::uint64_t hash, StateId id) const {
    return (static_cast<std::uint32_t>(hash) & ~mask) | (id + 1);
  }
  bool tag_matches(std::uint32_t entry, std::uint64_t hash) const {
    return (entry ^ static_cast<std::uint32_t>(hash)) <= mask;
  }
  StateId id_in(std::uint32_t entry) const { return (entry & mask) - 1; }
};

/// For each hash, finds the first slot from its home that is empty or has its tag.
void find_candidates(SlotTable table, std::span<const std::uint64_t> hashes, std::uint32_t* slots);

}  // namespace doxa::explicit_engine
