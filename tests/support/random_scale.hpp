#pragma once

#include <cstdint>
#include <cstdlib>

namespace doxa {

/// How many times over a seeded random test runs: DOXA_RANDOM_SCALE, or 1. It may be a fraction.
inline double random_scale() {
  const char* scale = std::getenv("DOXA_RANDOM_SCALE");
  return scale == nullptr ? 1 : std::strtod(scale, nullptr);
}

}  // namespace doxa
