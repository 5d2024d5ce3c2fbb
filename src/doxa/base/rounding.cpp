#include "doxa/base/rounding.hpp"

#include <fmt/core.h>

#include <limits>

namespace doxa {

std::optional<std::string> nearest_decimal(double lower, double upper, int digits) {
  for (; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
    std::string text = fmt::format("{:.{}g}", lower, digits);
    if (text != fmt::format("{:.{}g}", upper, digits)) {
      break;
    }
    if (text != "1" || (lower == 1 && upper == 1)) {
      return text;
    }
  }
  return std::nullopt;
}

}  // namespace doxa
