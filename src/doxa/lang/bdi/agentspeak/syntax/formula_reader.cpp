#include "doxa/lang/bdi/agentspeak/syntax/formula_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/old_names.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::pair<std::string_view, Term> relations[] = {
    {"=", known::unifies},  {"==", known::identical}, {"\\==", known::not_identical},
    {"<", known::less},     {"<=", known::at_most},   {">", known::greater},
    {">=", known::at_least}};

constexpr TermSyntax jason_syntax{.annotations = true,
                                  .strong_negation = true,
                                  .word_operators = true,
                                  .quoted_atoms = true,
                                  .escapes = true,
                                  .namespaces = true,
                                  .like_jason = true};

constexpr std::string_view actions_that_take_code[] = {".add_plan",  ".addPlan", ".send",
                                                       ".broadcast", ".asserta", ".assertz"};

constexpr std::string_view standard_package = "jason.stdlib.";

constexpr std::string_view reserved_words[] = {"not",  "div",  "mod", "if",
                                               "else", "elif", "for", "while"};
/// These belong to no namespace, and nor does source/1.
constexpr std::string_view global_atoms[] = {
    "true",      "false",  "atomic",  "breakpoint", "all_unifs", "default",
    "this_ns",   "self",   "percept", "tell",       "untell",    "achieve",
    "unachieve", "askOne", "askAll",  "askHow",     "tellHow",   "untellHow"};

/// Reads with `flag` set to `value`.
template <typename Read>
auto read_with(bool& flag, bool value, const Read& read) {
  const bool before = std::exchange(flag, value);
  auto result = read();
  flag = before;
  return result;
}

/// Also .5
std::size_t match_jason_number(std::string_view rest) {
  if (!rest.starts_with('.')) {
    return match_decimal(rest);
  }
  const std::string padded = "0" + std::string(rest.substr(0, 100));
  return match_decimal(padded) - 1;
}

}  // namespace

std::vector<Token> scan_program(const Location& text, Diagnostics& diagnostics) {
  ScannerRules rules = term_scanner_rules();
  rules.escapes = true;
  rules.number = match_jason_number;
  std::erase(rules.symbols, "%");
  append_all(rules.symbols, {".", ";", ":", "::", ":-", "<-", "<:", "@", "&", "{", "}", "**", "=..",
                             "|&|", "|||", "!", "!!", "?", "^"});
  for (const auto& [symbol, meaning] : relations) {
    rules.symbols.emplace_back(symbol);
  }
  rules.foreign_symbols = {{"!=", "\\=="}, {"&&", "&"}};
  return tokenize(text, rules, diagnostics);
}

bool has_valid_escapes(std::string_view token) {
  for (std::size_t at = token.find('\\'); at != std::string_view::npos;
       at = token.find('\\', at + 2)) {
    if (token.find_first_of("ntbrf\\'\"01234567", at + 1) != at + 1) {
      return false;
    }
  }
  return true;
}

FormulaReader::FormulaReader(TokenCursor& cursor, Terms& table, ParseContext& parse, Term space)
    : TermReader(cursor, table, jason_syntax),
      forms_(table),
      parse_(parse),
      file_space_(space),
      space_(space) {}

void FormulaReader::declare_namespace(Term name, bool is_local) {
  if (!is_local) {
    local_spaces_.erase(name);
    return;
  }
  const std::string& path = tokens().previous().location.source->name();
  const Term file = terms().string(path.substr(path.find_last_of('/') + 1));
  local_spaces_.emplace(name, forms_.make("$local", {name, file_space_, file}));
}

Term FormulaReader::namespace_named(Term name) {
  name = name == no_term || name == forms_.make("this_ns") ? space_ : name;
  const auto local = local_spaces_.find(name);
  return local == local_spaces_.end() ? name : local->second;
}

Term FormulaReader::qualified(Term literal) const {
  if (in_arguments_ || !can_be_placed(forms_.positive(literal)) ||
      terms().space(literal) != known::default_space) {
    return literal;
  }
  const auto local = local_spaces_.find(space_);
  return forms_.in_namespace(local == local_spaces_.end() ? space_ : local->second, literal);
}

bool FormulaReader::can_be_placed(Term literal) const {
  literal = forms_.positive(literal);
  return !forms_.is(literal, "source", 1) && !forms_.is_java_action(literal) &&
         (terms().is_compound(literal) || !contains(global_atoms, forms_.name(literal)));
}

/// Jason replaces \n and then \" wherever they stand, and leaves all other escapes as they are.
std::string FormulaReader::string_value(const Token& token) const {
  if (!has_valid_escapes(token.text)) {
    throw InputError(Diag::Syntax, token.location, "this string has an escape that Jason lacks",
                     R"(it has \n and \", and takes \t, \\ and a few more as two characters)");
  }
  const std::string_view inner = token.text.substr(1, token.text.size() - 2);
  std::string value;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const bool escapes = inner.substr(i).starts_with("\\n") || inner.substr(i).starts_with("\\\"");
    i += escapes ? 1 : 0;
    value += escapes && inner[i] == 'n' ? '\n' : inner[i];
  }
  return value;
}

/// Jason sorts them, and variables by their names.
Term FormulaReader::arranged(Term annotations) {
  Term tail = annotations;
  while (terms().is_cons(tail)) {
    tail = forms_.part(tail, 1);
  }
  const auto with_ranks = [&](Term annotation) {
    return rewrite(terms(), annotation, [&](Term each) {
      if (!terms().is_variable(each)) {
        return terms().is_ground(each) ? each : no_term;
      }
      const auto& named = named_variables();
      const auto place =
          std::ranges::find_if(named, [&](const auto& row) { return row.second == each; });
      return terms().variable(static_cast<Word>(std::distance(named.begin(), place)) +
                              (place == named.end() ? terms().index(each) : 0));
    });
  };
  std::vector<Term> items = forms_.sorted_set(terms().elements(annotations));
  std::ranges::stable_sort(
      items, [&](Term a, Term b) { return forms_.compare(a, b) < 0; }, with_ranks);
  return terms().list(items, tail);
}

Term FormulaReader::operation(const Token& symbol, const std::vector<Term>& operands) {
  for (const Term operand : operands) {
    if (!terms().is_number(operand) && terms().kind(operand) != TermKind::Arithmetic &&
        !terms().is_variable(forms_.positive(operand))) {
      throw InputError(Diag::Type, symbol.location,
                       fmt::format("'{}' needs numbers or variables, and has {}", symbol.text,
                                   forms_.text(operand)));
    }
  }
  return operation_term(forms_, symbol.text, operands);
}

void FormulaReader::expect_formula(Term term, const Token& start) const {
  const bool is_signed = start.is("-") || start.is("+");
  if (forms_.is_string(term) ||
      (terms().is_number(term) && !is_signed && &start == &tokens().previous())) {
    throw InputError(Diag::Unsupported, start.location,
                     fmt::format("{} is no formula", forms_.text(term)));
  }
}

/// As in Jason, a & b & c is a & (b & c).
Term FormulaReader::chain(std::string_view symbol, Term connective, Term (FormulaReader::*read)()) {
  std::vector<Term> operands;
  do {
    const Token& start = tokens().peek();
    operands.push_back((this->*read)());
    if (operands.size() > 1 || tokens().at(symbol)) {
      expect_formula(operands.back(), start);
    }
  } while (tokens().accept(symbol));
  Term whole = operands.back();
  for (std::size_t i = operands.size() - 1; i-- > 0;) {
    whole = terms().make(connective, {operands[i], whole});
  }
  return whole;
}

Term FormulaReader::formula() {
  return chain("|", known::disjunction, &FormulaReader::conjunction);
}

Term FormulaReader::conjunction() {
  return chain("&", known::conjunction, &FormulaReader::negation);
}

Term FormulaReader::negation() {
  if (!tokens().accept("not")) {
    return relation();
  }
  const Token& start = tokens().peek();
  if (parse_.reads_file && start.is("not")) {  // As Jason 2 allows.
    const TokenCursor::Nested nested(tokens());
    return terms().make(known::negation, {negation()});
  }
  const Term denied = relation();
  expect_formula(denied, start);
  return terms().make(known::negation, {denied});
}

/// Whether braces open here, and a relation follows them.
bool FormulaReader::at_compared_code() const {
  std::size_t ahead = 0;
  for (int depth = 0; depth > 0 || (ahead == 0 && tokens().at("{")); ++ahead) {
    const Token& token = tokens().peek(ahead);
    depth = token.kind == TokenKind::End
                ? 0
                : depth + static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
  }
  return ahead > 0 && meaning_of(tokens().peek(ahead), relations);
}

/// The operands of a relation are data, and so in the default namespace.
Term FormulaReader::relation() {
  const bool is_placed = at_namespace() || tokens().at("(") || tokens().at("{");
  const Term left = read_with(reads_runnable_code_, reads_runnable_code_ && !at_compared_code(),
                              [&] { return expression(); });
  const Term relation = tokens().at("=..")
                            ? forms_.make("=..")
                            : meaning_of(tokens().peek(), relations).value_or(no_term);
  if (relation == no_term) {
    return is_placed ? left : qualified(left);
  }
  tokens().next();
  const Term right = read_with(reads_runnable_code_, false, [&] {
    return read_with(in_arguments_, true, [&] { return expression(); });
  });
  const bool was_qualified = terms().space(left) == terms().space(qualified(terms().variable(0)));
  return terms().make(
      relation, {was_qualified ? forms_.in_namespace(known::default_space, left) : left, right});
}

Term FormulaReader::argument() {
  return read_with(in_arguments_, true, [&] { return formula(); });
}

Term FormulaReader::element() {
  return read_with(in_arguments_, true, [&] { return expression(); });
}

Term FormulaReader::primary() {
  if (tokens().at("{")) {
    return quotation();  // Jason works out its functions as it does those of any other term.
  }
  if (tokens().accept("(")) {
    const TokenCursor::Nested nested(tokens());
    const Term inner = formula();
    tokens().expect(")");
    return inner;
  }
  const Token& start = tokens().peek();
  if (start.kind == TokenKind::Name &&
      (start.text.find('.') != std::string_view::npos || is_registered(start.text))) {
    return call();
  }
  if (start.kind == TokenKind::Name && contains(reserved_words, start.text)) {
    tokens().fail_expected("a term", "this word is reserved");
  }
  if (start.is("this_ns") && !at_namespace()) {
    tokens().next();
    return space_;
  }
  const bool lists_code = reads_runnable_code_ && in_arguments_ && tokens().at("[");
  return read_with(reads_runnable_code_, lists_code, [&] { return TermReader::primary(); });
}

Term FormulaReader::plain_literal(std::string_view what) {
  if (tokens().at(TokenKind::Name) && tokens().peek().text.find('.') != std::string_view::npos) {
    tokens().fail_expected(what, "a name with a dot is an internal action");
  }
  const bool is_placed = at_namespace();
  const Term read = read_with(reads_runnable_code_, false, [&] { return literal(what); });
  return is_placed ? read : qualified(read);
}

bool FormulaReader::is_registered(std::string_view name) const {
  const auto next = parse_.functions.lower_bound({std::string(name), 0});
  return parse_.java_functions.contains(name) ||
         (next != parse_.functions.end() && next->first.first == name);
}

/// A function, or an internal action.
Term FormulaReader::call() {
  Token start = tokens().next();
  if (start.text.starts_with(standard_package)) {
    start.text.remove_prefix(standard_package.size() - 1);
  }
  const bool takes_code = contains(actions_that_take_code, start.text);
  std::vector<Term> operands;
  if (tokens().accept("(")) {
    operands = read_with(reads_runnable_code_, takes_code, [&] { return arguments(); });
    tokens().expect(")", "or ',' after the argument");
  }
  if (const std::string_view present = present_name(forms_, start.text, operands);
      present != start.text) {
    parse_.diagnostics.warning(
        Diag::Suspicious, start.location,
        fmt::format("{} is a name from before Jason 1, so doxa runs {}", start.text, present),
        "later versions take it for an action of the environment");
    start.text = present;
  }

  if (forms_.takes_formula(terms().atom(start.text)) && operands.size() >= 2) {
    operands[0] = forms_.deferred(operands[0]);
    // With its sign, a number is arithmetic, which passes for a formula that fails.
    if (terms().is_number(operands[1]) && terms().value(operands[1]) < 0) {
      operands[1] = forms_.make("false");
    }
    const bool is_data = terms().is_number(operands[1]) || forms_.is_string(operands[1]);
    operands[1] = is_data ? forms_.make("$written", {operands[1]}) : forms_.deferred(operands[1]);
  }
  const auto registered = parse_.functions.find({std::string(start.text), operands.size()});
  if (registered != parse_.functions.end()) {
    return rule_function_term(forms_, registered->second, operands);
  }
  if (const auto java = parse_.java_functions.find(start.text);
      java != parse_.java_functions.end()) {
    return java_function_term(forms_, java->second, terms().atom(start.text), operands);
  }
  if (const Term function = function_term(forms_, start.text, operands); function != no_term) {
    return function;
  }
  if (start.text.starts_with('.') || start.text.starts_with("math.")) {
    return internal_action(start, std::move(operands));
  }
  const Term java_class = terms().atom(start.text);
  if (start.text.find('.') == std::string_view::npos) {
    return qualified(terms().make(java_class, operands));  // The function has another arity.
  }
  parse_.program.java_uses.push_back(
      {JavaUse::Kind::Action, java_class, start.location, in_arguments_});
  return terms().make(java_class, operands);
}

}  // namespace doxa::bdi::agentspeak
