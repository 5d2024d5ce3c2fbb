#include "doxa/base/typography.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/unicode.hpp"

namespace doxa {
namespace {

/// The soft hyphen, the zero-width space, joiners and direction marks, and a stray byte-order mark.
bool is_invisible(std::string_view character) {
  return character == "\u00AD" || (character >= "\u200B" && character <= "\u200F") ||
         character == "\u2060" || character == "\uFEFF";
}

bool is_plain_character(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}

void append_line_as_it_looks(std::string_view line, std::string& plain) {
  if (std::ranges::all_of(line, is_plain_character)) {
    plain += line;
    return;
  }
  // A stray quote only leaves the rest of its line as it is, and the scanner skips odd spaces too.
  char quote = 0;
  bool is_escaped = false;
  while (!line.empty()) {
    const std::string_view character = line.substr(0, character_length(line));
    line.remove_prefix(character.size());
    if (quote != 0) {
      plain += character;
      quote = character[0] == quote && !is_escaped ? '\0' : quote;
      is_escaped = character == "\\" && !is_escaped;
    } else if (!is_invisible(character)) {
      plain += space_length(character) > 1 ? " " : character;
      quote = character == "\"" || character == "'" ? character[0] : '\0';
    }
  }
}

}  // namespace

std::string as_it_looks(std::string_view text) {
  if (text.ends_with('\x1A')) {
    text.remove_suffix(1);  // DOS marks the end of a file so.
  }
  std::string plain;
  plain.reserve(text.size());
  while (true) {
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    const std::size_t length = std::ranges::find_if(text, ends_line) - text.begin();
    append_line_as_it_looks(text.substr(0, length), plain);
    if (length == text.size()) {
      return plain;
    }
    plain += '\n';
    text.remove_prefix(length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  }
}

std::string hint_for_character(std::string_view text) {
  // clang-format off
  static constexpr std::pair<std::string_view, std::string_view> lookalikes[] = {
      {"\u2018", "'"}, {"\u2019", "'"}, {"\u201A", "'"}, {"\u2032", "'"}, {"\u00B4", "'"},
      {"\u201C", "\""}, {"\u201D", "\""}, {"\u201E", "\""}, {"\u00AB", "\""}, {"\u00BB", "\""},
      {"\u2010", "-"}, {"\u2011", "-"}, {"\u2013", "-"}, {"\u2212", "-"}, {"\u2014", "--"},
      {"\u2190", "<-"}, {"\u2192", "->"}, {"\u2194", "<->"}, {"\u2264", "<="}, {"\u2265", ">="},
      {"\u2260", "!="}, {"\u00D7", "*"}, {"\u2217", "*"}, {"\u02DC", "~"}, {"\u223C", "~"},
      {"\u2223", "|"}, {"\u27E8", "<"}, {"\u27E9", ">"}, {"\u2026", "dots"},
      {"\uFB00", "ff"}, {"\uFB01", "fi"}, {"\uFB02", "fl"}, {"\uFB03", "ffi"}, {"\uFB04", "ffl"},
      {"\u2028", "a line break"}, {"\u2029", "a line break"}};
  // clang-format on
  for (const auto& [typographic, plain] : lookalikes) {
    if (text.starts_with(typographic)) {
      return fmt::format("this is a typographic character; type {} in its place", plain);
    }
  }
  return character_length(text) > 1 ? "outside comments and strings, write only ASCII characters"
                                    : "";
}

}  // namespace doxa
