#include "doxa/lang/labs/syntax/term_parser.hpp"

#include <fmt/core.h>

#include <utility>
#include "doxa/base/vectors.hpp"
#include "doxa/base/whole_number.hpp"

namespace doxa::labs {
namespace {

using TermKind = Term::Kind;
using Spelling = std::pair<std::string_view, Operator>;

constexpr std::string_view reserved_words[] = {
    "abs", "and", "count", "else", "exists", "false", "forall", "id",   "if",    "max",
    "min", "Nil", "of",    "or",   "pick",   "Skip",  "then",   "true", "undef", "where"};
constexpr Spelling sum_operators[] = {{"+", Operator::Add}, {"-", Operator::Subtract}};
constexpr Spelling product_operators[] = {{"*", Operator::Multiply},
                                          {"/", Operator::Divide},
                                          {":", Operator::Round},
                                          {"%", Operator::Modulo}};
constexpr Spelling comparison_operators[] = {{"=", Operator::Equal},   {"!=", Operator::NotEqual},
                                             {"<", Operator::Less},    {"<=", Operator::AtMost},
                                             {">", Operator::Greater}, {">=", Operator::AtLeast}};
constexpr Spelling logic_operators[] = {{"and", Operator::And}, {"or", Operator::Or}};

std::optional<Operator> operator_of(const Token& token, std::span<const Spelling> spellings) {
  for (const auto& [text, op] : spellings) {
    if (token.is(text)) {
      return op;
    }
  }
  return std::nullopt;
}

bool is_name_from(const Token& token, char first, char last) {
  return token.kind == TokenKind::Name && token.text[0] >= first && token.text[0] <= last &&
         !contains(reserved_words, token.text);
}

std::vector<Term> list_of(Term term) {
  std::vector<Term> terms;
  terms.push_back(std::move(term));
  return terms;
}

Term as_condition(Term term) {
  if (term.is_condition()) {
    return term;
  }
  Term test{.kind = TermKind::Compare, .location = term.location};
  test.operands = list_of(std::move(term));
  test.operands.push_back({.location = test.location});
  test.operators = {Operator::NotEqual};
  return test;
}

Term as_number(Term term) {
  if (term.is_condition()) {
    throw InputError(Diag::Type, term.location, "expected a number, found a condition",
                     "'if CONDITION then 1 else 0' makes a number of a condition");
  }
  return term;
}

/// `and` and `or` join comparisons, or whatever stands in brackets.
Term as_logic_operand(Term term, bool in_brackets) {
  if (!term.is_condition() && !in_brackets) {
    throw InputError(Diag::Type, term.location, "expected a condition, found a number",
                     fmt::format("compare it, as in '{} != 0'", spelling(term.location)));
  }
  return as_condition(std::move(term));
}

bool is_bracketed(const Term& term) {
  return term.location.text().starts_with('(') && term.location.text().ends_with(')');
}

}  // namespace

bool is_type_name(const Token& token) {
  return is_name_from(token, 'A', 'Z');
}

bool is_variable_name(const Token& token) {
  return is_name_from(token, 'a', 'z');
}

bool continues_comparison(const Token& token) {
  return operator_of(token, sum_operators) || operator_of(token, product_operators) ||
         operator_of(token, comparison_operators);
}

std::vector<std::string> term_symbols() {
  return {"+", "-",  "*", "/", ":", "%", "=", "!=", "<",  "<=",
          ">", ">=", "!", "(", ")", "[", "]", ",",  "..", "$"};
}

Term TermParser::make(TermKind kind, const Location& start, std::vector<Term> operands,
                      std::vector<Operator> operators) const {
  return {.kind = kind,
          .location = start.through(cursor_.previous().location),
          .operands = std::move(operands),
          .operators = std::move(operators)};
}

Term TermParser::expression() {
  return as_number(chain(true));
}

Term TermParser::condition() {
  return as_condition(logic());
}

bool TermParser::at_quantifier() const {
  return cursor_.at("forall") || cursor_.at("exists");
}

Term TermParser::predicate() {
  if (!at_quantifier()) {
    return condition();
  }
  return binder(cursor_.at("forall") ? TermKind::ForAll : TermKind::Exists);
}

Term TermParser::formula_atom() {
  in_formula_ = true;
  return at_quantifier() ? predicate() : as_condition(comparison());
}

bool TermParser::at_term() const {
  std::size_t ahead = 0;
  while (cursor_.peek(ahead).is("!")) {
    ++ahead;
  }
  const std::vector<std::string> symbols = term_symbols();
  int depth = 0;
  do {
    const Token& token = cursor_.peek(ahead++);
    const bool foreign = token.kind == TokenKind::Symbol
                             ? !contains(symbols, token.text)
                             : is_type_name(token) || token.is("forall") || token.is("exists");
    if (foreign || token.kind == TokenKind::End) {
      return false;
    }
    depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
  } while (depth > 0);
  return true;
}

Value TermParser::constant() {
  const Context outer = std::exchange(context_, Context::Constant);
  const Term term = expression();
  context_ = outer;
  const std::optional<Value> value = constant_value(term);
  if (!value) {
    throw InputError(term.location, "this constant overflows, or divides by zero");
  }
  return *value;
}

Term TermParser::binder(TermKind kind) {
  const TokenCursor::Nested nested(cursor_);
  const Location start = cursor_.next().location;
  if (!is_type_name(cursor_.peek())) {
    cursor_.fail_expected("an agent type", "a quantifier reads 'forall Bird b, CONDITION'");
  }
  const std::string_view type = cursor_.next().text;
  if (!is_variable_name(cursor_.peek())) {
    cursor_.fail_expected("a name for the agent");
  }
  const std::string_view name = cursor_.next().text;
  cursor_.expect(",", "after the agent's name");

  auto shadowed = bindings_.extract(name);
  const Value slot = slots_++;
  bindings_[name] = {TermKind::Agent, slot, type};
  Term body = kind == TermKind::Count ? condition() : predicate();
  bindings_.erase(name);
  bindings_.insert(std::move(shadowed));

  Term term = make(kind, start, list_of(std::move(body)));
  term.name = type;
  term.value = slot;
  return term;
}

Term TermParser::logic() {
  const Location start = cursor_.peek().location;
  std::vector<Term> operands = list_of(logic_operand());
  std::vector<Operator> operators;
  while (const std::optional<Operator> op = operator_of(cursor_.peek(), logic_operators)) {
    cursor_.next();
    if (in_formula_ && !at_term()) {
      cursor_.rewind(cursor_.position() - 1);
      break;
    }
    operators.push_back(*op);
    operands.push_back(logic_operand());
  }
  if (operators.empty()) {
    return std::move(operands[0]);
  }
  for (Term& operand : operands) {
    const bool may_be_number = in_formula_ || is_bracketed(operand);
    operand = as_logic_operand(std::move(operand), may_be_number);
  }
  return make(TermKind::Logic, start, std::move(operands), std::move(operators));
}

Term TermParser::logic_operand() {
  const Location start = cursor_.peek().location;
  if (cursor_.accept("!")) {
    const TokenCursor::Nested nested(cursor_);
    return make(TermKind::Not, start, list_of(as_condition(logic_operand())));
  }
  if (cursor_.at("true") || cursor_.at("false")) {
    return {.kind = TermKind::Truth, .location = start, .value = cursor_.next().is("true")};
  }
  return comparison();
}

Term TermParser::comparison() {
  const Location start = cursor_.peek().location;
  Term left = chain(true);
  const std::optional<Operator> op = operator_of(cursor_.peek(), comparison_operators);
  if (!op) {
    return left;
  }
  const Token& symbol = cursor_.next();
  if (*op == Operator::Equal && cursor_.at("=") && symbol.touches(cursor_.peek())) {
    throw InputError(Diag::Syntax, symbol.location.through(cursor_.peek().location),
                     "LAbS compares with '='");
  }
  std::vector<Term> operands = list_of(as_number(std::move(left)));
  operands.push_back(expression());
  return make(TermKind::Compare, start, std::move(operands), {*op});
}

Term TermParser::chain(bool additive) {
  const Location start = cursor_.peek().location;
  const auto spellings = additive ? std::span<const Spelling>(sum_operators)
                                  : std::span<const Spelling>(product_operators);
  std::vector<Term> operands = list_of(additive ? chain(false) : unary());
  std::vector<Operator> operators;
  while (const std::optional<Operator> op = operator_of(cursor_.peek(), spellings)) {
    cursor_.next();
    operators.push_back(*op);
    operands.push_back(as_number(additive ? chain(false) : unary()));
  }
  if (operators.empty()) {
    return std::move(operands[0]);
  }
  operands[0] = as_number(std::move(operands[0]));
  return make(TermKind::Arithmetic, start, std::move(operands), std::move(operators));
}

Term TermParser::unary() {
  const TokenCursor::Nested nested(cursor_);
  const Token& token = cursor_.peek();
  if (token.kind == TokenKind::Number) {
    return number();
  }
  if (is_variable_name(token)) {
    return reference();
  }
  if (token.kind == TokenKind::Name && token.text[0] == '_') {
    return extern_value();
  }
  if (cursor_.accept("-")) {
    std::vector<Term> operands = list_of({.location = token.location});
    operands.push_back(as_number(unary()));
    return make(TermKind::Arithmetic, token.location, std::move(operands), {Operator::Subtract});
  }
  if (token.is("(")) {
    return bracketed();
  }
  if (token.is("id")) {
    return identity();
  }
  if (token.is("[")) {
    return any_of();
  }
  if (token.is("if")) {
    return if_then_else();
  }
  if (token.is("abs")) {
    return function(TermKind::Abs, 1);
  }
  if (token.is("min") || token.is("max")) {
    return function(token.is("min") ? TermKind::Min : TermKind::Max, 2);
  }
  if (token.is("$")) {
    throw InputError(Diag::Unsupported, token.location, "calls of C functions are not supported",
                     "write the computation in LAbS, for example in a block with locals");
  }
  cursor_.fail_expected("an expression", token.is("undef") ? "'undef' is only an initialiser" : "");
}

Term TermParser::bracketed() {
  const Location start = cursor_.next().location;
  Term term = logic();
  term.location = start.through(cursor_.expect(")", "to close the bracket").location);
  return term;
}

Term TermParser::function(TermKind kind, std::size_t arity) {
  const Token& name = cursor_.next();
  cursor_.expect("(", fmt::format("after '{}'", name.text));
  std::vector<Term> operands = list_of(expression());
  while (operands.size() < arity) {
    cursor_.expect(",", "between the arguments");
    operands.push_back(expression());
  }
  cursor_.expect(")", "after the arguments");
  return make(kind, name.location, std::move(operands));
}

Term TermParser::if_then_else() {
  const Location start = cursor_.next().location;
  if (context_ == Context::Link || context_ == Context::Property) {
    throw InputError(start, "'if' is not allowed in a link, a 'where', a property or an assumption",
                     "write the cases with 'and' and 'or'");
  }
  std::vector<Term> operands = list_of(condition());
  cursor_.expect("then", "after the condition");
  operands.push_back(expression());
  cursor_.expect("else", "after the first value");
  operands.push_back(expression());
  return make(TermKind::If, start, std::move(operands));
}

Term TermParser::any_of() {
  const Location start = cursor_.next().location;
  if (context_ != Context::Process && context_ != Context::Link) {
    throw InputError(start, "a value can be chosen with '[a..b]' only during a step");
  }
  std::vector<Term> operands = list_of(expression());
  cursor_.expect("..", "between the ends of the range");
  operands.push_back(expression());
  cursor_.expect("]", "after the range");
  return make(TermKind::AnyOf, start, std::move(operands));
}

Term TermParser::number() {
  const Location location = cursor_.peek().location;
  const Value value = cursor_.expect_integer("a whole number");
  if (!wide_range.contains(value)) {
    throw InputError(Diag::Limit, location, "this number does not fit in 32 bits");
  }
  return {.location = location, .value = value};
}

Term TermParser::extern_value() {
  const Token& token = cursor_.next();
  const std::string name(token.text.substr(1));
  const auto given = externs_.find(name);
  if (given == externs_.end()) {
    throw InputError(Diag::Usage, token.location,
                     fmt::format("the extern '{}' has no value", token.text),
                     fmt::format("give it one after the file's name, as in {}=3", name));
  }
  const Value value = whole_number(fmt::format("the extern '{}'", token.text), given->second,
                                   wide_range.low, wide_range.high, token.location);
  return {.location = token.location, .value = value};
}

Term TermParser::identity() {
  const Location start = cursor_.next().location;
  if (context_ == Context::Constant) {
    throw InputError(start, "'id' has no value here: only numbers and externs are allowed");
  }
  if (context_ != Context::Initialiser && cursor_.accept("of")) {
    Term term = owner();
    term.location = start.through(term.location);
    return term;
  }
  if (context_ == Context::Link || context_ == Context::Property) {
    throw InputError(start, "'id' needs 'of' here, to say whose it is",
                     context_ == Context::Link ? "write 'id of 1' or 'id of 2'"
                                               : "write 'forall Bird b, id of b ...'");
  }
  return make(TermKind::Self, start);
}

Term TermParser::indexed(const Token& name) {
  std::vector<Term> indices;
  if (cursor_.accept("[")) {
    indices = comma_list(&TermParser::expression);
    cursor_.expect("]", "after the index");
  }
  Term term = make(TermKind::Variable, name.location, std::move(indices));
  term.name = name.text;

  const auto bound = bindings_.find(name.text);
  if (bound == bindings_.end() || cursor_.at("of") || context_ == Context::Property) {
    return term;
  }
  const Binding& binding = bound->second;
  if (term.operands.size() != (binding.is_array ? 1 : 0)) {
    const char* rule = binding.is_array ? "holds picked agents, so it takes one index"
                                        : "is not an array, so it takes no index";
    throw InputError(Diag::Type, term.location, fmt::format("'{}' {}", name.text, rule));
  }
  term.kind = binding.kind;
  term.value = binding.slot;
  term.name = binding.kind == TermKind::Agent ? binding.type : name.text;
  return term;
}

Term TermParser::reference() {
  const Token& name = cursor_.next();
  if (context_ == Context::Constant || context_ == Context::Initialiser) {
    throw InputError(name.location, fmt::format("expected a constant, found '{}'", name.text),
                     "variables cannot be read here; an extern starts with '_'");
  }
  Term term = indexed(name);
  if (cursor_.accept("of")) {
    term.operands.push_back(owner());
    term.has_owner = true;
    term.location = name.location.through(cursor_.previous().location);
  }
  return term;
}

Term TermParser::owner() {
  const Token& token = cursor_.peek();
  if (context_ == Context::Process) {
    Term term = expression();
    if (term.kind == TermKind::Arithmetic && !is_bracketed(term)) {
      diagnostics_.warning(Diag::Suspicious, term.location, "all of this is read as the agent's id",
                           "write '(x of p) + 1' or 'x of (p + 1)' to say which is meant");
    }
    return term;
  }
  if (context_ == Context::Link) {
    const bool second = token.text == "2" || token.is("c2");
    if (!second && token.text != "1" && !token.is("c1")) {
      cursor_.fail_expected("1, 2, c1 or c2",
                            "1 is the sender or picker, and 2 the receiver or candidate");
    }
    return {.kind = TermKind::Party, .location = cursor_.next().location, .value = second};
  }
  if (token.kind == TokenKind::Number) {
    return number();
  }
  const auto bound = bindings_.find(token.text);
  if (bound == bindings_.end()) {
    cursor_.fail_expected("an agent's id, or a name bound by 'forall' or 'exists'",
                          "an id is a number, as in 'x of 0'");
  }
  return {.kind = TermKind::Agent,
          .location = cursor_.next().location,
          .value = bound->second.slot,
          .name = bound->second.type};
}

}  // namespace doxa::labs
