#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/lang/ispl/syntax.hpp"
#include "doxa/lang/ispl/tokens.hpp"

namespace doxa::ispl {
namespace {

class TermParser {
 public:
  using Kind = Term::Kind;

  explicit TermParser(TokenCursor& cursor) : cursor_(cursor) {}

  Term parse(Kind loosest) { return extend(parse_operand(loosest), loosest); }

 private:
  static Kind tighter_than(Kind kind) { return static_cast<Kind>(static_cast<int>(kind) + 1); }

  static void append(Term& chain, Term operand) {
    check_nesting(operand.depth + 1, operand.location);
    chain.depth = std::max<std::uint16_t>(chain.depth, operand.depth + 1);
    chain.location = chain.location.through(operand.location);
    chain.operands.push_back(std::move(operand));
  }

  Term extend(Term left, Kind loosest) {
    for (auto kind = infix_kind(cursor_.peek()); kind && *kind >= loosest;
         kind = infix_kind(cursor_.peek())) {
      if (left.kind != *kind || *kind == Kind::Comparison) {
        Term chain{.kind = *kind, .location = left.location};
        chain.operands.reserve(2);
        append(chain, std::move(left));
        left = std::move(chain);
      }
      const Token& infix = cursor_.next();
      Term right = parse(tighter_than(*kind));
      right.infix = &infix;
      append(left, std::move(right));
    }
    return left;
  }

  Term parse_operand(Kind loosest) {
    const TokenCursor::Nested nested(cursor_);
    if (cursor_.at("(")) {
      return parse_bracketed();
    }
    const Kind prefix = cursor_.at("!") ? Kind::Not : Kind::BitNot;
    if ((cursor_.at("!") || cursor_.at("~")) && prefix >= loosest) {
      Term negation{.kind = prefix, .location = cursor_.next().location};
      append(negation, parse(prefix == Kind::Not ? Kind::Not : Kind::Sum));
      return negation;
    }
    Term leaf{.location = cursor_.peek().location};
    parse_leaf(leaf);
    leaf.location = leaf.location.through(cursor_.previous().location);
    return leaf;
  }

  /// Generated files write long chains as (((a or b) or c) or d), so those take no recursion.
  Term parse_bracketed() {
    std::vector<Location> openers;
    while (cursor_.accept("(")) {
      openers.push_back(cursor_.previous().location);
    }
    Term inner = parse_operand(Kind::Or);
    for (; !openers.empty(); openers.pop_back()) {
      inner = extend(std::move(inner), Kind::Or);
      if (cursor_.at("->")) {
        cursor_.fail_expected("')'", "a condition has no '->': write !a or b");
      }
      inner.location = openers.back().through(cursor_.expect(")").location);
    }
    return inner;
  }

  void parse_leaf(Term& leaf) {
    if (cursor_.at("-") || cursor_.at(TokenKind::Number)) {
      leaf.value = expect_signed(cursor_, "a number");
      return;
    }
    if (cursor_.accept("true") || cursor_.accept("false")) {
      leaf.kind = Kind::Boolean;
      leaf.value = cursor_.previous().is("true") ? 1 : 0;
      return;
    }
    if (cursor_.peek(1).is(".")) {
      leaf.owner = &expect_agent(cursor_);
      cursor_.next();
    }
    if (!cursor_.accept("Action")) {
      leaf.kind = Kind::Name;
      leaf.name =
          &expect_name(cursor_, leaf.owner != nullptr ? "a variable" : "a variable or a value");
      return;
    }
    if (!cursor_.accept("=")) {
      cursor_.fail_expected("'=' after 'Action'", "to exclude an action, write !(Action = name)");
    }
    leaf.kind = Kind::Action;
    leaf.name = &expect_name(cursor_, "an action");
  }

  TokenCursor& cursor_;
};

}  // namespace

std::optional<Term::Kind> infix_kind(const Token& token) {
  if (token.is("and") || token.is("or")) {
    return token.is("and") ? Term::Kind::And : Term::Kind::Or;
  }
  if (token.kind != TokenKind::Symbol) {
    return std::nullopt;
  }
  if (token.text.size() > 1) {
    const bool compares = token.is("<=") || token.is(">=") || token.is("<>") || token.is("!=");
    return compares ? std::optional(Term::Kind::Comparison) : std::nullopt;
  }
  switch (token.text[0]) {
    case '=':
    case '<':
    case '>':
      return Term::Kind::Comparison;
    case '|':
    case '^':
      return Term::Kind::BitOr;
    case '&':
      return Term::Kind::BitAnd;
    case '+':
    case '-':
      return Term::Kind::Sum;
    case '*':
    case '/':
      return Term::Kind::Product;
    default:
      return std::nullopt;
  }
}

Term parse_term(TokenCursor& cursor, Term::Kind loosest) {
  return TermParser(cursor).parse(loosest);
}

}  // namespace doxa::ispl
