#pragma once

#include <algorithm>
#include <string>

#include "doxa/logic/parser.hpp"

namespace doxa {

/// Takes atoms of every shape that doxa's languages have: `b`, `can-fly`, `"two words"`, `A.x = 3`,
/// `(x + 1) > 2` and `G(ag, p(1))`. As in RandomFormulas, `p3` is atom 3 and `a1` is agent 1.
class ToyVocabulary : public Vocabulary {
 public:
  Formula parse(const std::string& text) {
    const Source& source = sources_.add("formula", text);
    return parse_formula(source.at(0, source.text().size()), *this, diagnostics);
  }

  void extend_scanner(ScannerRules& rules) const override {
    rules.symbols.emplace_back("+");
    rules.name = [](std::string_view rest) {
      const std::size_t head = match_identifier(rest);
      const bool hyphen = head > 0 && rest.substr(head).starts_with('-');
      const std::size_t tail = hyphen ? match_identifier(rest.substr(head + 1)) : 0;
      return tail > 0 ? head + 1 + tail : head;
    };
  }

  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& /*diagnostics*/) override {
    const Location start = cursor.peek().location;
    if (cursor.at("(") && cursor.peek(2).is("+")) {
      skip_brackets(cursor);
    } else if (cursor.at(TokenKind::Name) || cursor.at(TokenKind::String)) {
      cursor.next();
      if (cursor.at("(") && cursor.previous().touches(cursor.peek())) {
        skip_brackets(cursor);
      } else if (cursor.accept(".")) {
        cursor.next();
      }
    } else {
      return std::nullopt;
    }
    if (cursor.accept("=") || cursor.accept(">") || cursor.accept("<")) {
      cursor.expect_integer("a number");
    }
    const std::string text(start.through(cursor.previous().location).text());
    return Formula::atom(number_in(text), text);
  }

  AgentId agent(const Token& name) override {
    return name.text.starts_with('a') ? number_in(name.text) : Vocabulary::agent(name);
  }

  std::vector<AgentId> group(const Token& name) override {
    return name.is("team") ? std::vector<AgentId>{0, 1} : Vocabulary::group(name);
  }

  bool has_quantifiers() const override { return true; }

  std::vector<Binding> bind(TokenCursor& cursor) override {
    std::vector<Binding> bindings;
    do {
      const Token& name = cursor.expect(TokenKind::Name, "a variable");
      bindings.push_back({std::string(name.text), 0});
    } while (cursor.accept(","));
    bound += bindings.size();
    return bindings;
  }

  void unbind() override { --bound; }

  Diagnostics diagnostics;
  std::size_t bound = 0;

 private:
  static std::uint32_t number_in(std::string_view name) {
    const std::string_view digits = name.substr(1);
    return !digits.empty() && match_integer(digits) == digits.size()
               ? std::stoi(std::string(digits))
               : 0;
  }

  static void skip_brackets(TokenCursor& cursor) {
    int depth = 0;
    do {
      depth += static_cast<int>(cursor.at("(")) - static_cast<int>(cursor.at(")"));
      cursor.next();
    } while (depth > 0 && !cursor.at_end());
  }

  Sources sources_;
};

/// `pattern` for each number below `count`, which stands in for every '#'.
inline std::string repeated(const std::string& pattern, int count, const std::string& separator) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += i > 0 ? separator : "";
    for (const char c : pattern) {
      text += c == '#' ? std::to_string(i) : std::string(1, c);
    }
  }
  return text;
}

}  // namespace doxa
