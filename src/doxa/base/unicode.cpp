#include "doxa/base/unicode.hpp"

#include <utf8.h>

#include <algorithm>

namespace doxa {
namespace {

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace

[[gnu::flatten]] std::string to_utf8(std::string_view bytes) {
  return utf8::replace_invalid(bytes);
}

std::size_t character_length(std::string_view text) {
  return text.empty() ? 0
                      : std::ranges::find_if_not(text.substr(1), is_continuation) - text.begin();
}

std::size_t space_length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  if (static_cast<unsigned char>(text[0]) < 0x80) {
    return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') ? 1 : 0;
  }
  const std::string_view character = text.substr(0, character_length(text));
  const bool is_space = (character >= "\u2000" && character <= "\u200B") || character == "\u00A0" ||
                        character == "\u202F" || character == "\u205F" || character == "\u2060" ||
                        character == "\u3000" || character == "\uFEFF";
  return is_space ? character.size() : 0;
}

std::uint32_t count_characters(std::string_view utf8) {
  return static_cast<std::uint32_t>(utf8.size() - std::ranges::count_if(utf8, is_continuation));
}

}  // namespace doxa
