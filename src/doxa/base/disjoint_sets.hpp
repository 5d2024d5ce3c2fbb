#pragma once

#include <cstdint>
#include <vector>

#include "doxa/base/vectors.hpp"

namespace doxa {

/// Union-find with path halving, for one thread.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(indices_below<std::uint32_t>(size)) {}

  std::uint32_t find(std::uint32_t member) {
    while (parent_[member] != member) {
      member = parent_[member] = parent_[parent_[member]];
    }
    return member;
  }

  /// The root of `kept` becomes that of both.
  void join(std::uint32_t kept, std::uint32_t other) {
    const std::uint32_t root = find(kept);
    parent_[find(other)] = root;
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace doxa
