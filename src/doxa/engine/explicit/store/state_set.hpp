#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace doxa::explicit_engine {

/// States are numbered densely from 0.
using StateId = std::uint32_t;
inline constexpr StateId no_state = ~StateId{0};

/// A set of numbers below a fixed size. Threads may insert into different blocks of 64.
class StateSet {
 public:
  StateSet() = default;
  explicit StateSet(std::size_t size, bool full = false)
      : size_(size), blocks_((size + 63) / 64, full ? ~std::uint64_t{0} : 0) {
    trim();
  }

  bool operator[](std::size_t state) const { return (blocks_[state / 64] >> (state % 64)) & 1; }
  void insert(std::size_t state) { blocks_[state / 64] |= std::uint64_t{1} << (state % 64); }
  /// Members 64 * index to 64 * index + 63, as bits.
  std::uint64_t& block(std::size_t index) { return blocks_[index]; }
  std::uint64_t block(std::size_t index) const { return blocks_[index]; }
  /// The new numbers are not members.
  void extend(std::size_t size) {
    size_ = size;
    blocks_.resize((size + 63) / 64);
  }
  /// The least member, or no_state.
  StateId first() const {
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      if (blocks_[i] != 0) {
        return static_cast<StateId>(i * 64 + std::countr_zero(blocks_[i]));
      }
    }
    return no_state;
  }
  bool none() const { return first() == no_state; }
  bool operator==(const StateSet&) const = default;

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      for (std::uint64_t block = blocks_[i]; block != 0; block &= block - 1) {
        visit(static_cast<StateId>(i * 64 + std::countr_zero(block)));
      }
    }
  }

  friend StateSet operator&(StateSet left, const StateSet& right) {
    for (std::size_t i = 0; i < left.blocks_.size(); ++i) {
      left.blocks_[i] &= right.blocks_[i];
    }
    return left;
  }
  friend StateSet operator|(StateSet left, const StateSet& right) {
    for (std::size_t i = 0; i < left.blocks_.size(); ++i) {
      left.blocks_[i] |= right.blocks_[i];
    }
    return left;
  }
  friend StateSet operator~(StateSet set) {
    for (std::uint64_t& block : set.blocks_) {
      block = ~block;
    }
    set.trim();
    return set;
  }

 private:
  void trim() {
    if (size_ % 64 != 0) {
      blocks_.back() &= (std::uint64_t{1} << (size_ % 64)) - 1;
    }
  }

  std::size_t size_ = 0;
  std::vector<std::uint64_t> blocks_;
};

/// Which way to err where the graph or an atom is not fully known.
enum class Bound { Sure, Possible };

inline Bound other(Bound bound) {
  return bound == Bound::Sure ? Bound::Possible : Bound::Sure;
}

/// Where a formula holds whatever the unknown parts are, and where it might.
struct Bounds {
  StateSet sure;
  StateSet possible;

  const StateSet& operator[](Bound bound) const { return bound == Bound::Sure ? sure : possible; }
  bool is_exact() const { return sure == possible; }

  friend Bounds operator~(const Bounds& bounds) { return {~bounds.possible, ~bounds.sure}; }
  friend Bounds operator&(const Bounds& left, const Bounds& right) {
    return {left.sure & right.sure, left.possible & right.possible};
  }
  friend Bounds operator|(const Bounds& left, const Bounds& right) {
    return {left.sure | right.sure, left.possible | right.possible};
  }
};

}  // namespace doxa::explicit_engine
