#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/source.hpp"

namespace doxa {

enum class TokenKind { Name, Number, String, Symbol, Comment, End };

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;  ///< As written, with a string's quotes and a comment's opener.
  Location location;

  /// True for a name or symbol spelt `word`.
  bool is(std::string_view word) const {
    return (kind == TokenKind::Name || kind == TokenKind::Symbol) && text == word;
  }
  /// True if `next` follows with no space between.
  bool touches(const Token& next) const {
    return location.offset + location.length == next.location.offset;
  }
};

/// The length of the token that `rest` starts with, or 0 if it starts with none of that kind.
using TokenMatcher = std::size_t (*)(std::string_view rest);

std::size_t match_identifier(std::string_view rest);  ///< [A-Za-z_][A-Za-z0-9_]*
std::size_t match_integer(std::string_view rest);     ///< 12
std::size_t match_decimal(std::string_view rest);     ///< 12, 0.5, 1e-6

/// How a language's text falls into tokens. Comments are tried first; otherwise the longest token
/// wins, and on a tie a symbol beats a number, which beats a name.
struct ScannerRules {
  std::vector<std::string> symbols;
  std::vector<std::string> line_comments;  ///< Openers, such as "//".
  bool block_comments = false;             ///< Between slash-star and star-slash.
  bool keep_line_comments = false;
  std::string quotes;    ///< The characters that open and close a string.
  bool escapes = false;  ///< A backslash in a string protects the next character.
  /// What people bring from other languages, each with the symbol or comment opener to write
  /// instead. Both are literals. They are errors, after which parsing goes on as if mended.
  std::vector<std::pair<std::string_view, std::string_view>> foreign_symbols;
  TokenMatcher name = match_identifier;
  TokenMatcher number = match_integer;
};

/// The tokens of `stretch`, closed by an End token. A character that starts no token is reported.
std::vector<Token> tokenize(const Location& stretch, const ScannerRules& rules,
                            Diagnostics& diagnostics);
std::vector<Token> tokenize(const Source& source, const ScannerRules& rules,
                            Diagnostics& diagnostics);

/// A parser's position in its tokens. Its failures are InputErrors worded for the user.
class TokenCursor {
 public:
  explicit TokenCursor(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  const Token& peek(std::size_t ahead = 0) const;
  const Token& previous() const;
  const Token& next();
  bool at(std::string_view word) const { return peek().is(word); }
  bool at(TokenKind kind) const { return peek().kind == kind; }
  bool at_end() const { return at(TokenKind::End); }
  bool accept(std::string_view word);

  /// `context` finishes the message: expect(";", "after the declaration").
  const Token& expect(std::string_view word, std::string_view context = {});
  /// `what` names the token in the language's terms: expect(TokenKind::Name, "an event").
  const Token& expect(TokenKind kind, std::string_view what);
  std::int64_t expect_integer(std::string_view what);
  /// Throws "expected WHAT, found …" at the next token.
  [[noreturn]] void fail_expected(std::string_view what, std::string hint = {}) const;

  std::size_t position() const { return position_; }
  void rewind(std::size_t position) { position_ = position; }

  /// Held while a parser is inside one level of nesting. Throws past `max_nesting`.
  class Nested {
   public:
    explicit Nested(TokenCursor& cursor);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --cursor_.depth_; }

   private:
    TokenCursor& cursor_;
  };

 private:
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace doxa
