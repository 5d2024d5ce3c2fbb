#include "doxa/java/syntax/tokens.hpp"

#include <algorithm>
#include <array>

namespace doxa::java {
namespace {

constexpr auto reserved_words = std::to_array<std::string_view>(
    {"_",       "abstract",  "assert",       "boolean",  "break",      "byte",    "case",
     "catch",   "char",      "class",        "const",    "continue",   "default", "do",
     "double",  "else",      "enum",         "extends",  "false",      "final",   "finally",
     "float",   "for",       "goto",         "if",       "implements", "import",  "instanceof",
     "int",     "interface", "long",         "native",   "new",        "null",    "package",
     "private", "protected", "public",       "return",   "short",      "static",  "strictfp",
     "super",   "switch",    "synchronized", "this",     "throw",      "throws",  "transient",
     "true",    "try",       "void",         "volatile", "while"});

bool is_decimal_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

/// Beyond ASCII, all but Latin-1's signs, general punctuation and U+FFFD count as letters.
bool starts_with_letter(std::string_view rest) {
  const auto lead = static_cast<unsigned char>(rest[0]);
  if (lead < 0x80) {
    return is_ascii_letter(rest[0]) || rest.starts_with("\\u");
  }
  if (lead == 0xC2) {
    return rest.starts_with("\u00b5") || rest.starts_with("\u00aa") || rest.starts_with("\u00ba");
  }
  return !rest.starts_with("\xE2\x80") && !rest.starts_with("\xEF\xBF");
}

std::size_t match_operator(std::string_view rest) {
  const char second = rest.size() > 1 ? rest[1] : ' ';
  switch (rest[0]) {
    case '(':
    case ')':
    case '{':
    case '}':
    case '[':
    case ']':
    case ';':
    case ',':
    case '@':
    case '?':
    case '~':
    case '>':
      return 1;
    case '.':
      return rest.starts_with("...") ? 3 : 1;
    case ':':
      return second == ':' ? 2 : 1;
    case '<':
      return rest.starts_with("<<=") ? 3 : second == '<' || second == '=' ? 2 : 1;
    case '-':
      return second == '-' || second == '=' || second == '>' ? 2 : 1;
    case '+':
    case '&':
    case '|':
      return second == rest[0] || second == '=' ? 2 : 1;
    case '=':
    case '!':
    case '*':
    case '/':
    case '%':
    case '^':
      return second == '=' ? 2 : 1;
    default:
      return 0;
  }
}

std::size_t match_java_word(std::string_view rest) {
  if (!starts_with_letter(rest)) {
    return match_operator(rest);
  }
  std::size_t length = 1;
  while (length < rest.size() && (is_ascii_letter(rest[length]) || is_decimal_digit(rest[length]) ||
                                  starts_with_letter(rest.substr(length)))) {
    ++length;
  }
  return length;
}

/// Takes all that could belong to a number, and leaves it to decode_number() to object.
std::size_t match_java_literal(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') {
    return match_quoted(rest);
  }
  if (!is_decimal_digit(rest[0]) &&
      !(rest[0] == '.' && rest.size() > 1 && is_decimal_digit(rest[1]))) {
    return 0;
  }
  const char exponent = rest.starts_with("0x") || rest.starts_with("0X") ? 'p' : 'e';
  std::size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool is_sign = (c == '+' || c == '-') && (rest[length - 1] | 0x20) == exponent;
    if (!is_decimal_digit(c) && !is_ascii_letter(c) && c != '.' && !is_sign) {
      break;
    }
  }
  return length;
}

}  // namespace

std::size_t match_quoted(std::string_view rest) {
  const std::string_view quote = rest.substr(0, rest.starts_with(R"(""")") ? 3 : 1);
  for (std::size_t i = quote.size(); i < rest.size(); ++i) {
    if (rest[i] == '\\') {
      ++i;
    } else if (rest[i] == quote[0] && rest.substr(i).starts_with(quote)) {
      return i + quote.size();
    } else if (rest[i] == '\n' && quote.size() == 1) {
      break;
    }
  }
  return 0;
}

std::vector<Token> scan_java(const Location& stretch) {
  static const ScannerRules rules{.line_comments = {"//"},
                                  .block_comments = true,
                                  .name = match_java_word,
                                  .number = match_java_literal};
  Diagnostics diagnostics;
  diagnostics.give_up_at_too_many_errors();
  try {
    std::vector<Token> tokens = tokenize(stretch, rules, diagnostics);
    if (!diagnostics.has_errors()) {
      return tokens;
    }
  } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): only the first is reported.
  }
  Diagnostic first = diagnostics.all().front();
  const Location line = stretch.source->line(first.line);
  const std::u16string characters = to_utf16(line.text());
  const char16_t at = first.column - 1 < characters.size() ? characters[first.column - 1] : u' ';
  if (at == u'"' || at == u'\'') {
    first.message = "this quotation mark is never closed";
    first.hint.clear();
  }
  throw InputError(std::move(first));
}

std::vector<std::string> top_level_classes(std::string_view text) {
  std::vector<std::string> names;
  std::string package;
  std::string_view last;
  bool is_in_package = false;
  int depth = 0;
  for (text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); !text.empty();) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find_first_of("\r\n");
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (text[0] == '"' || text[0] == '\'') {
      length = std::max<std::size_t>(match_quoted(text), 1);
    } else if (depth == 0 && starts_with_letter(text)) {
      length = match_java_word(text);
      const std::string_view word = text.substr(0, length);
      if (is_in_package) {
        package.append(word).append(".");
      } else if (last == "class" || last == "interface" || last == "enum" || last == "record") {
        names.push_back(package + std::string(word));
      }
      is_in_package = is_in_package || word == "package";
      last = word;
    } else if (static_cast<unsigned char>(text[0]) > ' ') {
      depth += text[0] == '{' || text[0] == '(' ? 1 : text[0] == '}' || text[0] == ')' ? -1 : 0;
      is_in_package = is_in_package && text[0] != ';';
      last = {};
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return names;
}

bool is_identifier(const Token& token) {
  if (token.kind != TokenKind::Name || !starts_with_letter(token.text)) {
    return false;
  }
  const auto is_same = [&](std::string_view word) {
    return word[0] == token.text[0] && word == token.text;
  };
  return token.text[0] < '_' || std::ranges::none_of(reserved_words, is_same);
}

bool is_primitive_name(std::string_view word) {
  return word == "int" || word == "boolean" || word == "double" || word == "long" ||
         word == "char" || word == "float" || word == "byte" || word == "short" || word == "void";
}

}  // namespace doxa::java
