// The connectives of Kleene's three-valued logic.
#pragma once

#include "doxa/model/state_space.hpp"

namespace doxa {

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
