#include "doxa/lang/ispl/vocabulary.hpp"

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/ispl/terms.hpp"

namespace doxa::ispl {
namespace {

/// In doxa's syntax & and | join formulas, so only these can follow a number or a variable.
bool continues_comparison(const Token& token) {
  const std::optional<Term::Kind> kind = infix_kind(token);
  return kind == Term::Kind::Comparison || kind == Term::Kind::Sum || kind == Term::Kind::Product;
}

}  // namespace

void IsplVocabulary::extend_scanner(ScannerRules& rules) const {
  rules.symbols.insert(rules.symbols.end(), {"+", "*", "<>"});
}

std::optional<Formula> IsplVocabulary::parse_atom(TokenCursor& cursor,
                                                  Diagnostics& /*diagnostics*/) {
  if (cursor.at(TokenKind::Name) && cursor.peek(1).is(".")) {
    const bool is_red = cursor.peek(2).is("RedStates");
    if (!is_red && !cursor.peek(2).is("GreenStates")) {
      return parse_comparison(cursor);
    }
    const AgentId owner = agent(cursor.peek());
    cursor.rewind(cursor.position() + 3);
    return colour(owner, is_red);
  }
  if (cursor.at(TokenKind::Name)) {
    const bool is_atom = symbols_.atom_names.find(cursor.peek().text).has_value();
    return !is_atom && continues_comparison(cursor.peek(1)) ? parse_comparison(cursor)
                                                            : named_atom(cursor.next());
  }
  if (cursor.at(TokenKind::Number) || cursor.at("-") ||
      (cursor.at("(") && continues_comparison(cursor.peek(past_bracket(cursor))))) {
    return parse_comparison(cursor);
  }
  return std::nullopt;
}

Formula IsplVocabulary::parse_comparison(TokenCursor& cursor) {
  Term term = parse_term(cursor, Term::Kind::Sum);
  if (infix_kind(cursor.peek()) == Term::Kind::Comparison) {
    const Token& relation = cursor.next();
    Term right = parse_term(cursor, Term::Kind::Sum);
    right.infix = &relation;
    Term whole{.kind = Term::Kind::Comparison, .location = term.location.through(right.location)};
    whole.operands.push_back(std::move(term));
    whole.operands.push_back(std::move(right));
    term = std::move(whole);
  }
  return atom(TermChecker(symbols_, system_, Place::Formula).condition(term),
              std::string(term.location.text()));
}

std::vector<AgentId> IsplVocabulary::group(const Token& name) {
  if (!symbols_.group_names.find(name.text) && symbols_.agent_names.find(name.text)) {
    return {agent(name)};
  }
  return symbols_.groups[symbols_.group_names.require(name, "this model", "group or agent")];
}

Formula IsplVocabulary::named_atom(const Token& name) {
  return atom(symbols_.atoms[symbols_.atom_names.require(name, "the Evaluation section", "atom")],
              std::string(name.text));
}

Formula IsplVocabulary::colour(AgentId agent, bool is_red) {
  const Expr red = symbols_.agents[agent].is_red;
  return atom(is_red ? red : system_.expressions.negate(red),
              system_.agents[agent].name + (is_red ? ".RedStates" : ".GreenStates"));
}

Formula IsplVocabulary::atom(Expr value, std::string text) {
  const auto [found, is_new] = atoms_.try_emplace(text, system_.atoms.size());
  if (is_new) {
    system_.atoms.push_back({value});
  }
  return Formula::atom(found->second, std::move(text));
}

}  // namespace doxa::ispl
