// States lie in one array in the order of their numbers, which is also the search's queue. A hash
// table finds them. A slot is 32 bits: the state's number plus one, and in the bits
// that the number does not need, more of its hash, so that most mismatches cost no look at the
// array. A thread writes a new state under a number of its own and then publishes it with one
// compare-and-swap, so a slot never points to an unfinished state and nobody waits. Keeping hash
// tags apart from states follows Laarman, van de Pol and Weber (FMCAD 2010).

#include "doxa/engine/explicit/store/state_store.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t first_slot_count = std::size_t{1} << 12;
constexpr std::size_t most_slots = std::size_t{1} << 32;

/// From this size on, numbers leave at most five bits for a tag, so a long probe reads wrong
/// states.
constexpr std::size_t huge_slot_count = std::size_t{1} << 27;

std::size_t capacity_of(std::size_t slot_count) {
  const bool keeps_probes_short = slot_count >= huge_slot_count && slot_count < most_slots;
  return slot_count / 16 * (keeps_probes_short ? 10 : 13);
}

/// A small table grows fast, to save time, and a large one slowly, to save memory. A huge one grows
/// fast again, since each state that is entered anew then costs a walk of the page tables.
std::size_t slot_count_after(std::size_t count) {
  if (count < std::size_t{1} << 16) {
    return 4 * count;
  }
  const std::size_t half_more = count / 32 * 48;
  const bool saves_memory = count >= std::size_t{1} << 22 && half_more < huge_slot_count;
  return saves_memory ? half_more : std::min(2 * count, most_slots);
}

}  // namespace

StateStore::StateStore(std::size_t width) : width_(width) {
  resize(first_slot_count);
}

SlotTable StateStore::table() const {
  return {slots_.data(), slot_count_, static_cast<std::uint32_t>(std::bit_ceil(capacity_ + 1) - 1)};
}

void StateStore::resize(std::size_t slot_count) {
  const std::size_t capacity = capacity_of(slot_count);
  words_.reserve_exactly(capacity * width_);
  parents_.reserve(capacity);
  new_parents_.reserve_exactly(capacity - size_);
  slots_.reserve_exactly(slot_count);
  slot_count_ = slot_count;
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
  for (std::uint32_t slot = slots.home(hash);; slot = slots.after(slot, hash)) {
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
    fetch_ahead(slots.slots + slots.home(hashes[i]));
  }
  std::array<std::uint32_t, batch_size> entries;
  probe_first_lines(slots, {hashes.data(), count}, ids, entries.data());
  for (std::size_t i = 0; i < count; ++i) {
    ids[i] = entries[i] == 0 ? 0 : slots.id_in(entries[i]);
    fetch_ahead((*this)[ids[i]]);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (entries[i] == 0 || !same_words((*this)[ids[i]], states + i * width_, width_)) {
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

void StateStore::close_round(StateId size) {
  parents_.append({new_parents_.data(), size - size_});
  allotted_ = size;
  size_ = size;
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
      std::copy_n(state, width_, &words_[gap * width_]);
      new_parents_[gap - size_] = new_parents_[moved - size_];
      renumbering.ids.resize(end - size);
      renumbering.ids[moved - size] = gap;
    }
  }

  for (Allotment* allotment : allotments) {
    *allotment = {};
  }
  close_round(size);
  return renumbering;
}

void StateStore::grow(ThreadTeam& team, Budget& budget) {
  if (slot_count_ == most_slots) {
    throw Stopped(StopReason::States);
  }
  const std::size_t old_count = slot_count_;
  const std::size_t slot_count = slot_count_after(old_count);
  if (!budget.has_room_for((slot_count - old_count) * sizeof(std::uint32_t))) {
    throw Stopped(StopReason::Memory);
  }

  // The new table is filled from the states, so it can take over the old one's memory.
  resize(slot_count);
  constexpr std::size_t slots_at_once = std::size_t{1} << 19;
  team.share(0, slot_count, slots_at_once, [&](unsigned, std::size_t begin, std::size_t end) {
    std::fill(slots_.data() + begin, slots_.data() + end, 0);
  });
  constexpr std::size_t states_at_once = std::size_t{1} << 15;
  team.share(0, size_, states_at_once,
             [&](unsigned, std::size_t begin, std::size_t end) { enter_again(begin, end); });
}

void StateStore::enter_again(std::size_t begin, std::size_t end) {
  constexpr std::size_t stride = 64;
  const SlotTable slots = table();
  std::array<std::uint64_t, stride> hashes{};
  std::array<std::uint64_t, stride> fetched{};
  std::array<std::uint32_t, stride> candidates{};
  std::array<std::uint32_t, stride> entries{};
  for (std::size_t count = 0; begin < end || count > 0;) {
    const std::size_t next_count = std::min(stride, end - begin);
    for (std::size_t i = 0; i < next_count; ++i) {
      fetched[i] = hash_words((*this)[begin + i], width_);
      fetch_ahead(slots.slots + slots.home(fetched[i]));
    }
    probe_first_lines(slots, {hashes.data(), count}, candidates.data(), entries.data());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t entry = slots.entry(hashes[i], begin - count + i);
      for (std::uint32_t slot = candidates[i];; slot = slots.after(slot, hashes[i])) {
        std::uint32_t found = slots[slot].load(std::memory_order_relaxed);
        if (found == 0 && slots[slot].compare_exchange_strong(found, entry)) {
          break;
        }
      }
    }
    hashes = fetched;
    count = next_count;
    begin += count;
  }
}

void StateStore::reserve(std::size_t count, Budget& budget) {
  while (count > capacity_) {
    ThreadTeam alone(1);
    grow(alone, budget);
  }
}

void StateStore::add(const Word* states, std::span<const StateId> parents, StateId* ids,
                     Budget& budget) {
  reserve(size_ + parents.size(), budget);
  Allotment enough{static_cast<StateId>(size_), static_cast<StateId>(size_ + parents.size())};
  insert(enough, states, parents.size(), parents.data(), ids);
  close_round(enough.next);
}

StateId StateStore::add(const Word* state, StateId parent, Budget& budget) {
  StateId id = no_state;
  add(state, {&parent, 1}, &id, budget);
  return id;
}

}  // namespace doxa::explicit_engine
