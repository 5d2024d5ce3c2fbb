#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "doxa/base/hash.hpp"

namespace doxa::can {

/// One thread's memory of the lists that it has computed, each under a pair of ids. It forgets
/// everything when it is full, but only in tidy(), so lists stay valid between calls of that.
template <typename Item>
class Memo {
 public:
  struct List {
    Word start = 0;
    Word end = 0;
  };

  /// The table grows to at most 2^most_bits entries.
  explicit Memo(unsigned most_bits) : most_entries_(std::size_t{1} << most_bits), entries_(64) {}

  const List* find(Word left, Word right) const {
    const Entry& entry = entries_[place(key_of(left, right))];
    return entry.key == vacant ? nullptr : &entry.list;
  }

  /// A new list is what is appended to this.
  std::vector<Item>& items() { return items_; }
  std::span<const Item> operator[](List list) const {
    return {items_.data() + list.start, list.end - list.start};
  }

  /// Closes the list that began when items() had `start` elements.
  List keep(Word left, Word right, std::size_t start) {
    const List list{static_cast<Word>(start), static_cast<Word>(items_.size())};
    if (2 * count_ >= entries_.size() && entries_.size() < most_entries_) {
      grow();
    }
    if (4 * count_ < 3 * entries_.size()) {
      entries_[place(key_of(left, right))] = {key_of(left, right), list};
      ++count_;
    }
    return list;
  }

  void tidy() {
    if (2 * count_ >= most_entries_ || items_.size() >= 4 * most_entries_) {
      std::ranges::fill(entries_, Entry{});
      items_.clear();
      count_ = 0;
    }
  }

 private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  struct Entry {
    std::uint64_t key = vacant;
    List list;
  };

  static std::uint64_t key_of(Word left, Word right) { return left | (std::uint64_t{right} << 32); }

  std::size_t place(std::uint64_t key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t index = hash_combine(0, key) & mask;
    while (entries_[index].key != key && entries_[index].key != vacant) {
      index = (index + 1) & mask;
    }
    return index;
  }

  void grow() {
    std::vector<Entry> old(2 * entries_.size());
    old.swap(entries_);
    for (const Entry& entry : old) {
      if (entry.key != vacant) {
        entries_[place(entry.key)] = entry;
      }
    }
  }

  std::size_t most_entries_;
  std::vector<Entry> entries_;
  std::vector<Item> items_;
  std::size_t count_ = 0;
};

}  // namespace doxa::can
