#pragma once

#include <optional>
#include <string>

namespace doxa {

inline constexpr int significant_digits = 6;

/// The decimal that is nearest to every number from `lower` to `upper`, if they all have the same.
/// It gets more digits where it would otherwise be "1" without being exactly that.
std::optional<std::string> nearest_decimal(double lower, double upper,
                                           int digits = significant_digits);

}  // namespace doxa
