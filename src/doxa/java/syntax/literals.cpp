#include <algorithm>
#include <charconv>
#include <limits>

#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

/// The length of the Unicode escape that `rest` starts with, or 0.
std::size_t read_unicode_escape(std::string_view rest, char16_t& character) {
  if (!rest.starts_with("\\u")) {
    return 0;
  }
  const std::size_t digits = rest.find_first_not_of('u', 1);
  if (digits == std::string_view::npos || digits + 4 > rest.size()) {
    return 0;
  }
  std::uint16_t code = 0;
  const char* first = &rest[digits];
  if (std::from_chars(first, first + 4, code, 16).ptr != first + 4) {
    return 0;
  }
  character = code;
  return digits + 4;
}

/// A text block's lines without their common indentation and their trailing spaces.
std::string strip_indentation(const Location& literal) {
  constexpr std::string_view spaces = " \t\f";
  std::string_view body = literal.text().substr(3, literal.length - 6);
  const std::size_t opening = body.find_first_not_of(spaces);
  if (opening == std::string_view::npos || body[opening] != '\n') {
    throw InputError(Diag::Syntax, literal.part(0, 3), "a text block must start on a new line");
  }
  body.remove_prefix(opening + 1);
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = body.find('\n')) != std::string_view::npos;) {
    lines.push_back(body.substr(0, end));
    body.remove_prefix(end + 1);
  }
  lines.push_back(body);
  std::size_t indentation = std::min(body.find_first_not_of(spaces), body.size());
  for (const std::string_view line : lines) {
    indentation = std::min(indentation, line.find_first_not_of(spaces));
  }
  std::string text;
  for (const std::string_view line : lines) {
    if (const std::size_t last = line.find_last_not_of(spaces); last != std::string_view::npos) {
      text += line.substr(indentation, last + 1 - indentation);
    }
    text += '\n';
  }
  text.pop_back();
  return text;
}

/// Appends what the escape at the start of `rest` stands for. Its length, or 0 if there is none.
std::size_t read_escape(std::string_view rest, bool is_block, std::u16string& characters) {
  constexpr std::string_view letters = "btnfrs\"'\\";
  constexpr std::u16string_view meanings = u"\b\t\n\f\r \"'\\";
  char16_t character = 0;
  if (const std::size_t length = read_unicode_escape(rest, character)) {
    characters += character;
    return length;
  }
  if (rest.size() < 2) {
    return 0;
  }
  if (const std::size_t index = letters.find(rest[1]); index != std::string_view::npos) {
    characters += meanings[index];
    return 2;
  }
  if (rest[1] == '\n') {
    return is_block ? 2 : 0;
  }
  const std::size_t longest = std::min<std::size_t>(rest[1] <= '3' ? 4 : 3, rest.size());
  std::size_t length = 1;
  for (; length < longest && rest[length] >= '0' && rest[length] <= '7'; ++length) {
    character = static_cast<char16_t>(character * 8 + (rest[length] - '0'));
  }
  characters += character;
  return length > 1 ? length : 0;
}

[[noreturn]] void reject_number(const Location& literal, std::errc error = {}) {
  throw InputError(Diag::Syntax, literal,
                   error == std::errc::result_out_of_range ? "this number does not fit its type"
                                                           : "this is not a number");
}

template <typename Real>
double decode_real(std::string_view digits, bool is_hex, const Location& literal) {
  Real value = 0;
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), value,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  if (error != std::errc() || end != digits.end()) {
    reject_number(literal, error);
  }
  return value;
}

}  // namespace

std::optional<std::string> without_structural_escapes(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = text.find('\\'); at != std::string_view::npos;
       at = text.find('\\', at + 2)) {
    char16_t character = 0;
    const std::size_t length = read_unicode_escape(text.substr(at), character);
    if (length > 0 &&
        (character == '\n' || character == '\r' || (character >= ' ' && character < 0x7F))) {
      result += text.substr(copied, at - copied);
      result += static_cast<char>(character);
      copied = at + length;
    }
  }
  if (copied == 0) {
    return std::nullopt;
  }
  return result.append(text.substr(copied));
}

std::u16string decode_text(const Location& literal) {
  const bool is_block = literal.text().starts_with(R"(""")");
  const std::string block = is_block ? strip_indentation(literal) : std::string();
  std::string_view rest = is_block ? block : literal.text().substr(1, literal.length - 2);
  std::u16string characters;
  for (std::size_t at = 0; (at = rest.find('\\')) != std::string_view::npos;) {
    characters += to_utf16(rest.substr(0, at));
    const std::size_t length = read_escape(rest.substr(at), is_block, characters);
    if (length == 0) {
      throw InputError(Diag::Syntax, literal, "a backslash here starts no escape that Java has");
    }
    rest.remove_prefix(at + length);
  }
  characters += to_utf16(rest);
  if (literal.text()[0] == '\'' && characters.size() != 1) {
    throw InputError(Diag::Syntax, literal, "single quotes must hold exactly one character");
  }
  return characters;
}

Number decode_number(const Location& literal, bool is_negated) {
  std::string text;
  for (const char c : literal.text()) {
    if (c != '_') {
      text += c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    }
  }
  std::string_view digits = text;
  int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
  digits.remove_prefix(base == 10 ? 0 : 2);
  if (digits.empty() || literal.text().ends_with('_')) {
    reject_number(literal);
  }
  const char suffix = digits.back();
  if (base != 2 && digits.find_first_of(base == 16 ? "p" : ".efd") != std::string_view::npos) {
    digits.remove_suffix(suffix == 'f' || suffix == 'd' ? 1 : 0);
    return suffix == 'f' ? Number{'F', 0, decode_real<float>(digits, base == 16, literal)}
                         : Number{'D', 0, decode_real<double>(digits, base == 16, literal)};
  }
  const bool is_long = suffix == 'l';
  digits.remove_suffix(is_long ? 1 : 0);
  base = base == 10 && digits.starts_with('0') ? 8 : base;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error != std::errc() || end != digits.end()) {
    reject_number(literal, error);
  }
  const std::uint64_t all = std::numeric_limits<std::uint64_t>::max() >> (is_long ? 0 : 32);
  if (value > (base == 10 ? all / 2 + (is_negated ? 1 : 0) : all)) {
    reject_number(literal, std::errc::result_out_of_range);
  }
  return {is_long ? 'L' : 'I', static_cast<std::int64_t>(value)};
}

std::u16string to_utf16(std::string_view utf8) {
  std::u16string characters;
  characters.reserve(utf8.size());
  for (std::size_t i = 0; i < utf8.size();) {
    const auto lead = static_cast<unsigned char>(utf8[i++]);
    const int more = lead < 0xC0 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t code = more == 0 ? lead : lead & (0x3F >> more);
    for (int taken = 0; taken < more && i < utf8.size(); ++taken) {
      code = code << 6 | (utf8[i++] & 0x3F);
    }
    if (code > 0xFFFF) {
      characters += static_cast<char16_t>(0xD7C0 + (code >> 10));
      code = 0xDC00 + (code & 0x3FF);
    }
    characters += static_cast<char16_t>(code);
  }
  return characters;
}

std::string from_utf16(std::u16string_view characters) {
  std::string utf8;
  utf8.reserve(characters.size());
  for (std::size_t i = 0; i < characters.size(); ++i) {
    char32_t code = characters[i];
    if (code >> 10 == 0x36 && i + 1 < characters.size() && characters[i + 1] >> 10 == 0x37) {
      code = ((code - 0xD7C0) << 10) + (characters[++i] & 0x3FF);
    } else if (code >> 11 == 0x1B) {
      code = '?';
    }
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    utf8 += static_cast<char>(more == 0 ? code : (0xFF80 >> more) | (code >> (6 * more)));
    for (int left = more - 1; left >= 0; --left) {
      utf8 += static_cast<char>(0x80 | ((code >> (6 * left)) & 0x3F));
    }
  }
  return utf8;
}

}  // namespace doxa::java
