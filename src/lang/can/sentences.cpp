#include "doxa/lang/can/sentences.hpp"

#include "doxa/lang/can/sections.hpp"

namespace doxa::can {
namespace {

void expect_words(TokenCursor& cursor, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (!cursor.accept(word)) {
      cursor.fail_expected("'" + std::string(word) + "'",
                           "write 'In all possible executions, eventually the belief b holds.' or "
                           "'In some executions, eventually the beliefs (a, b) hold.'");
    }
  }
}

Property read_sentence(TokenCursor& cursor, const Atoms& atoms, Diagnostics& diagnostics) {
  const Location start = cursor.peek().location;
  expect_words(cursor, {"In"});
  const bool is_some = cursor.accept("some");
  if (!is_some) {
    expect_words(cursor, {"all", "possible"});
  }
  expect_words(cursor, {"executions", ",", "eventually", "the"});
  std::vector<Token> names;
  if (cursor.accept("beliefs")) {
    expect_words(cursor, {"("});
    do {
      names.push_back(cursor.expect(TokenKind::Name, "a belief"));
    } while (cursor.accept(","));
    expect_words(cursor, {")", "hold"});
  } else {
    expect_words(cursor, {"belief"});
    names.push_back(cursor.expect(TokenKind::Name, "a belief"));
    expect_words(cursor, {"holds"});
  }
  std::vector<Formula> beliefs;
  for (const Token& name : names) {
    beliefs.push_back(atoms.belief_or_false(name, diagnostics));
  }
  Property property;
  property.location = start.through(cursor.previous().location);
  property.name = property.location.text();
  property.formula =
      unary(is_some ? Op::Exists : Op::All, unary(Op::Finally, conjunction(std::move(beliefs))));
  cursor.accept(".");
  return property;
}

}  // namespace

std::vector<Property> read_sentences(const Source& source, const Atoms& atoms,
                                     Diagnostics& diagnostics) {
  ScannerRules rules;
  rules.symbols = {".", ",", "(", ")"};
  rules.line_comments = {"//"};
  rules.name = match_name;
  rules.number = [](std::string_view) -> std::size_t { return 0; };
  TokenCursor cursor(tokenize(source, rules, diagnostics));
  std::vector<Property> properties;
  while (!cursor.at_end()) {
    try {
      properties.push_back(read_sentence(cursor, atoms, diagnostics));
    } catch (const InputError& error) {
      diagnostics.add(error.diagnostic());
      do {
        cursor.next();
      } while (!cursor.at_end() && !cursor.at("In"));
    }
  }
  return properties;
}

}  // namespace doxa::can
