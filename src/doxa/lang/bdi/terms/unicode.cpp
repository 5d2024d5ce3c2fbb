#include "doxa/lang/bdi/terms/unicode.hpp"

#include <unicase.h>
#include <unistr.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "doxa/lang/bdi/terms/fault.hpp"

namespace doxa::bdi {
namespace {

/// Calls a function of libunistring, which reads `Unit`s and allocates its result.
template <typename Result, typename Unit, typename Text, typename Convert>
Result converted(Text text, const Convert& convert) {
  if (text.empty()) {
    return {};
  }
  const std::vector<Unit> units(text.begin(), text.end());
  std::size_t length = 0;
  auto* const first = convert(units.data(), units.size(), nullptr, &length);
  const std::unique_ptr<void, void (*)(void*)> owner(first, std::free);
  if (first == nullptr) {
    throw Fault::error("doxa cannot hold a string with a part of a character in it");
  }
  return Result(first, first + length);
}

std::string in_case(std::string_view text, decltype(u8_toupper)* change) {
  return converted<std::string, std::uint8_t>(text, [&](const std::uint8_t* units, std::size_t size,
                                                        std::uint8_t* buffer, std::size_t* length) {
    return change(units, size, nullptr, nullptr, buffer, length);
  });
}

}  // namespace

std::u16string utf16_of(std::string_view text) {
  return converted<std::u16string, std::uint8_t>(text, u8_to_u16);
}

std::string utf8_of(std::u16string_view units) {
  return converted<std::string, std::uint16_t>(units, u16_to_u8);
}

std::u32string code_points_of(std::string_view text) {
  return converted<std::u32string, std::uint8_t>(text, u8_to_u32);
}

std::string utf8_of(std::u32string_view code_points) {
  return converted<std::string, std::uint32_t>(code_points, u32_to_u8);
}

std::string upper_case(std::string_view text) {
  return in_case(text, u8_toupper);
}

std::string lower_case(std::string_view text) {
  return in_case(text, u8_tolower);
}

}  // namespace doxa::bdi
