#include "doxa/base/unicode.hpp"

#include <algorithm>

namespace doxa {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_past_ascii(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80;
}

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

void append_character(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int continuations = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xFF80 >> continuations) | (code >> (6 * continuations)));
  for (int i = continuations - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

/// Windows-1252 is Latin-1, with typographic marks in place of some control characters.
char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u32string_view marks = U"\u2018\u2019\u201C\u201D\u2022\u2013\u2014";
  return byte >= 0x91 && byte < 0x91 + marks.size() ? marks[byte - 0x91] : byte;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t i) -> char32_t {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    return (char32_t{high} << 8) | low;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(i) & 0x3FF);
    }
    append_character(text, (code & 0x1FF800) == 0xD800 ? replacement_character : code);
  }
  if (bytes.size() % 2 != 0) {
    append_character(text, replacement_character);
  }
  return text;
}

}  // namespace

std::size_t character_length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length ||
      !std::ranges::all_of(text.substr(1, length - 1), is_continuation)) {
    return 0;
  }
  const auto second = static_cast<unsigned char>(text[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
  return overlong || no_character ? 0 : length;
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

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return from_utf16(bytes.substr(2), bytes[0] == '\xFE');
  }
  // Every language starts with an ASCII character, which in UTF-16 has one zero byte.
  if (bytes.size() >= 2 && bytes.size() % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return from_utf16(bytes, bytes[0] == 0);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.remove_prefix(3);
  }
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t plain = std::ranges::find_if(bytes, is_past_ascii) - bytes.begin();
    const std::size_t length = plain > 0 ? plain : character_length(bytes);
    if (length == 0) {
      append_character(text, from_windows_1252(static_cast<unsigned char>(bytes[0])));
    }
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

}  // namespace doxa
