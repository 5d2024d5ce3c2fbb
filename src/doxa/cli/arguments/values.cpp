#include "doxa/cli/arguments/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

[[noreturn]] void refuse_value(const GivenFlag& flag, std::string_view expected) {
  throw usage_error(fmt::format("{} needs {}, not '{}'", flag.name, expected, flag.value));
}

struct Amount {
  double number = 0;
  std::string unit;  ///< In lower case.
};

Amount read_amount(const GivenFlag& flag, std::string_view expected) {
  Amount amount;
  const char* end = flag.value.data() + flag.value.size();
  const auto [rest, error] = std::from_chars(flag.value.data(), end, amount.number);
  if (error != std::errc() || !std::isfinite(amount.number) || amount.number < 0) {
    refuse_value(flag, expected);
  }
  for (const char letter : std::string_view(rest, end)) {
    amount.unit += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return amount;
}

}  // namespace

std::uint64_t whole_number(const GivenFlag& flag, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const char* end = flag.value.data() + flag.value.size();
  const auto [rest, error] = std::from_chars(flag.value.data(), end, number);
  if (error == std::errc() && rest == end && number >= least && number <= most) {
    return number;
  }
  if (most < std::numeric_limits<std::uint64_t>::max() || error == std::errc::result_out_of_range) {
    refuse_value(flag, fmt::format("a whole number from {} to {}", least, most));
  }
  refuse_value(flag, fmt::format("a whole number, {} or more", least));
}

double duration_in_seconds(const GivenFlag& flag) {
  constexpr std::string_view expected = "a time such as 30, 2.5s, 10m or 1h";
  const auto [number, unit] = read_amount(flag, expected);
  if (unit.empty() || unit == "s") {
    return number;
  }
  if (unit != "m" && unit != "h") {
    refuse_value(flag, expected);
  }
  return number * (unit == "m" ? 60 : 3600);
}

std::uint64_t size_in_bytes(const GivenFlag& flag) {
  constexpr std::string_view expected = "a size of at least 1M, such as 512M or 4G";
  constexpr std::string_view prefixes = "kmgt";
  const auto [number, unit] = read_amount(flag, expected);
  double bytes = number;
  if (!unit.empty() && unit != "b") {
    const std::size_t power = prefixes.find(unit.front());
    const std::string_view rest = std::string_view(unit).substr(1);
    if (power == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) {
      refuse_value(flag, expected);
    }
    bytes = std::ldexp(number, 10 * static_cast<int>(power + 1));
  }
  if (bytes < 0x1p20 || bytes > 0x1p62) {
    refuse_value(flag, expected);
  }
  return static_cast<std::uint64_t>(bytes);
}

double proper_fraction(const GivenFlag& flag) {
  constexpr std::string_view expected = "a number between 0 and 1";
  const auto [number, unit] = read_amount(flag, expected);
  if (!unit.empty() || number <= 0 || number >= 1) {
    refuse_value(flag, expected);
  }
  return number;
}

void add_allowances(const GivenFlag& flag, Allowances& allowed) {
  for (std::size_t start = 0; start <= flag.value.size();) {
    const std::string word = flag.value.substr(start, flag.value.find(',', start) - start);
    start += word.size() + 1;
    const auto* known =
        std::ranges::find_if(allowance_names, [&](const auto& each) { return each.first == word; });
    if (known == std::end(allowance_names)) {
      throw usage_error(
          fmt::format("{} takes vacuous, overflow or fault, not '{}'", flag.name, word));
    }
    allowed.*known->second = true;
  }
}

}  // namespace doxa
