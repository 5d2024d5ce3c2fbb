#include "doxa/lang/bdi/agentspeak/syntax/formula_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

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

constexpr std::string_view actions_that_take_code[] = {".add_plan", ".send", ".broadcast",
                                                       ".asserta", ".assertz"};
constexpr std::string_view actions_that_see_numbers[] = {".intention", ".current_intention",
                                                         ".done"};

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

FormulaReader::FormulaReader(TokenCursor& cursor, Terms& table, ParseContext& parse, Term space)
    : TermReader(cursor, table, jason_syntax),
      forms_(table),
      parse_(parse),
      file_space_(space),
      space_(space) {
  std::vector<bool> open;
  for (std::size_t i = 0; cursor.peek(i).kind != TokenKind::End; ++i) {
    const Token& token = cursor.peek(i);
    if (token.is("(") || token.is("[") || token.is("{")) {
      open.push_back(token.is("["));
    } else if ((token.is(")") || token.is("]") || token.is("}")) && !open.empty()) {
      open.pop_back();
    }
    in_list_.push_back(!open.empty() && open.back());
  }
}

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
  const bool is_keyword = literal == forms_.make("true") || literal == forms_.make("false");
  if (in_arguments_ || is_keyword || terms().space(literal) != known::default_space) {
    return literal;
  }
  const auto local = local_spaces_.find(space_);
  return forms_.in_namespace(local == local_spaces_.end() ? space_ : local->second, literal);
}

Term FormulaReader::formula() {
  std::vector<Term> options{conjunction()};
  while (tokens().at("|") && !in_list_[tokens().position()]) {
    tokens().next();
    options.push_back(conjunction());
  }
  return connect(terms(), known::disjunction, options);
}

Term FormulaReader::conjunction() {
  return connect(terms(), known::conjunction, separated(tokens(), "&", [&] { return relation(); }));
}

/// The operands of a relation are data, and so in the default namespace.
Term FormulaReader::relation() {
  if (tokens().accept("not")) {
    const TokenCursor::Nested nested(tokens());
    return terms().make(known::negation, {relation()});
  }
  const bool is_placed = at_namespace() || tokens().at("(") || tokens().at("{");
  const Term left = expression();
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

Term FormulaReader::primary() {
  if (tokens().at("{")) {
    return forms_.deferred(quotation());
  }
  if (tokens().accept("(")) {
    const TokenCursor::Nested nested(tokens());
    const Term inner = formula();
    tokens().expect(")");
    return inner;
  }
  const Token& start = tokens().peek();
  if (start.kind == TokenKind::Name && start.text.find('.') != std::string_view::npos) {
    return call();
  }
  if (start.is("this_ns") && !at_namespace()) {
    tokens().next();
    return space_;
  }
  return read_with(reads_runnable_code_, false, [&] { return TermReader::primary(); });
}

Term FormulaReader::plain_literal(std::string_view what) {
  if (tokens().at(TokenKind::Name) && tokens().peek().text.find('.') != std::string_view::npos) {
    tokens().fail_expected(what, "a name with a dot is an internal action");
  }
  const bool is_placed = at_namespace();
  const Term read = read_with(reads_runnable_code_, false, [&] { return literal(what); });
  return is_placed ? read : qualified(read);
}

/// A function, or an internal action.
Term FormulaReader::call() {
  const Token& start = tokens().next();
  const bool takes_code = contains(actions_that_take_code, start.text);
  std::vector<Term> operands;
  if (tokens().accept("(")) {
    operands = tokens().at(")")
                   ? operands
                   : read_with(reads_runnable_code_, takes_code, [&] { return arguments(); });
    tokens().expect(")", "or ',' after the argument");
  }

  if (forms_.takes_formula(terms().make(terms().atom(start.text), operands))) {
    for (Term& operand : std::span(operands).first(
             std::min<std::size_t>(operands.size(), start.is(".count") ? 1 : 2))) {
      operand = forms_.deferred(operand);
    }
  }
  const auto registered = parse_.functions.find({std::string(start.text), operands.size()});
  if (registered != parse_.functions.end()) {
    return rule_function_term(forms_, registered->second, operands);
  }
  const Term function = function_term(forms_, start.text, operands);
  return function != no_term ? function : internal_action(start, std::move(operands));
}

Term FormulaReader::internal_action(const Token& start, std::vector<Term> operands) {
  Program& program = parse_.program;
  const std::size_t arity = operands.size();
  if (start.is(".findall") && arity == 3) {
    return terms().make(known::find_all, operands);
  }
  if (start.is(".puts") && (arity == 1 || arity == 2) && forms_.is_string(operands[0])) {
    return interpolation(operands);
  }
  if (start.is(".include") && (arity == 1 || arity == 2)) {
    if (!forms_.is_string(operands[0])) {
      throw InputError(Diag::Unsupported, start.location,
                       "doxa needs the name of the file here, in quotes");
    }
    operands.resize(2, space_);
    parse_.loadable.emplace_back(operands[0], start.location);
  }
  if (!is_query(start.text, operands.size()) &&
      Cycle::find_effect(start.text, operands.size()) == nullptr) {
    const bool is_standard = start.text.starts_with('.') || start.text.starts_with("math.");
    parse_.diagnostics.error(
        Diag::Unsupported, start.location,
        fmt::format("doxa {} internal action {}/{}",
                    is_standard ? "does not have the" : "cannot run the Java", start.text, arity),
        is_standard ? "docs/agentspeak.md lists those that it has"
                    : "write it as a rule, or as an action in an .env file");
  } else if (start.is(".create_agent") || start.is(".clone")) {
    note_creation(start, operands);
  }
  program.has_timers = program.has_timers || start.is(".wait") || start.is(".at") ||
                       (start.is(".send") && arity == 5) || start.is(".stopMAS") ||
                       start.is(".kill_agent");
  program.gains_plans = program.gains_plans || start.is(".add_plan") || start.is(".include");
  program.numbers_intentions = program.numbers_intentions ||
                               contains(actions_that_see_numbers, start.text) ||
                               ((start.is(".intend") || start.is(".desire")) && arity == 2);
  return terms().make(terms().atom(start.text), operands);
}

/// .puts("a #{X}") is .print("a ", X), and with a second argument it is .concat.
Term FormulaReader::interpolation(const std::vector<Term>& operands) {
  // The table of terms keeps these characters, and so the names of the variables.
  std::string_view rest = terms().characters(operands[0]);
  std::vector<Term> pieces;
  for (std::size_t open = rest.find("#{"); open != std::string_view::npos; open = rest.find("#{")) {
    const std::size_t length = match_identifier(rest.substr(open + 2));
    const bool is_closed = length > 0 && rest.substr(open + 2 + length).starts_with('}');
    const std::string_view name = rest.substr(open + 2, length);
    pieces.push_back(terms().string(rest.substr(0, is_closed ? open : open + 2)));
    if (is_closed) {
      pieces.push_back(is_variable_name({TokenKind::Name, name}) ? variable(name)
                                                                 : terms().atom(name));
    }
    rest.remove_prefix(is_closed ? open + length + 3 : open + 2);
  }
  pieces.push_back(terms().string(rest));
  pieces.insert(pieces.end(), operands.begin() + 1, operands.end());
  return terms().make(terms().atom(operands.size() == 1 ? ".print" : ".concat"), pieces);
}

/// A system's agents are fixed, so each that may be created is there from the start, unborn.
void FormulaReader::note_creation(const Token& start, const std::vector<Term>& operands) {
  if ((!forms_.is_atom(operands[0]) && !forms_.is_string(operands[0])) ||
      (operands.size() > 1 && !forms_.is_string(operands[1]))) {
    throw InputError(Diag::Unsupported, start.location,
                     fmt::format("doxa needs the arguments of {} to be written out", start.text),
                     "it must know every agent that can exist before it starts");
  }
  const Term file = operands.size() > 1 ? operands[1] : Term{known::none};
  parse_.program.creations.push_back({terms().atom(terms().characters(operands[0])),
                                      start.is(".clone") ? no_term : file, start.location});
}

}  // namespace doxa::bdi::agentspeak
