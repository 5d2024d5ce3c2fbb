#pragma once

#include <array>
#include <span>

#include "doxa/engine/explicit/store/page_array.hpp"
#include "doxa/engine/explicit/store/state_set.hpp"

namespace doxa::explicit_engine {

/// A growing list of numbers, which takes about a byte for each if neighbours are close in value,
/// as the parents of a breadth-first search are. A block holds its least number, and for each
/// number as many bits above that as its greatest needs.
class PackedIds {
 public:
  /// Makes room for `count` numbers in all, so that append() cannot fail. Unused room is free.
  void reserve(std::size_t count);
  void append(std::span<const StateId> ids);
  StateId operator[](std::size_t index) const;

 private:
  static constexpr std::size_t block_size = 64;

  /// Its bits end where those of the next block start.
  struct Block {
    std::uint32_t first_word = 0;
    StateId least = 0;
  };

  void pack_tail();

  PageArray<Block> blocks_;
  PageArray<std::uint64_t> words_;
  std::size_t size_ = 0;
  std::array<StateId, block_size> tail_{};  ///< The last block, until it is full.
};

}  // namespace doxa::explicit_engine
