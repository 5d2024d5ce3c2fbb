#pragma once

// Numbers as Java converts and writes them.

#include <cstdint>
#include <string>

namespace doxa::java {

/// A cast to int, which saturates and makes 0 of NaN.
std::int32_t saturated_int(double value);
/// As Double.toString() since Java 19: "2.0", "1.0E-4".
std::string double_text(double value);
std::string float_text(float value);
/// As the conversions %f and %e, for a finite number and without its sign.
std::string fixed_text(double value, std::size_t precision);
std::string scientific_text(double value, std::size_t precision);

}  // namespace doxa::java
