#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/engine/explicit/search/thread_team.hpp"
#include "doxa/engine/explicit/store/packed_ids.hpp"
#include "doxa/engine/explicit/store/slot_table.hpp"
#include "doxa/model/answer.hpp"

namespace doxa::explicit_engine {

inline bool same_words(const Word* left, const Word* right, std::size_t width) {
  Word difference = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < width; ++i) {
    difference |= left[i] ^ right[i];
  }
  return difference == 0;
}

/// The visited set: numbers states densely, and remembers from where each was first reached.
///
/// It works in rounds. During a round any number of threads call insert(), which takes no lock.
/// Between rounds one thread calls seal(), and grow() if the store was full. Everything else is
/// for use between rounds, except that the states of earlier rounds may always be read.
class StateStore {
 public:
  /// The most states that one call of find_all() takes.
  static constexpr std::size_t batch_size = 128;

  /// The numbers that one thread may give to new states.
  struct Allotment {
    StateId next = 0;
    StateId end = 0;
  };

  /// How seal() closed the gaps that unused allotments left.
  struct Renumbering {
    StateId first = no_state;
    std::vector<StateId> ids;
    StateId operator()(StateId id) const { return id < first ? id : ids[id - first]; }
  };

  explicit StateStore(std::size_t width);

  std::size_t width() const { return width_; }
  std::size_t size() const { return size_; }
  /// States lie one after another.
  const Word* operator[](StateId id) const { return &words_[id * width_]; }
  State state(StateId id) const { return {(*this)[id], (*this)[id] + width_}; }
  StateId parent(StateId id) const { return parents_[id]; }
  /// The chain of parents that ends in `id`.
  std::vector<StateId> ancestry(StateId id) const;
  Path path(std::span<const StateId> ids) const;
  std::optional<StateId> find(const Word* state) const;
  /// The same for a batch of states that lie one after another. False if one is missing.
  bool find_all(const Word* states, std::size_t count, StateId* ids) const;

  /// Finds or adds `count` states that lie one after another, and writes their numbers to `ids`.
  /// Returns false, with only some of them done, if the store is full.
  bool insert(Allotment& allotment, const Word* states, std::size_t count, const StateId* parents,
              StateId* ids);
  /// The numbers handed out so far, used or not.
  std::size_t allotted() const { return allotted_.load(std::memory_order_relaxed); }
  static constexpr StateId allotment_size = 256;

  Renumbering seal(std::span<Allotment* const> allotments);
  /// Throws Stopped if the budget has no room for a larger table.
  void grow(ThreadTeam& team, Budget& budget);

  /// The same on one thread, until there is room for `count` states in all.
  void reserve(std::size_t count, Budget& budget);

  // Whole rounds, for searches on one thread: for a batch, and for one state.
  void add(const Word* states, std::span<const StateId> parents, StateId* ids, Budget& budget);
  StateId add(const Word* state, StateId parent, Budget& budget);

 private:
  template <std::size_t FixedWidth>
  class Insertion;
  bool allot(Allotment& allotment);
  SlotTable table() const;
  /// The slot that holds `state`, or the empty one where it would go.
  std::size_t locate(const Word* state) const;
  void resize(std::size_t slot_count);
  /// Puts stored states into a table that does not have them.
  void enter_again(std::size_t begin, std::size_t end);
  void close_round(StateId size);

  std::size_t width_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t slot_count_ = 0;
  PageArray<Word> words_;
  PackedIds parents_;
  PageArray<StateId> new_parents_;  ///< Those of this round's states.
  PageArray<std::uint32_t> slots_;
  alignas(64) std::atomic<StateId> allotted_{0};
};

}  // namespace doxa::explicit_engine
