#pragma once

// Numbers as Java converts and writes them.

#include <cstdint>
#include <string>

namespace doxa::bdi::agentspeak {

/// A cast to int, which saturates and makes 0 of NaN.
std::int32_t to_java_int(double value);
/// As Double.toString(): "2.0", "1.0E-4".
std::string double_text(double value);
/// As Jason writes a number: the same, except that one that fits a long has no fraction.
std::string jason_number_text(double value);
/// As the conversions %f and %e, for a finite number and without its sign.
std::string fixed_text(double value, std::size_t precision);
std::string scientific_text(double value, std::size_t precision);

}  // namespace doxa::bdi::agentspeak
