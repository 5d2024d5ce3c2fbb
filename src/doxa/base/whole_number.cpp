#include "doxa/base/whole_number.hpp"

#include <fmt/core.h>

#include <charconv>

#include "doxa/base/diagnostics.hpp"

namespace doxa {

std::int64_t whole_number(std::string_view name, std::string_view text, std::int64_t least,
                          std::int64_t most, const Location& where) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < least || value > most) {
    throw InputError(
        Diag::Usage, where,
        fmt::format("{} needs a whole number from {} to {}, not '{}'", name, least, most, text))
        .about(std::string(text));
  }
  return value;
}

}  // namespace doxa
