// A look-up misses the cache twice, in the table and in the array. A pipeline hides both misses:
// while some states are compared, the states that later ones will be compared with are on their
// way, and so are the slots of still later ones.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "doxa/engine/explicit/store/state_store.hpp"

namespace doxa::explicit_engine {

/// One call of insert(). The states go through four stages, a stride at a time.
template <std::size_t FixedWidth>
class StateStore::Insertion {
 public:
  [[gnu::flatten]] static bool run(StateStore& store, Allotment& allotment, const Word* states,
                                   std::size_t count, const StateId* parents, StateId* ids) {
    Insertion insertion(store, states, ids);
    const std::size_t strides = (count + stride - 1) / stride;
    for (std::size_t step = 0; step < strides + 2; ++step) {
      const auto run_stage = [&](std::size_t lag, auto work) {
        if (step >= lag && step - lag < strides) {
          const std::size_t first = (step - lag) * stride;
          work(first, std::min(stride, count - first));
        }
      };
      run_stage(0, [&](auto first, auto size) { insertion.fetch_slots(first, size); });
      run_stage(1, [&](auto first, auto size) { insertion.fetch_candidates(first, size); });
      if (!insertion.settle_misses(allotment, parents)) {
        return false;
      }
      run_stage(2, [&](auto first, auto size) { insertion.compare(first, size); });
    }
    return insertion.settle_misses(allotment, parents);
  }

 private:
  static constexpr std::size_t stride = 64;
  static constexpr std::size_t window = 4 * stride;

  Insertion(StateStore& store, const Word* states, StateId* ids)
      : store_(store),
        table_(store.table()),
        words_(store.words_.data()),
        states_(states),
        ids_(ids) {}

  std::size_t width() const { return FixedWidth == 0 ? store_.width_ : FixedWidth; }
  const Word* given(std::size_t index) const { return states_ + index * width(); }
  const Word* stored(StateId id) const { return words_ + id * width(); }

  /// An empty slot gives the first state, since looking at that costs less than a branch.
  StateId named_in(std::uint32_t entry) const { return std::max(entry & table_.id_mask, 1U) - 1; }

  void fetch_state_named_in(std::uint32_t entry) const {
    const Word* state = stored(named_in(entry));
    fetch_ahead(state);
    if constexpr (!std::has_single_bit(FixedWidth)) {
      fetch_ahead(state + width() - 1);
    }
  }

  void fetch_slots(std::size_t first, std::size_t count) {
    std::uint64_t* hashes = &hashes_[first % window];
    const SlotTable table = table_;
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = hash_words(given(first + i), width());
      fetch_ahead(table.slots + table.home(hashes[i]));
    }
  }

  void fetch_candidates(std::size_t first, std::size_t count) {
    const std::size_t at = first % window;
    probe_first_lines(table_, {&hashes_[at], count}, &slots_[at], &entries_[at]);
    for (const std::uint32_t entry : std::span(&entries_[at], count)) {
      fetch_state_named_in(entry);
    }
  }

  void compare(std::size_t first, std::size_t count) {
    const std::uint32_t* entries = &entries_[first % window];
    std::uint64_t misses = 0;
    for (std::size_t i = count; i-- > 0;) {
      const StateId id = named_in(entries[i]);
      const bool may_look = FixedWidth != 0 || entries[i] != 0;
      const bool differs = may_look && !same_words(stored(id), given(first + i), width());
      misses =
          2 * misses + (static_cast<unsigned>(entries[i] == 0) | static_cast<unsigned>(differs));
      ids_[first + i] = id;
    }
    misses_ = misses;
    first_compared_ = first;
    for (; misses != 0; misses &= misses - 1) {
      fetch_next_candidate((first + std::countr_zero(misses)) % window);
    }
  }

  /// A probe goes on past a full line, and past another state with its tag, as is common in a huge
  /// table.
  void fetch_next_candidate(std::size_t at) {
    const std::uint64_t hash = hashes_[at];
    std::uint32_t& slot = slots_[at];
    if (entries_[at] != 0) {
      slot = table_.after(slot, hash);
    } else if ((slot ^ table_.home(hash)) < SlotTable::line_size) {
      return;
    }
    slot = table_.candidate(hash, slot);
    fetch_state_named_in(table_[slot].load(std::memory_order_relaxed));
  }

  bool settle_misses(Allotment& allotment, const StateId* parents) {
    for (std::uint64_t rest = std::exchange(misses_, 0); rest != 0; rest &= rest - 1) {
      const std::size_t index = first_compared_ + std::countr_zero(rest);
      if (!settle(index, allotment, parents[index])) {
        return false;
      }
    }
    return true;
  }

  bool settle(std::size_t index, Allotment& allotment, StateId parent) {
    const Word* state = given(index);
    const std::uint64_t hash = hashes_[index % window];
    for (std::uint32_t slot = slots_[index % window];; slot = table_.after(slot, hash)) {
      std::uint32_t entry = table_[slot].load(std::memory_order_acquire);
      if (entry == 0) {
        if (allotment.next == allotment.end && !store_.allot(allotment)) {
          return false;
        }
        const StateId id = allotment.next;
        for (std::size_t word = 0; word < width(); ++word) {
          words_[id * width() + word] = state[word];
        }
        store_.new_parents_[id - store_.size_] = parent;
        if (table_[slot].compare_exchange_strong(entry, table_.entry(hash, id))) {
          ids_[index] = allotment.next++;
          return true;
        }
      }
      if (table_.tag_matches(entry, hash) &&
          same_words(stored(table_.id_in(entry)), state, width())) {
        ids_[index] = table_.id_in(entry);
        return true;
      }
    }
  }

  StateStore& store_;
  SlotTable table_;
  Word* words_;
  const Word* states_;
  StateId* ids_;
  // These three are by index, modulo the window.
  std::array<std::uint64_t, window> hashes_;
  std::array<std::uint32_t, window> slots_;
  std::array<std::uint32_t, window> entries_;
  std::size_t first_compared_ = 0;
  std::uint64_t misses_ = 0;  ///< A bit for each state that the last comparison left open.
};

bool StateStore::insert(Allotment& allotment, const Word* states, std::size_t count,
                        const StateId* parents, StateId* ids) {
  // Short states get code in which the loops over their words are unrolled.
  static constexpr std::array by_width = {&Insertion<0>::run, &Insertion<1>::run,
                                          &Insertion<2>::run, &Insertion<3>::run,
                                          &Insertion<4>::run};
  // That code reads the first state for an empty slot, so it must wait until that is written.
  const auto run = by_width[size_ > 0 && width_ < by_width.size() ? width_ : 0];
  return run(*this, allotment, states, count, parents, ids);
}

}  // namespace doxa::explicit_engine
