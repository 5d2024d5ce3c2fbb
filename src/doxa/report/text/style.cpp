#include "doxa/report/text/style.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/unicode.hpp"

namespace doxa {

std::string paint(std::string_view text, Ink ink, const TextStyle& style) {
  static constexpr std::string_view codes[] = {"1", "2", "32", "1;31", "33"};
  if (!style.colour) {
    return std::string(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<int>(ink)], text);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    if (character == '\n' || character == '\t') {
      shown += ' ';
    } else if (code < 0x20 || code == 0x7f) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += character;
    }
  }
  return shown;
}

std::string padded(std::string_view text, std::size_t width) {
  const std::size_t used = std::min<std::size_t>(count_characters(text), width);
  return std::string(text) + std::string(width - used, ' ');
}

std::string left_out(std::size_t count, std::string_view noun, const TextStyle& style) {
  return paint(fmt::format("... {} left out; --verbose shows all", counted(count, noun)),
               Ink::Faint, style);
}

void abridge(std::vector<std::string>& lines, std::size_t most, std::string_view noun,
             const TextStyle& style) {
  if (style.verbose || lines.size() <= most + 1) {
    return;
  }
  const std::size_t extra = lines.size() - most;
  const auto cut = lines.begin() + static_cast<std::ptrdiff_t>(most / 2);
  *cut = left_out(extra, noun, style);
  lines.erase(cut + 1, cut + static_cast<std::ptrdiff_t>(extra));
}

}  // namespace doxa
