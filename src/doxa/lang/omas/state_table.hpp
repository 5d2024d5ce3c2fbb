#pragma once

#include <cstring>

#include "doxa/base/interner.hpp"
#include "doxa/lang/omas/tuple.hpp"

namespace doxa::omas {

/// One thread's way to turn sets of tuples into words of a shared interner, and back.
class StateTable {
 public:
  explicit StateTable(Interner& interner) : interner_(interner) {}

  Word add(const Tuples& tuples) {
    words_.resize(tuples.size() * words_per_tuple);
    if (!tuples.empty()) {
      std::memcpy(words_.data(), tuples.data(), tuples.size() * sizeof(Tuple));
    }
    return interner_.intern(words_);
  }

  /// The result lasts until the next call.
  const Tuples& operator[](Word id) {
    const std::span<const Word> words = interner_[id];
    tuples_.resize(words.size() / words_per_tuple);
    if (!words.empty()) {
      std::memcpy(static_cast<void*>(tuples_.data()), words.data(), words.size_bytes());
    }
    return tuples_;
  }

 private:
  static constexpr std::size_t words_per_tuple = sizeof(Tuple) / sizeof(Word);

  Interner& interner_;
  std::vector<Word> words_;
  Tuples tuples_;
};

}  // namespace doxa::omas
