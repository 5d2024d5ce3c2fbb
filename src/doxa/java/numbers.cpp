#include "doxa/java/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace doxa::java {
namespace {

/// The number 0.DIGITS times ten to the power `point`.
struct Decimal {
  std::string digits;
  int point = 0;

  /// The fewest digits that tell the number from its neighbours, but at least two.
  template <typename Real>
  static Decimal of(Real value) {
    std::array<char, 32> buffer{};
    char* const end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                    std::chars_format::scientific)
                          .ptr;
    const std::string text =
        buffer[1] == '.' ? std::string(buffer.data(), end) : fmt::format("{:.1e}", std::abs(value));
    const std::size_t mark = text.find('e');
    return {text.front() + text.substr(2, mark - 2), std::stoi(text.substr(mark + 1)) + 1};
  }

  /// Java rounds these digits, and not the exact value, half up.
  void round_to(int count) {
    const auto kept = static_cast<std::size_t>(std::max(count, 0));
    const bool goes_up = count >= 0 && kept < digits.size() && digits[kept] >= '5';
    digits.resize(std::min(kept, digits.size()));
    if (!goes_up) {
      return;
    }
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
      digits = "1";
      ++point;
    } else {
      ++digits.back();
    }
  }

  /// With the decimal point after `whole` digits, and `precision` digits after it.
  std::string text(int whole, int precision) const {
    std::string out = whole > 0 ? "" : "0";
    for (int at = std::min(whole, 0); at < whole + precision; ++at) {
      out += at == whole ? "." : "";
      out += at >= 0 && at < std::ssize(digits) ? digits[static_cast<std::size_t>(at)] : '0';
    }
    return out;
  }
};

template <typename Real>
std::string real_text(Real value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  const std::string sign = std::signbit(value) ? "-" : "";
  if (std::isinf(value)) {
    return sign + "Infinity";
  }
  const Decimal decimal = Decimal::of(value);
  const bool is_plain = value == 0 || (std::abs(value) >= 1e-3 && std::abs(value) < 1e7);
  const int whole = is_plain ? decimal.point : 1;
  const auto significant = static_cast<int>(decimal.digits.find_last_not_of('0') + 1);
  const std::string digits = sign + decimal.text(whole, std::max(significant - whole, 1));
  return is_plain ? digits : fmt::format("{}E{}", digits, decimal.point - 1);
}

}  // namespace

std::int32_t saturated_int(double value) {
  return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::clamp(value, -0x1p31, 0x1p31 - 1));
}

std::string double_text(double value) {
  return real_text(value);
}

std::string float_text(float value) {
  return real_text(value);
}

std::string fixed_text(double value, std::size_t precision) {
  Decimal decimal = Decimal::of(value);
  decimal.round_to(decimal.point + static_cast<int>(precision));
  return decimal.text(decimal.point, static_cast<int>(precision));
}

std::string scientific_text(double value, std::size_t precision) {
  Decimal decimal = Decimal::of(value);
  decimal.round_to(1 + static_cast<int>(precision));
  return fmt::format("{}e{:+03}", decimal.text(1, static_cast<int>(precision)), decimal.point - 1);
}

}  // namespace doxa::java
