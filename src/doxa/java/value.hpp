#pragma once

#include <bit>
#include <cstdint>

namespace doxa::java {

/// An object, an array or a string of one machine.
using Ref = std::uint32_t;
inline constexpr Ref null_ref = 0;

/// A Java value, whose type the code that holds it knows. A boolean, a byte, a short and a char are
/// ints, as in the JVM.
struct Value {
  std::uint64_t bits = 0;

  static Value of_int(std::int32_t value) { return {static_cast<std::uint32_t>(value)}; }
  static Value of_bool(bool value) { return of_int(value ? 1 : 0); }
  static Value of_long(std::int64_t value) { return {static_cast<std::uint64_t>(value)}; }
  static Value of_float(float value) { return {std::bit_cast<std::uint32_t>(value)}; }
  static Value of_double(double value) { return {std::bit_cast<std::uint64_t>(value)}; }
  static Value of_ref(Ref ref) { return {ref}; }

  std::int32_t as_int() const { return static_cast<std::int32_t>(bits); }
  bool as_bool() const { return as_int() != 0; }
  std::int64_t as_long() const { return static_cast<std::int64_t>(bits); }
  float as_float() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
  double as_double() const { return std::bit_cast<double>(bits); }
  Ref as_ref() const { return static_cast<Ref>(bits); }
};

}  // namespace doxa::java
