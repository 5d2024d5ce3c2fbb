#pragma once

#include <cstddef>
#include <cstdint>

namespace doxa {

/// The unit in which states and interned values are stored.
using Word = std::uint32_t;

/// Folds the 128-bit product, so that every input bit reaches every output bit.
inline std::uint64_t fold_multiply(std::uint64_t left, std::uint64_t right) {
  const auto product = static_cast<__uint128_t>(left) * right;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

inline std::uint64_t hash_combine(std::uint64_t seed, std::uint64_t value) {
  return fold_multiply(seed ^ value ^ 0x2d358dccaa6c78a5ULL, 0x9e3779b97f4a7c15ULL);
}

std::uint64_t hash_bytes(const void* data, std::size_t size);

/// Short states, the usual ones, are hashed inline at one multiplication for two words.
inline std::uint64_t hash_words(const Word* words, std::size_t count) {
  if (count > 8) {
    return hash_bytes(words, count * sizeof(Word));
  }
  std::uint64_t hash = count * 0xd6e8feb86659fd93ULL;
  std::size_t i = 0;
  for (; i + 1 < count; i += 2) {
    hash = hash_combine(hash, words[i] | (std::uint64_t{words[i + 1]} << 32));
  }
  return hash_combine(hash, i < count ? words[i] : 0);
}

}  // namespace doxa
