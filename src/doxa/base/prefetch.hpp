#pragma once

namespace doxa {

enum class CacheLevel { Second = 2, First = 3 };

/// Starts to load memory that is wanted soon. The second-level cache can wait for more than twice
/// as many lines at once as the first.
template <CacheLevel Level = CacheLevel::Second>
inline void fetch_ahead(const void* address) {
  __builtin_prefetch(address, 0, static_cast<int>(Level));
  // Without this, g++ finds a function that only prefetches free of effects, and drops its calls.
  asm volatile("");
}

}  // namespace doxa
