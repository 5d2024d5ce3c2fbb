#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>

#include "doxa/base/hash.hpp"
#include "doxa/base/stable_array.hpp"

namespace doxa {

/// Numbers word sequences densely from 0, so that a state can hold an id in place of a term.
/// Threads may share it. Reading, and interning what is already there, take no lock. With several
/// threads the numbering varies from run to run, so nothing a user sees may depend on it.
class Interner {
 public:
  Interner();
  Interner(const Interner&) = delete;
  Interner& operator=(const Interner&) = delete;
  ~Interner();

  Word intern(std::span<const Word> words);

  /// The words stay where they are for as long as the interner lives.
  std::span<const Word> operator[](Word id) const {
    const Word* record = records_[id];
    return {record + 1, record[0]};
  }
  /// Every id below this is valid once no call of intern() is under way.
  std::size_t size() const { return size_.load(); }

 private:
  struct Shard;
  static constexpr unsigned shard_bits = 4;

  std::unique_ptr<Shard[]> shards_;
  StableArray<const Word*> records_;  ///< Each record is its length, then its words.
  alignas(64) std::atomic<Word> size_{0};
};

}  // namespace doxa
