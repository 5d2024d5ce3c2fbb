#include "doxa/base/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <charconv>

#include "doxa/base/limits.hpp"
#include "doxa/base/typography.hpp"
#include "doxa/base/unicode.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class Scanner {
 public:
  Scanner(const Location& stretch, const ScannerRules& rules, Diagnostics& diagnostics)
      : source_(*stretch.source),
        rest_(stretch.text()),
        offset_(stretch.offset),
        rules_(rules),
        diagnostics_(diagnostics) {
    for (const std::string& symbol : rules.symbols) {
      opens_symbol_.set(static_cast<unsigned char>(symbol[0]));
    }
  }

  std::vector<Token> scan() {
    const std::size_t start = offset_;
    while (!rest_.empty()) {
      if (const std::size_t space = space_length(rest_)) {
        skip(space);
      } else if (!scan_comment() && !scan_string() && !reject_foreign_symbol() && !scan_word()) {
        reject_character();
      }
    }
    // An error at the end of the text reads best just after the last token.
    const Location last = tokens_.empty() ? source_.at(start) : tokens_.back().location;
    tokens_.push_back({TokenKind::End, {}, source_.at(last.offset + last.length)});
    return std::move(tokens_);
  }

 private:
  /// The first character settles most cases, without a call.
  bool is_next(std::string_view text) const {
    return text[0] == rest_[0] && rest_.starts_with(text);
  }

  void skip(std::size_t length) {
    rest_.remove_prefix(length);
    offset_ += length;
  }

  void take(TokenKind kind, std::size_t length) {
    tokens_.push_back({kind, rest_.substr(0, length), source_.at(offset_, length)});
    check_count(tokens_.size(), max_tokens, "words and symbols in a file", tokens_.back().location);
    skip(length);
  }

  bool scan_comment() {
    if (rules_.block_comments && rest_.starts_with("/*")) {
      const std::size_t close = rest_.find("*/", 2);
      if (close == std::string_view::npos) {
        diagnostics_.error(Diag::Syntax, source_.at(offset_, 2), "this comment is never closed");
      }
      skip(close == std::string_view::npos ? rest_.size() : close + 2);
      return true;
    }
    const auto opens = [&](const std::string& opener) { return is_next(opener); };
    if (std::ranges::none_of(rules_.line_comments, opens)) {
      return false;
    }
    const std::size_t length = std::min(rest_.find('\n'), rest_.size());
    if (rules_.keep_line_comments) {
      take(TokenKind::Comment, length);
    } else {
      skip(length);
    }
    return true;
  }

  bool scan_string() {
    if (rules_.quotes.find(rest_[0]) == std::string::npos) {
      return false;
    }
    for (std::size_t i = 1; i < rest_.size() && rest_[i] != '\n'; ++i) {
      if (rest_[i] == rest_[0]) {
        source_.at(offset_, i).require_utf8();
        take(TokenKind::String, i + 1);
        return true;
      }
      if (rules_.escapes && rest_[i] == '\\') {
        ++i;
      }
    }
    diagnostics_.error(Diag::Syntax, source_.at(offset_, 1),
                       "this string is not closed on its line");
    skip(std::min(rest_.find('\n'), rest_.size()));
    return true;
  }

  bool scan_word() {
    std::size_t symbol = 0;
    if (opens_symbol_[static_cast<unsigned char>(rest_[0])]) {
      for (const std::string& candidate : rules_.symbols) {
        symbol = is_next(candidate) ? std::max(symbol, candidate.size()) : symbol;
      }
    }
    const std::size_t number = rules_.number(rest_);
    const std::size_t longest = std::max({symbol, number, rules_.name(rest_)});
    if (longest == 0) {
      return false;
    }
    if (longest == symbol) {
      take(TokenKind::Symbol, longest);
    } else {
      take(longest == number ? TokenKind::Number : TokenKind::Name, longest);
    }
    return true;
  }

  bool reject_foreign_symbol() {
    for (const auto& [foreign, own] : rules_.foreign_symbols) {
      if (!is_next(foreign)) {
        continue;
      }
      diagnostics_.error(Diag::Syntax, source_.at(offset_, foreign.size()),
                         fmt::format("this language has no '{}'", foreign),
                         fmt::format("write '{}'", own));
      if (contains(rules_.line_comments, own)) {
        skip(std::min(rest_.find('\n'), rest_.size()));
      } else {
        take(TokenKind::Symbol, foreign.size());
        tokens_.back().text = own;
      }
      return true;
    }
    return false;
  }

  void reject_character() {
    const std::size_t length = character_length(rest_);
    source_.at(offset_, length).require_utf8();
    const std::string_view character = rest_.substr(0, length);
    const auto byte = static_cast<unsigned char>(character[0]);
    const std::string message = byte < ' ' || byte == 0x7F
                                    ? fmt::format("unexpected control character {:#04x}", byte)
                                    : fmt::format("unexpected character '{}'", character);
    diagnostics_.error(Diag::Syntax, source_.at(offset_, length), message,
                       hint_for_character(character));
    skip(length);
  }

  const Source& source_;
  std::string_view rest_;
  std::size_t offset_;
  const ScannerRules& rules_;
  Diagnostics& diagnostics_;
  std::bitset<256> opens_symbol_;
  std::vector<Token> tokens_;
};

}  // namespace

std::size_t match_identifier(std::string_view rest) {
  if (rest.empty() || !is_letter(rest[0])) {
    return 0;
  }
  const auto in_name = [](char c) { return is_letter(c) || is_digit(c); };
  return std::ranges::find_if_not(rest, in_name) - rest.begin();
}

std::size_t match_integer(std::string_view rest) {
  return std::ranges::find_if_not(rest, is_digit) - rest.begin();
}

std::size_t match_decimal(std::string_view rest) {
  std::size_t length = match_integer(rest);
  if (length == 0) {
    return 0;
  }
  const auto take_digits_after = [&](std::string_view opener) {
    if (!rest.substr(length).starts_with(opener)) {
      return false;
    }
    const std::size_t digits = match_integer(rest.substr(length + opener.size()));
    length += digits > 0 ? opener.size() + digits : 0;
    return digits > 0;
  };
  take_digits_after(".");
  for (const std::string_view exponent : {"e", "e-", "e+", "E", "E-", "E+"}) {
    if (take_digits_after(exponent)) {
      break;
    }
  }
  return length;
}

std::vector<Token> tokenize(const Location& stretch, const ScannerRules& rules,
                            Diagnostics& diagnostics) {
  return Scanner(stretch, rules, diagnostics).scan();
}

std::vector<Token> tokenize(const Source& source, const ScannerRules& rules,
                            Diagnostics& diagnostics) {
  return tokenize(source.at(0, source.text().size()), rules, diagnostics);
}

const Token& TokenCursor::peek(std::size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& TokenCursor::previous() const {
  return tokens_[position_ == 0 ? 0 : position_ - 1];
}

const Token& TokenCursor::next() {
  const Token& token = peek();
  if (token.kind != TokenKind::End) {
    ++position_;
  }
  return token;
}

bool TokenCursor::accept(std::string_view word) {
  if (!at(word)) {
    return false;
  }
  next();
  return true;
}

const Token& TokenCursor::expect(std::string_view word, std::string_view context) {
  if (!at(word)) {
    fail_expected(fmt::format("'{}'{}{}", word, context.empty() ? "" : " ", context));
  }
  return next();
}

const Token& TokenCursor::expect(TokenKind kind, std::string_view what) {
  if (!at(kind)) {
    fail_expected(what);
  }
  return next();
}

std::int64_t TokenCursor::expect_integer(std::string_view what) {
  if (!at(TokenKind::Number) || match_integer(peek().text) != peek().text.size()) {
    fail_expected(what);
  }
  const Token& token = next();
  std::int64_t value = 0;
  const char* digits = &token.text.front();
  if (std::from_chars(digits, digits + token.text.size(), value).ec != std::errc()) {
    throw InputError(Diag::Limit, token.location, "this number is too large");
  }
  return value;
}

void TokenCursor::fail_expected(std::string_view what, std::string hint) const {
  const std::string found = at_end() ? "the end of the text" : fmt::format("'{}'", peek().text);
  throw InputError(Diag::Syntax, peek().location, fmt::format("expected {}, found {}", what, found),
                   std::move(hint));
}

TokenCursor::Nested::Nested(TokenCursor& cursor) : cursor_(cursor) {
  check_nesting(cursor.depth_ + 1, cursor.peek().location);
  ++cursor.depth_;
}

}  // namespace doxa
