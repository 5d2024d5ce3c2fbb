#include "doxa/lang/bdi/field_test.hpp"

#include <fmt/core.h>

#include <ranges>

#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi {
namespace {

constexpr std::pair<std::string_view, Term> field_relations[] = {
    {"=", known::identical}, {"==", known::identical}, {"!=", known::not_identical},
    {"<", known::less},      {"<=", known::at_most},   {">", known::greater},
    {">=", known::at_least}};

/// A name in capitals is an enum's constant here, and not a variable.
class ValueReader final : public TermReader {
 public:
  using TermReader::TermReader;

  Term value() { return tokens().accept("-") ? terms().number(-number()) : primary(); }

 private:
  double number() {
    if (!tokens().at(TokenKind::Number)) {
      tokens().fail_expected("a number");
    }
    return terms().value(primary());
  }

  Term primary() override {
    if (!is_variable_name(tokens().peek()) || tokens().at("_")) {
      return TermReader::primary();
    }
    const Term name = terms().atom(tokens().next().text);
    if (!tokens().accept("(")) {
      return name;
    }
    const TokenCursor::Nested nested(tokens());
    const std::vector<Term> fields = separated(tokens(), ",", [&] { return expression(); });
    tokens().expect(")", "after the fields of the object");
    return terms().make(name, fields);
  }
};

}  // namespace

FieldTest read_field_test(TokenCursor& tokens, Terms& terms) {
  tokens.next();
  tokens.next();
  std::vector<Term> path;
  do {
    // The scanner keeps some dots inside a name.
    const Token& name = tokens.expect(TokenKind::Name, "the name of a field");
    for (const auto part : std::views::split(name.text, '.')) {
      path.push_back(terms.atom(std::string_view(part.begin(), part.end())));
    }
    while (tokens.accept("[")) {
      const Location where = tokens.peek().location;
      const std::int64_t index = tokens.expect_integer("an index");
      if (index < 0 || index > INT32_MAX) {
        throw InputError(where, fmt::format("no array or list has the index {}", index));
      }
      path.push_back(terms.number(static_cast<double>(index)));
      tokens.expect("]", "after the index");
    }
  } while (tokens.accept("."));
  tokens.expect(")", "after the name of the field");

  const std::optional<Term> relation = meaning_of(tokens.peek(), field_relations);
  try {
    if (!relation) {
      return {terms.tuple(path), known::identical, terms.atom("true")};
    }
    tokens.next();
    return {terms.tuple(path), *relation, ValueReader(tokens, terms).value()};
  } catch (const Fault& fault) {
    throw InputError(Diag::Limit, tokens.previous().location, fault.what());
  }
}

}  // namespace doxa::bdi
