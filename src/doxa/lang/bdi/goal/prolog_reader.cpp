#include "doxa/lang/bdi/goal/prolog_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

struct Relation {
  Term test;
  bool reversed = false;
  bool or_equal = false;
};

constexpr std::pair<std::string_view, Relation> relations[] = {
    {"=", {known::unifies}},
    {"\\=", {known::differs}},
    {"is", {known::equate}},
    {"==", {known::identical}},
    {"=:=", {known::identical}},
    {"\\==", {known::not_identical}},
    {"=\\=", {known::not_identical}},
    {"<", {known::number_less}},
    {">", {known::number_less, true}},
    {"=<", {known::number_less, false, true}},
    {">=", {known::number_less, true, true}},
};

/// MCAPL's scanner makes a token of its own of each, wherever it stands.
constexpr std::string_view keywords[] = {
    "actionspec", "adaptive", "adopt",     "all",       "allother",  "always", "bel",
    "beliefs",    "define",   "delete",    "do",        "event",     "exit",   "filter",
    "focus",      "forall",   "goal",      "goals",     "if",        "init",   "is",
    "knowledge",  "linear",   "linearall", "listall",   "log",       "main",   "module",
    "never",      "new",      "noaction",  "nogoals",   "none",      "order",  "post",
    "pre",        "print",    "program",   "random",    "randomall", "select", "self",
    "send",       "sendonce", "some",      "someother", "then",      "this",   "true"};

std::size_t match_name(std::string_view rest) {
  for (const std::string_view word : {"a-goal", "goal-a", "exit-module"}) {
    if (rest.starts_with(word) && match_identifier(rest.substr(word.size() - 1)) == 1) {
      return word.size();
    }
  }
  return match_identifier(rest);
}

}  // namespace

ScannerRules scanner_rules() {
  return {.symbols = {"(",  ")",   "[",    "]",   "{",    "}",   ",", ";", ".",  "|",  "+",  "-",
                      "*",  "**",  "/",    ":-",  ":",    "!",   "?", "#", "@",  "<-", "->", "=",
                      "==", "\\=", "\\==", "=:=", "=\\=", "\\+", "<", ">", "=<", ">="},
          .line_comments = {"//", "%"},
          .block_comments = true,
          .quotes = "\"'",
          .name = match_name,
          .number = match_decimal};
}

void PrologReader::start() {
  start_clause();
  clause_start_ = tokens().position();
  unwritten_names_.clear();
}

Term PrologReader::variable_named(Term name) {
  if (name == known::none) {
    return variable("_");
  }
  unwritten_names_.push_back(name);
  return variable(terms().characters(name));
}

std::vector<Term> PrologReader::variable_names() {
  std::vector<Term> names(variable_count(), known::none);
  const auto note = [&](std::string_view name) {
    if (has_variable(name)) {
      names[terms().index(variable(name))] = terms().atom(name);
    }
  };
  for (const Term name : unwritten_names_) {
    note(terms().characters(name));
  }
  const std::size_t end = tokens().position();
  for (tokens().rewind(clause_start_); tokens().position() < end;) {
    note(tokens().next().text);
  }
  return names;
}

void PrologReader::warn_of_foreign(const Location& where, std::string_view what) const {
  diagnostics_.warning(Diag::Suspicious, where,
                       fmt::format("MCAPL cannot read {}, so it does not run this program", what));
}

void PrologReader::warn_of_keyword() const {
  if (const Token& word = tokens().peek(); contains(keywords, word.text)) {
    warn_of_foreign(word.location, fmt::format("the keyword '{}' as a name", word.text));
  }
}

Term PrologReader::primary() {
  warn_of_keyword();
  unnamed_read_ += tokens().at("_") ? 1 : 0;
  return TermReader::primary();
}

Term PrologReader::assertion(std::string_view what) {
  warn_of_keyword();
  if (tokens().at("not")) {
    tokens().fail_expected(what, "it cannot be negated");
  }
  const Term term = literal(what);
  if (terms().is_variable(term)) {
    unlinked_.inserts_anything = true;
  } else {
    unlinked_.defined.insert(signature_of(terms(), term));
  }
  return term;
}

Term PrologReader::changes(bool deletes) {
  std::vector<Term> all;
  do {
    if (tokens().accept("true")) {
      continue;
    }
    const bool negative = tokens().accept("not");
    if (negative) {
      tokens().expect("(", "after 'not'");
    }
    if (tokens().at("received") || tokens().at("sent") || tokens().at("percept")) {
      diagnostics_.warning(Diag::Suspicious, tokens().peek().location,
                           "in MCAPL a program cannot change its messages or percepts",
                           "keep a belief that says which have been dealt with");
    }
    all.push_back(negative == deletes ? assertion("a belief") : negated(literal("a belief")));
    if (negative) {
      tokens().expect(")", "after the negated belief");
    }
  } while (tokens().accept(","));
  return terms().tuple(all);
}

Term PrologReader::query(Place place) {
  return group(place, place == Place::Belief || place == Place::Goal);
}

/// `,` and `;` have the same precedence, and group to the left.
Term PrologReader::group(Place place, bool has_brackets) {
  const auto is_positive = [&](Term part) { return terms().name(part) != known::negation; };
  const bool is_mcapls = has_brackets && place != Place::Clause;
  Term connective = known::conjunction;
  std::vector<Term> parts = {test(place)};
  for (bool is_second = true; tokens().at(",") || tokens().at(";"); is_second = false) {
    const Token& sign = tokens().next();
    Term next = sign.is(",") ? known::conjunction : known::disjunction;
    if (sign.is(";") && !is_mcapls) {
      warn_of_foreign(sign.location, "';' here");
    } else if (sign.is(";") && tokens().at("(")) {
      diagnostics_.warning(Diag::Suspicious, sign.location,
                           "MCAPL takes a ';' before a bracket for 'and'");
      next = known::conjunction;
    }
    if (sign.is(",") && connective == known::disjunction) {
      diagnostics_.warning(Diag::Suspicious, sign.location,
                           "MCAPL reads 'a ; b, c' as '(a ; b), c'");
    }
    if (next != connective) {
      parts = {connect(terms(), std::exchange(connective, next), parts)};
    }
    parts.push_back(test(place));
    // MCAPL puts off a negation that comes first.
    if (is_second && is_mcapls && next == known::conjunction && !is_positive(parts[0]) &&
        is_positive(parts[1])) {
      std::swap(parts[0], parts[1]);
    }
  }
  // It does the same to a precondition, which groups to the right, so there every negation goes
  // last.
  if (place == Place::Precondition && !has_brackets && connective == known::conjunction) {
    std::ranges::stable_partition(parts, is_positive);
  }
  return connect(terms(), connective, parts);
}

/// Tells `(X + 1) < Y` from `(p ; q)` by what follows the closing parenthesis.
bool PrologReader::at_arithmetic_group() const {
  const Token& after = tokens().peek(past_bracket(tokens()));
  return meaning_of(after, relations) || is_one_of(after, {"+", "-", "*", "/", "**", "mod", "div"});
}

Term PrologReader::test(Place place) {
  const TokenCursor::Nested nested(tokens());
  if (const Term found = control(place); found != no_term) {
    return found;
  }
  const Token& first = tokens().peek();
  const bool is_new = !has_variable(first.text);
  const std::size_t unnamed_before = unnamed_read_;
  const Term left = expression();
  if (meaning_of(tokens().peek(), relations)) {
    return comparison(first, left, is_new);
  }
  const Location where = first.location.through(tokens().previous().location);
  if (!is_plain_literal(terms(), left)) {
    throw InputError(Diag::Syntax, where, "this is neither a predicate nor a comparison");
  }
  if (unnamed_read_ > unnamed_before) {
    unlinked_.asked_with_unnamed.insert(terms().name(left));
  }
  return predicate(place, left, where);
}

Term PrologReader::predicate(Place place, Term literal, const Location& where) {
  const Term name = terms().name(literal);
  const bool is_direct = place == Place::Belief || place == Place::Precondition;
  if (is_direct && name == names_.received) {
    return terms().make(names_.within, {name, literal});
  }
  if (is_direct && terms().is(literal, names_.percept, 1)) {
    if (is_plain_literal(terms(), terms().argument(literal, 0))) {
      return terms().make(names_.within, {name, terms().argument(literal, 0)});
    }
    diagnostics_.warning(Diag::Suspicious, where,
                         "in MCAPL a percept is found only by its name, so this fails");
    return known::fail;
  }
  if (name == names_.sent || name == names_.received || name == names_.percept) {
    diagnostics_.warning(
        Diag::Suspicious, where,
        fmt::format("MCAPL looks for {} here among the ordinary beliefs", text_of(terms(), name)),
        "only bel and pre see percept(P) and received(From, M), and nothing sees sent");
  } else {
    unlinked_.queried.try_emplace(signature_of(terms(), literal), where);
  }
  return place == Place::Goal ? terms().make(names_.within, {names_.goal, literal}) : literal;
}

/// A test that is made of others, or no_term if there is none here.
Term PrologReader::control(Place place) {
  TokenCursor& in = tokens();
  const Token& word = in.peek();
  const bool is_whole = is_one_of(in.previous(), {"{", ":-"});
  if (in.at("!")) {
    throw InputError(Diag::Unsupported, word.location, "doxa does not support the cut in GOAL");
  }
  if (is_one_of(word, {"\\+", "findall"}) || (is_one_of(word, {"true", "forall"}) && !is_whole)) {
    warn_of_foreign(word.location, fmt::format("'{}' here", word.text));
  }
  if (in.accept("true")) {
    return known::succeed;
  }
  if (in.accept("fail") || in.accept("false")) {
    return known::fail;
  }
  if (in.accept("not") || in.accept("\\+")) {
    const Term inner = test(place);
    if (word.is("not") && contains(std::initializer_list<Term>{known::conjunction,
                                                               known::disjunction, known::negation},
                                   terms().name(inner))) {
      warn_of_foreign(word.location, "'not' around more than one test");
    }
    return negated(inner);
  }
  Term found = no_term;
  if (in.accept("forall")) {
    in.expect("(", "after 'forall'");
    const Term range = test(place);
    in.expect(",", "between the two parts of forall");
    found = negated(terms().make(known::conjunction, {range, negated(test(place))}));
  } else if (in.accept("findall")) {
    in.expect("(", "after 'findall'");
    const Term pattern = expression();
    in.expect(",");
    const Term range = test(place);
    in.expect(",");
    found = terms().make(known::find_all, {pattern, range, expression()});
  } else if (in.at("(") && !at_arithmetic_group()) {
    in.next();
    found = group(place, true);
  } else {
    return no_term;
  }
  in.expect(")");
  return found;
}

Term PrologReader::comparison(const Token& first, Term left, bool left_is_new) {
  const Token& sign = tokens().next();
  const Relation relation = meaning_of(sign, relations).value();
  Term right = expression();
  const Location where = first.location.through(tokens().previous().location);
  const bool starts_with_number = first.kind == TokenKind::Number || first.is("-");
  const bool is_equation = sign.is("=") || sign.is("is");
  const TermKind kind = terms().kind(right);
  const bool is_numeric =
      kind == TermKind::Number || kind == TermKind::Variable || kind == TermKind::Arithmetic;
  if (is_numeric && (is_equation ? starts_with_number || terms().is_variable(left)
                                 : starts_with_number && sign.is("<"))) {
    return terms().make(is_equation ? names_.equals : names_.less, {left, right});
  }
  if (is_equation && terms().is_variable(left)) {
    if (kind == TermKind::String) {
      throw InputError(Diag::Unsupported, where, "MCAPL throws on an equation with a string");
    }
    if (!left_is_new) {
      diagnostics_.warning(Diag::Suspicious, where,
                           "in MCAPL this succeeds even if the variable has another value",
                           "it is a real comparison only for a value that nested rules inherit");
    }
    return terms().make(names_.binds, {left, right});
  }
  warn_of_foreign(where, "this comparison");
  if (relation.reversed) {
    std::swap(left, right);
  }
  const Term strict = terms().make(relation.test, {left, right});
  if (!relation.or_equal) {
    return strict;
  }
  // In a conjunction, so that it is not taken for a disjunction that the program has written.
  return terms().make(
      known::conjunction,
      {terms().make(known::disjunction, {strict, terms().make(known::identical, {left, right})})});
}

}  // namespace doxa::bdi::goal
