#include "doxa/java/calls/heaps.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::java {

HeapId Heaps::intern(std::span<const Word> snapshot) {
  constexpr std::size_t piece_words = 64;
  std::vector<Word> pieces;
  pieces.reserve((snapshot.size() / piece_words) + 1);
  for (std::size_t at = 0; at < snapshot.size(); at += piece_words) {
    pieces.push_back(
        pieces_.intern(snapshot.subspan(at, std::min(piece_words, snapshot.size() - at))));
  }
  return heaps_.intern(pieces);
}

void Heaps::copy(HeapId heap, std::vector<Word>& snapshot) const {
  snapshot.clear();
  for (const Word piece : heaps_[heap]) {
    append_all(snapshot, pieces_[piece]);
  }
}

}  // namespace doxa::java
