#include "doxa/logic/formula_tokens.hpp"

#include "doxa/base/limits.hpp"
#include "doxa/base/lookahead.hpp"
#include "doxa/logic/agents/quantifiers.hpp"
#include "doxa/logic/chain.hpp"

namespace doxa {
namespace {

std::vector<Token> scan_formula(const Location& text, const Vocabulary& vocabulary) {
  ScannerRules rules;
  rules.symbols = {"!", "~", "&", "&&", "|",  "||", "->", "<->", "(", ")", "[", "]", "{",  "}",
                   ",", "<", ">", "<=", ">=", "=",  "!=", "?",   ".", "/", "-", ";", "=>", "<=>"};
  rules.quotes = "\"";
  rules.number = match_decimal;
  vocabulary.extend_scanner(rules);
  Diagnostics problems;
  std::vector<Token> tokens = tokenize(text, rules, problems);
  if (problems.has_errors()) {
    throw InputError(problems.all().front());
  }
  return dynamic_cast<const AgentRanges*>(&vocabulary) != nullptr ? with_ranges_cut_off(tokens)
                                                                  : std::move(tokens);
}

bool is_word(const Token& token) {
  return token.kind == TokenKind::Name || token.kind == TokenKind::Number ||
         token.kind == TokenKind::String;
}

}  // namespace

FormulaTokens::FormulaTokens(const Location& text, const Vocabulary& vocabulary)
    : TokenCursor(scan_formula(text, vocabulary)) {}

std::size_t FormulaTokens::pair_length(std::string_view symbol, std::size_t ahead) const {
  const Token& first = peek(ahead);
  if (first.is(symbol)) {
    return 1;
  }
  return first.is(symbol.substr(0, 1)) && peek(ahead + 1).is(symbol.substr(1)) ? 2 : 0;
}

bool FormulaTokens::accept_pair(std::string_view symbol) {
  const std::size_t length = pair_length(symbol);
  rewind(position() + length);
  return length > 0;
}

bool FormulaTokens::starts_operand(std::size_t ahead) const {
  // U, R and W are names unless an operand follows, so in a row of them the roles alternate.
  bool flipped = false;
  for (std::size_t row = 0; row < 2 * max_nesting && is_one_of(peek(ahead), {"U", "R", "W"});
       ++row) {
    flipped = !flipped;
    ++ahead;
  }
  const Token& token = peek(ahead);
  const bool starts = (is_word(token) && !Chain::infix_of(token)) ||
                      is_one_of(token, {"(", "!", "~", "-"}) || pair_length("[]", ahead) > 0 ||
                      pair_length("<>", ahead) > 0 || at_coalition(ahead);
  return starts != flipped;
}

bool FormulaTokens::at_operator_letters() const {
  const Token& word = peek();
  if (word.kind != TokenKind::Name || word.text.find_first_not_of("AEXFG") != std::string::npos) {
    return false;
  }
  if (peek(1).is("(") && is_word(peek(2)) && peek(3).is(",")) {
    return false;  // An atom with arguments, such as G(agent, goal).
  }
  const bool quantifier = word.text.ends_with('A') || word.text.ends_with('E');
  const bool subscript = is_word(peek(2)) && peek(3).is("]");
  return starts_operand(1) || (quantifier && peek(1).is("[") && !subscript);
}

bool FormulaTokens::at_coalition(std::size_t ahead) const {
  if (pair_length("<<", ahead) > 0) {
    return true;
  }
  const Token& inside = peek(ahead + 1);
  return peek(ahead).is("<") &&
         (inside.is("{") || (is_word(inside) && is_one_of(peek(ahead + 2), {">", ","})));
}

bool FormulaTokens::at_measure() const {
  if (!is_one_of(peek(), {"P", "Pmin", "Pmax", "R", "Rmin", "Rmax"})) {
    return false;
  }
  if (pair_length("=?", 1) > 0) {
    return true;
  }
  if (!is_one_of(peek(1), {"<", "<=", ">=", ">"}) || peek(2).kind != TokenKind::Number) {
    return false;
  }
  std::size_t ahead = 3;
  while (peek(ahead).kind == TokenKind::Number || is_one_of(peek(ahead), {".", "/", "-", "e"})) {
    ++ahead;
  }
  return peek(ahead).is("[");
}

bool FormulaTokens::at_step_bound(std::size_t ahead) const {
  return is_one_of(peek(ahead), {"<=", "<"}) && peek(ahead + 1).kind == TokenKind::Number &&
         starts_operand(ahead + 2);
}

}  // namespace doxa
