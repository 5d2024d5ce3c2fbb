#include "doxa/java/calls/heaps.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::java {

HeapId Heaps::intern(std::span<const Word> snapshot, HeapId like) {
  constexpr std::size_t piece_words = 128;
  const std::span<const Word> known = like == fresh_heap ? std::span<const Word>() : heaps_[like];
  std::vector<Word> pieces;
  pieces.reserve((snapshot.size() / piece_words) + 1);
  for (std::size_t at = 0; at < snapshot.size(); at += piece_words) {
    const std::span<const Word> piece =
        snapshot.subspan(at, std::min(piece_words, snapshot.size() - at));
    const std::size_t index = pieces.size();
    const bool is_known = index < known.size() && std::ranges::equal(piece, pieces_[known[index]]);
    pieces.push_back(is_known ? known[index] : pieces_.intern(piece));
  }
  return !known.empty() && std::ranges::equal(pieces, known) ? like : heaps_.intern(pieces);
}

void Heaps::copy(HeapId heap, std::vector<Word>& snapshot) const {
  snapshot.clear();
  for (const Word piece : heaps_[heap]) {
    append_all(snapshot, pieces_[piece]);
  }
}

}  // namespace doxa::java
