#pragma once

#include <span>
#include <vector>

#include "doxa/base/interner.hpp"

namespace doxa::java {

using HeapId = Word;
/// Before any class is initialised.
inline constexpr HeapId fresh_heap = ~HeapId{0};

/// Numbers snapshots. They are stored in pieces, of which similar heaps share most. Threads may
/// share it.
class Heaps {
 public:
  /// It is quicker if the snapshot has much in common with the heap `like`.
  HeapId intern(std::span<const Word> snapshot, HeapId like = fresh_heap);
  void copy(HeapId heap, std::vector<Word>& snapshot) const;

 private:
  Interner pieces_;
  Interner heaps_;
};

}  // namespace doxa::java
