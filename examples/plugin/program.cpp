#include "program.hpp"

#include <algorithm>

namespace triple {
namespace {

constexpr std::string_view sections[] = {"capabilities", "beliefs", "goals", "goal_rules",
                                         "repair_rules"};

class Parser {
 public:
  Parser(std::vector<doxa::Token> tokens, doxa::bdi::Terms& terms)
      : tokens_(std::move(tokens)), terms_(terms), reader_(tokens_, terms) {}

  Program parse() {
    Program program{section("capabilities", &Parser::capability), section("beliefs", &Parser::term),
                    section("goals", &Parser::term), section("goal_rules", &Parser::rule),
                    section("repair_rules", &Parser::rule)};
    if (!tokens_.at_end()) {
      tokens_.fail_expected("the next section");
    }
    return program;
  }

 private:
  template <typename Entry>
  std::vector<Entry> section(std::string_view title, Entry (Parser::*entry)()) {
    std::vector<Entry> entries;
    if (tokens_.accept(title)) {
      while (!tokens_.at_end() && std::ranges::count(sections, tokens_.peek().text) == 0) {
        entries.push_back((this->*entry)());
        tokens_.expect(".", "after the entry");
      }
    }
    return entries;
  }

  /// Items with `separator` between them, up to and including `closer`.
  template <typename Item>
  std::vector<Item> list(Item (Parser::*item)(), const char* separator, const char* closer) {
    std::vector<Item> items;
    while (!tokens_.accept(closer)) {
      if (!items.empty()) {
        tokens_.expect(separator);
      }
      items.push_back((this->*item)());
    }
    return items;
  }

  Term term() {
    const doxa::Location start = tokens_.peek().location;
    const Term read = reader_.literal("a name");
    if (!terms_.is_ground(read)) {
      throw doxa::InputError(start, "this language has no variables");
    }
    return read;
  }

  Literal literal() {
    const bool positive = !tokens_.accept("not");
    return {term(), positive};
  }

  Literals braced_literals() {
    tokens_.expect("{");
    return list(&Parser::literal, ",", "}");
  }

  Capability capability() { return {braced_literals(), term(), braced_literals()}; }

  Rule rule() {
    Rule read{tokens_.peek().location, term(), {}, {}};
    tokens_.expect("<-");
    read.guard = list(&Parser::literal, ",", "|");
    tokens_.expect("{", "before the plan");
    read.plan = list(&Parser::term, ";", "}");
    return read;
  }

  doxa::TokenCursor tokens_;
  doxa::bdi::Terms& terms_;
  doxa::bdi::TermReader reader_;
};

}  // namespace

Program read_program(const doxa::Source& source, doxa::bdi::Terms& terms,
                     doxa::Diagnostics& diagnostics) {
  doxa::ScannerRules rules = doxa::bdi::term_scanner_rules();
  rules.symbols.insert(rules.symbols.end(), {"{", "}", "<-", "|", ";", "."});
  return Parser(doxa::tokenize(source, rules, diagnostics), terms).parse();
}

}  // namespace triple
