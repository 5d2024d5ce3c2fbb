#include "doxa/engine/explicit/store/packed_ids.hpp"

#include <algorithm>
#include <bit>

namespace doxa::explicit_engine {

void PackedIds::append(std::span<const StateId> ids) {
  while (!ids.empty()) {
    const std::size_t used = size_ % block_size;
    const std::size_t count = std::min(ids.size(), block_size - used);
    std::copy_n(ids.begin(), count, tail_.begin() + used);
    if (used + count == block_size) {
      pack_tail();
    }
    size_ += count;
    ids = ids.subspan(count);
  }
}

// The 64 numbers of a block take as many words as each takes bits.
void PackedIds::pack_tail() {
  StateId least = no_state;
  StateId greatest = 0;
  for (const StateId id : tail_) {
    least = std::min(least, id);
    greatest = std::max(greatest, id);
  }
  const unsigned bits = std::bit_width(greatest - least);
  const std::size_t block = size_ / block_size;
  blocks_[block].least = least;
  blocks_[block + 1].first_word = blocks_[block].first_word + bits;

  std::uint64_t* word = &words_[blocks_[block].first_word];
  std::uint64_t pending = 0;
  unsigned filled = 0;
  for (const StateId id : tail_) {
    const std::uint64_t excess = id - least;
    pending |= excess << filled;
    filled += bits;
    if (filled >= 64) {
      *word++ = pending;
      filled -= 64;
      pending = excess >> (bits - filled);
    }
  }
}

void PackedIds::reserve(std::size_t count) {
  const std::size_t blocks = count / block_size + 1;
  blocks_.reserve_exactly(blocks);
  words_.reserve_exactly(blocks * 32);
}

StateId PackedIds::operator[](std::size_t index) const {
  if (index / block_size == size_ / block_size) {
    return tail_[index % block_size];
  }
  const Block* block = &blocks_[index / block_size];
  const unsigned bits = block[1].first_word - block->first_word;
  const std::size_t position = index % block_size * bits;
  const std::uint64_t* words = &words_[block->first_word + position / 64];
  const __uint128_t both = words[0] | (static_cast<__uint128_t>(words[1]) << 64);
  const auto excess = static_cast<std::uint64_t>(both >> (position % 64));
  return block->least + static_cast<StateId>(excess & ((std::uint64_t{1} << bits) - 1));
}

}  // namespace doxa::explicit_engine
