// Each shard is an open-addressed table of (32 hash bits, id + 1). A look-up reads it without a
// lock; a miss is tried again under the shard's lock, which alone may insert. A record is complete
// before its slot is published, and an outgrown table is kept, since a reader may still be in it.

#include "doxa/base/interner.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <vector>

#include "doxa/base/budget.hpp"

namespace doxa {

struct alignas(64) Interner::Shard {
  using Table = std::vector<std::atomic<std::uint64_t>>;

  static void place(Table& table, std::uint64_t entry) {
    const std::size_t mask = table.size() - 1;
    std::size_t slot = (entry >> 32) & mask;
    while (table[slot].load(std::memory_order_relaxed) != 0) {
      slot = (slot + 1) & mask;
    }
    table[slot].store(entry, std::memory_order_release);
  }

  Table& table_with_room() {
    if (tables.empty() || 3 * (count + 1) > 2 * tables.back()->size()) {
      auto larger = std::make_unique<Table>(tables.empty() ? 16 : 2 * tables.back()->size());
      if (!tables.empty()) {
        for (const auto& slot : *tables.back()) {
          if (const std::uint64_t entry = slot.load(std::memory_order_relaxed)) {
            place(*larger, entry);
          }
        }
      }
      current.store(tables.emplace_back(std::move(larger)).get(), std::memory_order_release);
    }
    return *tables.back();
  }

  const Word* store(std::span<const Word> words) {
    const std::size_t needed = words.size() + 1;
    if (blocks.empty() || blocks.back().size() + needed > blocks.back().capacity()) {
      const std::size_t usual = std::size_t{128} << std::min<std::size_t>(blocks.size(), 11);
      blocks.emplace_back().reserve(std::max(needed, usual));
    }
    std::vector<Word>& block = blocks.back();
    block.push_back(static_cast<Word>(words.size()));
    const Word* record = &block.back();
    for (const Word word : words) {
      block.push_back(word);
    }
    return record;
  }

  std::atomic<const Table*> current{nullptr};
  alignas(64) std::mutex mutex;
  std::size_t count = 0;
  std::vector<std::unique_ptr<Table>> tables;
  std::vector<std::vector<Word>> blocks;
};

Interner::Interner() : shards_(std::make_unique<Shard[]>(std::size_t{1} << shard_bits)) {}

Interner::~Interner() = default;

Word Interner::intern(std::span<const Word> words) {
  constexpr Word absent = std::numeric_limits<Word>::max();
  const std::uint64_t hash = hash_words(words.data(), words.size());
  const std::uint64_t tag = hash >> 32;
  Shard& shard = shards_[hash & ((1U << shard_bits) - 1)];

  const auto find = [&]() -> Word {
    const Shard::Table* table = shard.current.load(std::memory_order_acquire);
    if (table == nullptr) {
      return absent;
    }
    const std::size_t mask = table->size() - 1;
    for (std::size_t slot = tag & mask;; slot = (slot + 1) & mask) {
      const std::uint64_t entry = (*table)[slot].load(std::memory_order_acquire);
      if (entry == 0) {
        return absent;
      }
      const Word id = static_cast<Word>(entry) - 1;
      if (entry >> 32 == tag && std::ranges::equal((*this)[id], words)) {
        return id;
      }
    }
  };

  if (const Word id = find(); id != absent) {
    return id;
  }
  const std::lock_guard lock(shard.mutex);
  if (const Word id = find(); id != absent) {
    return id;
  }
  if (size_ >= absent - (1U << shard_bits)) {
    throw Stopped(StopReason::States);
  }
  Shard::Table& table = shard.table_with_room();
  const Word* record = shard.store(words);
  const Word id = size_++;
  records_.ensure(id) = record;
  Shard::place(table, (tag << 32) | (id + 1));
  ++shard.count;
  return id;
}

}  // namespace doxa
