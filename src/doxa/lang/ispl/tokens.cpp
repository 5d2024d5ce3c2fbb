#include "doxa/lang/ispl/tokens.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "doxa/model/system/ranges.hpp"

namespace doxa::ispl {
namespace {

std::size_t match_ispl_name(std::string_view rest) {
  return rest.starts_with('_') ? 0 : match_identifier(rest);
}

bool is_reserved(std::string_view word) {
  // clang-format off
  static const std::unordered_set<std::string_view> reserved = {
      "Semantics", "MultiAssignment", "SingleAssignment", "MA", "SA", "Agent", "Environment",
      "Obsvars", "Lobsvars", "Vars", "RedStates", "GreenStates", "Actions", "Action", "Protocol",
      "Other", "Evolution", "Evaluation", "InitStates", "Groups", "Fairness", "Formulae", "end",
      "boolean", "true", "false", "if", "and", "or", "LTL", "AX", "EX", "AF", "EF", "AG", "EG",
      "A", "E", "X", "F", "G", "U", "K", "GK", "DK", "GCK", "O"};
  // clang-format on
  // Generated files are mostly names that end in a number, which no reserved word does.
  return match_integer(word.substr(word.size() - 1)) == 0 && reserved.contains(word);
}

}  // namespace

std::vector<Token> scan(const Source& source, Diagnostics& diagnostics) {
  ScannerRules rules;
  rules.symbols = {"(",  ")",   "{", "}", "<", ">",    "<=", ">=", "<>", "!=", "=",
                   "->", "<->", "!", ":", ",", ".",    "..", ";",  "-",  "+",  "*",
                   "/",  "&",   "|", "~", "^", "CTL*", "[",  "]",  "?"};
  rules.line_comments = {"--"};
  rules.foreign_symbols = {{"//", "--"}, {"==", "="}};
  rules.name = match_ispl_name;
  return tokenize(source, rules, diagnostics);
}

bool is_name(const Token& token) {
  return token.kind == TokenKind::Name && !is_reserved(token.text);
}

const Token& expect_name(TokenCursor& cursor, std::string_view what) {
  if (!is_name(cursor.peek())) {
    cursor.fail_expected(what, cursor.at(TokenKind::Name)
                                   ? fmt::format("'{}' is a reserved word", cursor.peek().text)
                                   : "");
  }
  return cursor.next();
}

const Token& expect_agent(TokenCursor& cursor) {
  return cursor.at("Environment") ? cursor.next() : expect_name(cursor, "an agent");
}

std::int64_t expect_signed(TokenCursor& cursor, std::string_view what) {
  const bool is_negative = cursor.accept("-");
  const std::int64_t size = cursor.expect_integer(is_negative ? "a number after '-'" : what);
  if (size > largest_value / 2) {
    throw InputError(Diag::Limit, cursor.previous().location, "this number is too large");
  }
  return is_negative ? -size : size;
}

}  // namespace doxa::ispl
