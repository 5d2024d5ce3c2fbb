#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "doxa/base/hash.hpp"
#include "doxa/base/prefetch.hpp"

namespace doxa::omas {

/// Remembers the canonical state of an outcome, given as a table of tuples and a mask over it. Many
/// states lead to the same outcome, and a look-up costs a small part of what a canonical form does.
/// It forgets when it must, and grows while it keeps missing.
class ClassCache {
 public:
  /// Unless this is inlined at once, g++ finds that it has no effect and drops the call.
  void prefetch(Word table, std::uint64_t mask) const {
    fetch_ahead<CacheLevel::First>(&sets_[place_of(table, mask)]);
  }

  template <typename Compute>
  Word get(Word table, std::uint64_t mask, Compute compute) {
    // Which entry matches cannot be predicted, so none is branched on.
    Word found = 0;
    for (const Entry& entry : sets_[place_of(table, mask)].entries) {
      const bool matches = ((entry.mask ^ mask) | (entry.table ^ table)) == 0;
      found |= (entry.state + 1) & -static_cast<Word>(matches);
    }
    if (found != 0) {
      return found - 1;
    }
    const Entry entry{mask, table, compute()};
    if (++misses_ > 2 * sets_.size() && sets_.size() < most_sets) {
      grow();
    }
    put(entry);
    return entry.state;
  }

 private:
  static constexpr Word no_table = ~Word{0};
  static constexpr std::size_t most_sets = std::size_t{1} << 21;

  struct Entry {
    std::uint64_t mask = 0;
    Word table = no_table;
    Word state = 0;
  };

  struct alignas(64) Set {
    Entry entries[4];
  };

  std::size_t place_of(Word table, std::uint64_t mask) const {
    return hash_combine(table * 0xd6e8feb86659fd93ULL, mask) & (sets_.size() - 1);
  }

  void put(const Entry& entry) {
    auto& entries = sets_[place_of(entry.table, entry.mask)].entries;
    std::shift_right(std::begin(entries), std::end(entries), 1);
    entries[0] = entry;
  }

  void grow() {
    std::vector<Set> old(2 * sets_.size());
    old.swap(sets_);
    for (const Set& set : old) {
      for (const Entry& entry : set.entries) {
        if (entry.table != no_table) {
          put(entry);
        }
      }
    }
  }

  std::vector<Set> sets_{16};
  std::size_t misses_ = 0;
};

}  // namespace doxa::omas
