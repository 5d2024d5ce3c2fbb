#pragma once

#include <cstdint>

#include "doxa/base/hash.hpp"

namespace doxa {

/// A seeded generator that gives the same numbers on every platform, which the standard
/// distributions do not. It hashes a counter, so streams of one seed are independent.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : counter_(hash_combine(hash_combine(1, seed), stream)) {}

  std::uint64_t next() {
    counter_ += 0x9e3779b97f4a7c15ULL;
    return fold_multiply(counter_, counter_ ^ 0xd6e8feb86659fd93ULL);
  }
  /// Uniform in 0 to bound - 1.
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }
  bool one_in(std::uint64_t count) { return below(count) == 0; }

 private:
  std::uint64_t counter_;
};

}  // namespace doxa
