// Kleene's three-valued logic.
#pragma once

#include <cstdint>

namespace doxa {

enum class Truth : std::uint8_t { False, True, Unknown };

inline Truth truth_of(bool value) {
  return value ? Truth::True : Truth::False;
}

inline Truth opposite(Truth value) {
  return value == Truth::Unknown ? value : truth_of(value == Truth::False);
}

/// And when `decisive` is False, Or when it is True.
inline Truth combine(Truth left, Truth right, Truth decisive) {
  if (left == decisive || right == decisive) {
    return decisive;
  }
  return left == right ? left : Truth::Unknown;
}

}  // namespace doxa
