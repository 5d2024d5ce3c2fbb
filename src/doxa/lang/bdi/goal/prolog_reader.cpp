#include "doxa/lang/bdi/goal/prolog_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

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

void PrologReader::start(std::span<const std::string_view> parameters) {
  start_clause();
  hidden_.clear();
  for (const std::string_view parameter : parameters) {
    variable(parameter);
  }
}

Term PrologReader::hidden_variable() {
  return *hidden_.insert(variable("_")).first;
}

Term PrologReader::primary() {
  return tokens().accept("_") ? hidden_variable() : TermReader::primary();
}

Term PrologReader::assertion(std::string_view what) {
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

Term PrologReader::assertions(std::string_view what) {
  return terms().tuple(separated(tokens(), ",", [&] { return assertion(what); }));
}

Term PrologReader::update(bool deletes) {
  std::vector<Term> removed;
  std::vector<Term> added;
  do {
    if (tokens().accept("true")) {
      continue;
    }
    const bool negative = tokens().accept("not");
    if (negative) {
      tokens().expect("(", "after 'not'");
    }
    if (negative == deletes) {
      added.push_back(assertion("a belief"));
    } else {
      removed.push_back(literal("a belief"));
    }
    if (negative) {
      tokens().expect(")", "after the negated belief");
    }
  } while (tokens().accept(","));
  return terms().tuple({terms().tuple(removed), terms().tuple(added)});
}

Term PrologReader::query() {
  const std::vector<Term> alternatives = separated(tokens(), ";", [&] { return conjunction(); });
  return connect(terms(), known::disjunction, alternatives);
}

Term PrologReader::conjunction() {
  const std::vector<Term> parts = separated(tokens(), ",", [&] { return test(); });
  return connect(terms(), known::conjunction, parts);
}

/// Tells `(X + 1) < Y` from `(p ; q)` by what follows the closing parenthesis.
bool PrologReader::at_arithmetic_group() const {
  const Token& after = tokens().peek(past_bracket(tokens()));
  return meaning_of(after, relations) || is_one_of(after, {"+", "-", "*", "/", "**", "mod", "div"});
}

Term PrologReader::test() {
  const TokenCursor::Nested nested(tokens());
  if (const Term found = control(); found != no_term) {
    return found;
  }
  const Location first = tokens().peek().location;
  const Term left = expression();
  if (meaning_of(tokens().peek(), relations)) {
    return comparison(left);
  }
  const Location where = first.through(tokens().previous().location);
  if (!is_plain_literal(terms(), left)) {
    throw InputError(Diag::Syntax, where, "this is neither a predicate nor a comparison");
  }
  unlinked_.queried.try_emplace(signature_of(terms(), left), where);
  return left;
}

/// A test that is made of others, or no_term if there is none here.
Term PrologReader::control() {
  TokenCursor& in = tokens();
  if (in.at("!")) {
    throw InputError(Diag::Unsupported, in.peek().location,
                     "doxa does not support the cut in GOAL");
  }
  if (in.accept("true")) {
    return known::succeed;
  }
  if (in.accept("fail") || in.accept("false")) {
    return known::fail;
  }
  if (in.accept("not") || in.accept("\\+")) {
    return negated(test());
  }
  Term found = no_term;
  if (in.accept("forall")) {
    in.expect("(", "after 'forall'");
    const Term range = test();
    in.expect(",", "between the two parts of forall");
    found = negated(terms().make(known::conjunction, {range, negated(test())}));
  } else if (in.accept("findall")) {
    in.expect("(", "after 'findall'");
    const Term pattern = expression();
    in.expect(",");
    const Term range = test();
    in.expect(",");
    found = terms().make(known::find_all, {pattern, range, expression()});
  } else if (in.at("(") && !at_arithmetic_group()) {
    in.next();
    found = query();
  } else {
    return no_term;
  }
  in.expect(")");
  return found;
}

Term PrologReader::comparison(Term left) {
  const Relation relation = meaning_of(tokens().next(), relations).value();
  Term right = expression();
  if (relation.reversed) {
    std::swap(left, right);
  }
  const Term strict = terms().make(relation.test, {left, right});
  if (!relation.or_equal) {
    return strict;
  }
  return terms().make(known::disjunction, {strict, terms().make(known::identical, {left, right})});
}

bool PrologReader::at_selector() const {
  const TokenCursor& in = tokens();
  return in.at(TokenKind::Name) && in.peek(1).is(".") && in.peek(2).kind == TokenKind::Name &&
         in.peek(3).is("(");
}

Condition PrologReader::condition() {
  std::vector<Term> goal_tests;
  const std::vector<Term> parts = separated(tokens(), ",", [&] { return mental_test(goal_tests); });
  return {connect(terms(), known::conjunction, parts), terms().list(goal_tests)};
}

Term PrologReader::mental_test(std::vector<Term>& goal_tests) {
  TokenCursor& in = tokens();
  const TokenCursor::Nested nested(in);
  if (in.accept("true")) {
    return known::succeed;
  }
  if (in.accept("not")) {
    in.expect("(", "after 'not'");
    const Term inner = condition().query;
    in.expect(")");
    return negated(inner);
  }
  if (at_selector()) {
    if (!in.accept("self") && !in.accept("this")) {
      throw InputError(Diag::Unsupported, in.peek().location,
                       "doxa does not support models of other agents",
                       "ask what they have said, with bel(received(Sender, Message))");
    }
    in.next();
  }
  if (!is_one_of(in.peek(), {"bel", "goal", "a-goal", "goal-a"})) {
    return macro_call(goal_tests);
  }
  const std::string_view name = in.next().text;
  in.expect("(", fmt::format("after '{}'", name));
  const Term asked = query();
  in.expect(")", "at the end of the query");
  if (name == "bel") {
    return asked;
  }
  const Term witness = hidden_variable();
  goal_tests.push_back(terms().tuple({witness, asked}));
  const Term wanted = terms().make(unlinked_.program.names.entailed,
                                   {terms().tuple(variables_in(terms(), asked)), asked, witness});
  if (name == "goal") {
    return wanted;
  }
  return terms().make(known::conjunction, {wanted, name == "a-goal" ? negated(asked) : asked});
}

Term PrologReader::macro_call(std::vector<Term>& goal_tests) {
  const Location where = tokens().peek().location;
  const Term call = head("a condition");
  const std::string signature = signature_of(terms(), call);
  const auto macro = unlinked_.macros.find(signature);
  if (macro == unlinked_.macros.end()) {
    throw InputError(Diag::UnknownName, where,
                     fmt::format("no earlier #define gives the macro {}", signature),
                     "a test of the beliefs is written bel(...)");
  }
  std::vector<Term> passed = terms().copy_arguments(call);
  passed.push_back(hidden_variable());
  if (macro->second.tests_goals) {
    goal_tests.push_back(passed.back());
  }
  return terms().make(macro->second.name, passed);
}

}  // namespace doxa::bdi::goal
