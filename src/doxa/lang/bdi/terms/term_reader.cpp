#include "doxa/lang/bdi/terms/term_reader.hpp"

#include <array>
#include <charconv>

#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

bool starts_variable(char c) {
  return (c >= 'A' && c <= 'Z') || c == '_';
}

}  // namespace

std::size_t match_name_parts(std::string_view rest, std::size_t length, std::string_view joiners) {
  while (length > 0 && length < rest.size() &&
         joiners.find(rest[length]) != std::string_view::npos) {
    const std::size_t digits = match_integer(rest.substr(length + 1));
    const std::size_t part = digits + match_identifier(rest.substr(length + 1 + digits));
    if (part == 0) {
      break;
    }
    length += 1 + part;
  }
  return length;
}

std::size_t match_dotted_name(std::string_view rest) {
  const std::size_t dot = rest.starts_with('.') ? 1 : 0;
  const std::size_t length = match_identifier(rest.substr(dot));
  return length == 0 || starts_variable(rest[0]) ? length
                                                 : match_name_parts(rest, dot + length, ".");
}

ScannerRules term_scanner_rules() {
  return {.symbols = {"(", ")", "[", "]", ",", "|", "+", "-", "*", "/", "%", "~"},
          .line_comments = {"//"},
          .block_comments = true,
          .quotes = "\"'",
          .name = match_dotted_name,
          .number = match_decimal};
}

void TermReader::start_clause() {
  variables_.clear();
  variable_count_ = 0;
}

Term TermReader::variable(std::string_view name) {
  const std::size_t digits = match_integer(name.substr(1));
  if (syntax_.like_jason && name.starts_with('_')) {
    name = name.substr(0, 1 + digits);
  }
  if (name == "_") {
    return terms_.variable(variable_count_++);
  }
  const auto [place, is_new] = variables_.try_emplace(name);
  if (is_new) {
    place->second = terms_.variable(variable_count_++);
  }
  return place->second;
}

bool TermReader::is_variable_name(const Token& token) {
  return token.kind == TokenKind::Name && starts_variable(token.text[0]);
}

Term TermReader::literal(std::string_view what) {
  Term space = known::default_space;
  if (syntax_.namespaces && tokens_.accept("::")) {
    space = namespace_named(no_term);
  } else if (syntax_.namespaces && tokens_.at(TokenKind::Name) && tokens_.peek(1).is("::")) {
    const Token& name = tokens_.next();
    space = is_variable_name(name) ? variable(name.text) : namespace_named(terms_.atom(name.text));
    tokens_.next();
  }
  const bool negated = syntax_.strong_negation && tokens_.accept("~");
  Term term = no_term;
  if (is_variable_name(tokens_.peek())) {
    term = variable(tokens_.next().text);
  } else {
    const bool quoted = syntax_.quoted_atoms && tokens_.peek().text.starts_with('\'');
    const Token& name = quoted ? tokens_.next() : tokens_.expect(TokenKind::Name, what);
    term = quoted && !syntax_.like_jason ? terms_.atom(string_value(name)) : terms_.atom(name.text);
    if (tokens_.accept("(")) {
      term = terms_.make(term, arguments());
      tokens_.expect(")", "or ',' after the argument");
    }
  }
  if (negated) {
    term = terms_.make(known::negated, {term});
  }
  if (space != known::default_space && can_be_placed(term)) {
    term = assemble(terms_, known::scoped, std::array{space, term});
  }
  if (syntax_.annotations && tokens_.at("[")) {
    if (const Term annotations = list(); annotations != known::nil) {
      term = terms_.make(known::annotated, {term, arranged(annotations)});
    }
  }
  return term;
}

Term TermReader::head(std::string_view what) {
  if (is_variable_name(tokens_.peek())) {
    tokens_.fail_expected(what, "a name starts in lower case");
  }
  return literal(what);
}

std::vector<Term> TermReader::arguments() {
  const TokenCursor::Nested nested(tokens_);
  return separated(tokens_, ",", [&] { return argument(); });
}

Term TermReader::list() {
  tokens_.expect("[");
  if (tokens_.accept("]")) {
    return known::nil;
  }
  std::vector<Term> elements;
  if (!syntax_.like_jason) {
    elements = arguments();
  } else if (!tokens_.at("|")) {
    const TokenCursor::Nested nested(tokens_);
    elements = separated(tokens_, ",", [&] { return element(); });
  }
  Term tail = known::nil;
  if (tokens_.accept("|")) {
    const TokenCursor::Nested nested(tokens_);
    const Token& start = tokens_.peek();
    const bool is_variable = is_variable_name(start) &&
                             (start.text[0] != '_' || match_integer(start.text.substr(1)) == 0);
    if (syntax_.like_jason && !start.is("[") && !is_variable) {
      tokens_.fail_expected("a list, or a variable that is not numbered");
    }
    tail = !syntax_.like_jason ? expression()
           : tokens_.at("[")   ? list()
                               : variable(tokens_.next().text);
  }
  tokens_.expect("]", "at the end of the list");
  return terms_.list(elements, tail);
}

Term TermReader::expression() {
  Term sum = product();
  while (tokens_.at("+") || tokens_.at("-")) {
    const Token& symbol = tokens_.next();
    sum = operation(symbol, {sum, product()});
  }
  return sum;
}

Term TermReader::product() {
  Term result = power();
  while (tokens_.at("*") || tokens_.at("/") || tokens_.at("%") ||
         (syntax_.word_operators && (tokens_.at("div") || tokens_.at("mod")))) {
    const Token& symbol = tokens_.next();
    result = operation(symbol, {result, power()});
  }
  return result;
}

Term TermReader::power() {
  const Term base = signed_primary();
  if (!tokens_.at("**")) {
    return base;
  }
  const Token& symbol = tokens_.next();
  const TokenCursor::Nested nested(tokens_);
  return operation(symbol, {base, power()});
}

Term TermReader::signed_primary() {
  if (!tokens_.at("-") && !(syntax_.like_jason && tokens_.at("+"))) {
    return primary();
  }
  const Token& symbol = tokens_.next();
  const TokenCursor::Nested nested(tokens_);
  return operation(symbol, {syntax_.like_jason ? primary() : power()});
}

Term TermReader::operation(const Token& symbol, const std::vector<Term>& operands) {
  return calculate(terms_, terms_.atom(symbol.text), operands);
}

Term TermReader::primary() {
  if (tokens_.at(TokenKind::Number)) {
    return number();
  }
  if (tokens_.at(TokenKind::String) && !(syntax_.quoted_atoms && tokens_.peek().text[0] == '\'')) {
    return terms_.string(string_value(tokens_.next()));
  }
  if (tokens_.at("[")) {
    return list();
  }
  if (tokens_.accept("(")) {
    const TokenCursor::Nested nested(tokens_);
    const Term inner = argument();
    tokens_.expect(")");
    return inner;
  }
  return literal("a term");
}

Term TermReader::number() {
  const Token& token = tokens_.next();
  double value = 0;
  if (std::from_chars(token.text.begin(), token.text.end(), value).ec != std::errc()) {
    throw InputError(Diag::Limit, token.location, "this number is out of range");
  }
  return terms_.number(value);
}

std::string TermReader::string_value(const Token& token) const {
  const std::string_view inner = token.text.substr(1, token.text.size() - 2);
  std::string value;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    if (!syntax_.escapes || inner[i] != '\\' || i + 1 == inner.size()) {
      value += inner[i];
      continue;
    }
    const std::size_t code = std::string_view("ntr").find(inner[++i]);
    value += code == std::string_view::npos ? inner[i] : "\n\t\r"[code];
  }
  return value;
}

}  // namespace doxa::bdi
