// States lie in one array in the order of their numbers, which is also the search's queue. A table
// with linear probing finds them. A slot is 32 bits: the state's number plus one, and in the bits
// that the number does not need, more of its hash, so that most mismatches cost no look at the
// array. A thread writes a new state under a number of its own and then publishes it with one
// compare-and-swap, so a slot never points to an unfinished state and nobody waits. Keeping hash
// tags apart from states follows Laarman, van de Pol and Weber (FMCAD 2010).
//
// A look-up misses the cache twice, in the table and in the array. Batches hide both misses: one
// pass prefetches the slots, the next the states that they name, and the last compares.

#include "doxa/engine/explicit/state_store.hpp"

#include <algorithm>
#include <array>

namespace doxa::explicit_engine {
namespace {

constexpr unsigned first_slot_bits = 12;
constexpr unsigned most_slot_bits = 32;
/// While the table is this small, growing it fourfold saves more time than it wastes memory.
constexpr unsigned small_slot_bits = 20;

bool same_words(const Word* left, const Word* right, std::size_t width) {
  Word difference = 0;
  for (std::size_t i = 0; i < width; ++i) {
    difference |= left[i] ^ right[i];
  }
  return difference == 0;
}

}  // namespace

StateStore::StateStore(std::size_t width) : width_(width) {
  resize(first_slot_bits);
}

SlotTable StateStore::table() const {
  return {slots_.data(), static_cast<std::uint32_t>((std::uint64_t{1} << slot_bits_) - 1)};
}

void StateStore::resize(unsigned slot_bits) {
  const std::size_t slot_count = std::size_t{1} << slot_bits;
  const std::size_t capacity = slot_count / 4 * 3;
  records_.reserve_exactly(capacity * (width_ + 1));
  slots_ = PageArray<std::uint32_t>(slot_count);
  slot_bits_ = slot_bits;
  capacity_ = capacity;
}

std::vector<StateId> StateStore::ancestry(StateId id) const {
  std::vector<StateId> ids;
  for (; id != no_state; id = parent(id)) {
    ids.push_back(id);
  }
  std::ranges::reverse(ids);
  return ids;
}

Path StateStore::path(std::span<const StateId> ids) const {
  Path path;
  for (const StateId id : ids) {
    path.states.push_back(state(id));
  }
  return path;
}

std::size_t StateStore::locate(const Word* state) const {
  const SlotTable slots = table();
  const std::uint64_t hash = hash_words(state, width_);
  for (std::uint32_t slot = slots.home(hash);; slot = slots.after(slot)) {
    const std::uint32_t entry = slots_[slot];
    if (entry == 0 || (slots.tag_matches(entry, hash) &&
                       same_words((*this)[slots.id_in(entry)], state, width_))) {
      return slot;
    }
  }
}

std::optional<StateId> StateStore::find(const Word* state) const {
  const std::uint32_t entry = slots_[locate(state)];
  return entry == 0 ? std::nullopt : std::optional(table().id_in(entry));
}

bool StateStore::find_all(const Word* states, std::size_t count, StateId* ids) const {
  const SlotTable slots = table();
  std::array<std::uint64_t, batch_size> hashes;
  for (std::size_t i = 0; i < count; ++i) {
    hashes[i] = hash_words(states + i * width_, width_);
    __builtin_prefetch(slots.slots + slots.home(hashes[i]));
  }
  find_candidates(slots, {hashes.data(), count}, ids);
  for (std::size_t i = 0; i < count; ++i) {
    if (slots_[ids[i]] == 0) {
      return false;
    }
    ids[i] = slots.id_in(slots_[ids[i]]);
    __builtin_prefetch((*this)[ids[i]]);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!same_words((*this)[ids[i]], states + i * width_, width_)) {
      ids[i] = find(states + i * width_).value_or(no_state);
    }
  }
  return std::find(ids, ids + count, no_state) == ids + count;
}

bool StateStore::allot(Allotment& allotment) {
  StateId first = allotted_.load(std::memory_order_relaxed);
  do {
    if (first + allotment_size > capacity_) {
      return false;
    }
  } while (!allotted_.compare_exchange_weak(first, first + allotment_size));
  allotment = {first, first + allotment_size};
  return true;
}

template <std::size_t FixedWidth>
bool StateStore::insert_batch(Allotment& allotment, const Word* states, std::size_t count,
                              const StateId* parents, StateId* ids) {
  const std::size_t width = FixedWidth == 0 ? width_ : FixedWidth;
  const SlotTable slots = table();
  Word* const records = records_.data();
  const auto record = [&](StateId id) { return records + id * (width + 1); };

  std::array<std::uint64_t, batch_size> hashes;
  for (std::size_t i = 0; i < count; ++i) {
    hashes[i] = hash_words(states + i * width, width);
    __builtin_prefetch(slots.slots + slots.home(hashes[i]));
  }

  std::array<std::uint32_t, batch_size> candidates;
  find_candidates(slots, {hashes.data(), count}, candidates.data());
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t entry = slots[candidates[i]].load(std::memory_order_relaxed);
    __builtin_prefetch(record(entry == 0 ? 0 : slots.id_in(entry)));
  }

  for (std::size_t i = 0; i < count; ++i) {
    const Word* state = states + i * width;
    for (std::uint32_t slot = candidates[i];; slot = slots.after(slot)) {
      std::uint32_t entry = slots[slot].load(std::memory_order_acquire);
      if (entry == 0) {
        if (allotment.next == allotment.end && !allot(allotment)) {
          return false;
        }
        Word* fresh = record(allotment.next);
        for (std::size_t word = 0; word < width; ++word) {
          fresh[word] = state[word];
        }
        fresh[width] = parents[i];
        if (slots[slot].compare_exchange_strong(entry, slots.entry(hashes[i], allotment.next))) {
          ids[i] = allotment.next++;
          break;
        }
      }
      if (slots.tag_matches(entry, hashes[i]) &&
          same_words(record(slots.id_in(entry)), state, width)) {
        ids[i] = slots.id_in(entry);
        break;
      }
    }
  }
  return true;
}

bool StateStore::insert(Allotment& allotment, const Word* states, std::size_t count,
                        const StateId* parents, StateId* ids) {
  // Short states get code in which the loops over their words are unrolled.
  static constexpr std::array by_width = {
      &StateStore::insert_batch<0>, &StateStore::insert_batch<1>, &StateStore::insert_batch<2>,
      &StateStore::insert_batch<3>, &StateStore::insert_batch<4>};
  const auto insert_all = by_width[width_ < by_width.size() ? width_ : 0];
  return (this->*insert_all)(allotment, states, count, parents, ids);
}

StateStore::Renumbering StateStore::seal(std::span<Allotment* const> allotments) {
  const StateId end = allotted_;
  StateId size = end;
  for (const Allotment* allotment : allotments) {
    size -= allotment->end - allotment->next;
  }

  // The states past the new size move into the gaps below it.
  const auto is_gap = [&](StateId id) {
    return std::ranges::any_of(allotments, [&](const Allotment* allotment) {
      return allotment->next <= id && id < allotment->end;
    });
  };
  Renumbering renumbering{size, {}};
  StateId moved = size;
  for (const Allotment* allotment : allotments) {
    for (StateId gap = allotment->next; gap < std::min(allotment->end, size); ++gap, ++moved) {
      while (is_gap(moved)) {
        ++moved;
      }
      const Word* state = (*this)[moved];
      slots_[locate(state)] = table().entry(hash_words(state, width_), gap);
      std::copy_n(state, width_ + 1, &records_[gap * (width_ + 1)]);
      renumbering.ids.resize(end - size);
      renumbering.ids[moved - size] = gap;
    }
  }

  for (Allotment* allotment : allotments) {
    *allotment = {};
  }
  allotted_ = size;
  size_ = size;
  return renumbering;
}

void StateStore::grow(ThreadTeam& team, Budget& budget) {
  if (slot_bits_ == most_slot_bits) {
    throw Stopped(StopReason::States);
  }
  const unsigned slot_bits = slot_bits_ + (slot_bits_ < small_slot_bits ? 2 : 1);
  const std::uint64_t slot_bytes = sizeof(std::uint32_t);
  if (!budget.has_room_for((slot_bytes << slot_bits) - (slot_bytes << slot_bits_))) {
    throw Stopped(StopReason::Memory);
  }

  // The new table is filled from the states, so the old one can go first.
  resize(slot_bits);
  const SlotTable slots = table();
  constexpr std::size_t piece = std::size_t{1} << 15;
  team.share(0, size_, piece, [&](unsigned, std::size_t begin, std::size_t end) {
    std::array<std::uint64_t, batch_size> hashes;
    for (; begin < end; begin += batch_size) {
      const std::size_t count = std::min(batch_size, end - begin);
      for (std::size_t i = 0; i < count; ++i) {
        hashes[i] = hash_words((*this)[begin + i], width_);
        __builtin_prefetch(slots.slots + slots.home(hashes[i]), 1);
      }
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t entry = slots.entry(hashes[i], begin + i);
        for (std::uint32_t slot = slots.home(hashes[i]);; slot = slots.after(slot)) {
          std::uint32_t found = slots[slot].load(std::memory_order_relaxed);
          if (found == 0 && slots[slot].compare_exchange_strong(found, entry)) {
            break;
          }
        }
      }
    }
  });
}

void StateStore::add(const Word* states, std::span<const StateId> parents, StateId* ids,
                     Budget& budget) {
  if (size_ + parents.size() > capacity_) {
    ThreadTeam alone(1);
    grow(alone, budget);
  }
  Allotment enough{static_cast<StateId>(size_), static_cast<StateId>(size_ + parents.size())};
  insert(enough, states, parents.size(), parents.data(), ids);
  size_ = enough.next;
  allotted_ = enough.next;
}

StateId StateStore::add(const Word* state, StateId parent, Budget& budget) {
  StateId id = no_state;
  add(state, {&parent, 1}, &id, budget);
  return id;
}

}  // namespace doxa::explicit_engine
