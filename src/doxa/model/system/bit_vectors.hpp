#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "doxa/model/system/circuit.hpp"

namespace doxa {

/// Unsigned arithmetic on vectors of bits, least significant first. An operand may have any width:
/// its missing bits are 0. A result is taken modulo 2 to the power of its width.
class BitVectors {
 public:
  using Bits = std::vector<Bit>;

  explicit BitVectors(Circuit& circuit) : circuit_(circuit) {}

  static Bits constant(std::uint64_t value);
  static Bits resize(Bits bits, std::size_t width);
  /// The number that `bits` spell, given the value of each gate.
  static std::int64_t value_in(const Bits& bits, const std::vector<bool>& gates);

  Bit equal(const Bits& left, const Bits& right);
  Bit less(const Bits& left, const Bits& right);
  Bits if_then_else(Bit condition, const Bits& then, const Bits& otherwise);
  Bits add(const Bits& left, const Bits& right, std::size_t width);
  Bits subtract(const Bits& left, const Bits& right, std::size_t width);
  Bits multiply(const Bits& left, const Bits& right, std::size_t width);
  /// The quotient and the remainder. Both are meaningless if the divisor is 0.
  std::pair<Bits, Bits> divide(const Bits& dividend, const Bits& divisor);
  /// The option that `index` names. Meaningless if there is no such option.
  Bits select(const Bits& index, std::vector<Bits> options);

 private:
  Bits ripple(const Bits& left, const Bits& right, bool subtracts, std::size_t width);

  Circuit& circuit_;
};

}  // namespace doxa
