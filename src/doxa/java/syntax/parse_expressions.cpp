#include "doxa/base/limits.hpp"
#include "doxa/java/limits.hpp"
#include "doxa/java/syntax/parser.hpp"

namespace doxa::java {
namespace {

/// 0 for what is no binary operator.
int precedence_of(std::string_view word) {
  if (word.empty() || word.size() > 3) {
    return word == "instanceof" ? 7 : 0;
  }
  const bool is_single = word.size() == 1;
  switch (word[0]) {
    case '|':
      return is_single ? 3 : word == "||" ? 1 : 0;
    case '&':
      return is_single ? 5 : word == "&&" ? 2 : 0;
    case '^':
      return is_single ? 4 : 0;
    case '=':
    case '!':
      return is_single ? 0 : 6;
    case '<':
    case '>':
      return is_single || word[1] == '=' ? 7 : word.back() == '=' ? 0 : 8;
    case '+':
    case '-':
      return is_single ? 9 : 0;
    case '*':
    case '/':
    case '%':
      return is_single ? 10 : 0;
    default:
      return 0;
  }
}

}  // namespace

std::pair<std::string_view, std::size_t> Parser::next_operator() const {
  if (!at(">")) {
    return {at(TokenKind::Name) ? peek().text : "", 1};
  }
  std::size_t count = 1;
  while (count < 3 && peek(count).is(">") && peek(count - 1).touches(peek(count))) {
    ++count;
  }
  count += peek(count).is("=") && peek(count - 1).touches(peek(count)) ? 1 : 0;
  return {peek().location.through(peek(count - 1).location).text(), count};
}

Node* Parser::expression() {
  const Nested nested(*this);
  if (at_lambda()) {
    return lambda();
  }
  Node* left = conditional();
  const auto [word, count] = next_operator();
  if (!word.ends_with('=')) {
    return left;
  }
  const Location where = peek().location;
  rewind(position() + count);
  return make(Syntax::Assign, where, {left, expression()}, word.substr(0, word.size() - 1));
}

Node* Parser::conditional() {
  Node* test = binary(1);
  if (!at("?")) {
    return test;
  }
  const Nested nested(*this);
  const Location where = next().location;
  const Node* then = expression();
  expect(":", "in the conditional expression");
  return make(Syntax::Conditional, where, {test, then, at_lambda() ? lambda() : conditional()});
}

Node* Parser::binary(int least_precedence) {
  Node* left = unary();
  while (true) {
    const auto [word, count] = next_operator();
    const int precedence = precedence_of(word);
    if (precedence < least_precedence) {
      return left;
    }
    const Nested nested(*this);
    const Location where = peek().location;
    rewind(position() + count);
    left = word == "instanceof" ? instance_test(left)
                                : make(Syntax::Binary, where, {left, binary(precedence + 1)}, word);
  }
}

Node* Parser::instance_test(Node* operand) {
  const Location where = previous().location;
  modifiers();
  Node* tested = type();
  Node* components = nullptr;
  if (accept("(")) {
    for (components = list(); !accept(")");) {
      if (!components->parts.empty()) {
        expect(",", "or ')' in the pattern");
      }
      add(components, pattern());
    }
  }
  Node* test = make(Syntax::InstanceOf, where, {operand, tested, components});
  test->name = components == nullptr && is_identifier(peek()) ? identifier("a name") : "";
  return test;
}

Node* Parser::pattern() {
  const Nested nested(*this);
  return instance_test(make(Syntax::Name, peek().location, {}, matched_name));
}

bool Parser::at_cast() const {
  std::size_t end = at("(") ? skip_type(1) : 0;
  while (end > 0 && peek(end).is("&")) {
    end = skip_type(end + 1);
  }
  if (end == 0 || !peek(end).is(")")) {
    return false;
  }
  const Token& after = peek(end + 1);
  return is_primitive_name(peek(1).text) || after.kind == TokenKind::Number ||
         is_identifier(after) || after.is("(") || after.is("!") || after.is("~") ||
         after.is("this") || after.is("super") || after.is("new") || after.is("null") ||
         after.is("true") || after.is("false") || after.is("switch") ||
         is_primitive_name(after.text);
}

Node* Parser::unary() {
  const Token& first = peek();
  const bool is_step = at("++") || at("--");
  if (is_step || at("-") || at("+") || at("!") || at("~")) {
    const Nested nested(*this);
    next();
    const bool negates = first.is("-") && at(TokenKind::Number);
    return make(is_step ? Syntax::Prefix : Syntax::Unary, first.location,
                {negates ? suffixes(literal(flag::is_negated)) : unary()}, first.text.substr(0, 1));
  }
  if (at_cast()) {
    const Nested nested(*this);
    next();
    const Node* targets = types("&");
    expect(")");
    return make(Syntax::Cast, first.location, {targets, at_lambda() ? lambda() : unary()});
  }
  return suffixes(primary());
}

bool Parser::at_lambda() const {
  if (!at("(")) {
    return peek(1).is("->") && is_identifier(peek());
  }
  if (peek(1).is(")") || peek(1).is("final") || peek(skip_annotations(1)).is("final")) {
    return true;
  }
  const std::size_t end = skip_type(1);
  return end > 0 && (is_identifier(peek(end)) || peek(end).is("...") || peek(end).is(",") ||
                     (peek(end).is(")") && peek(end + 1).is("->")));
}

Node* Parser::lambda() {
  Node* node = make(Syntax::Lambda, peek().location);
  Node* declared = list();
  if (at("(") && !peek(2).is(",") && !peek(2).is(")")) {
    declared = parameters(node);
  } else {
    const bool is_parenthesised = accept("(");
    for (bool more = !at(")"); more; more = is_parenthesised && accept(",")) {
      const Location where = peek().location;
      add(declared, make(Syntax::Variable, where, {nullptr, nullptr}, identifier("a parameter")));
    }
    if (is_parenthesised) {
      expect(")", "after the parameters");
    }
  }
  expect("->", "after the parameters");
  add(node, declared);
  add(node, at("{") ? block() : expression());
  return node;
}

Node* Parser::literal(std::uint32_t flags) {
  const Token& token = next();
  if (token.text[0] == '"' || token.text[0] == '\'') {
    token.location.require_utf8();
    decode_text(token.location);
  } else if (token.kind == TokenKind::Number) {
    decode_number(token.location, flags != 0);
  }
  Node* node = make(Syntax::Literal, token.location, {}, token.text);
  node->flags = flags;
  return node;
}

Node* Parser::primary() {
  const Token& first = peek();
  if (at(TokenKind::Number) || at("null") || at("true") || at("false")) {
    return literal(0);
  }
  if (at("(")) {
    Node* inner = condition();
    inner->flags |= flag::is_parenthesised;
    return inner;
  }
  if (at("new")) {
    return creation(nullptr);
  }
  if (at("switch")) {
    return switch_block(Syntax::SwitchExpression);
  }
  if (accept("this") || accept("super")) {
    if (at("(")) {
      return make(Syntax::Construct, first.location, {nullptr, nullptr, arguments()}, first.text);
    }
    return make(first.is("this") ? Syntax::This : Syntax::Super, first.location, {nullptr});
  }
  if (const std::size_t end = skip_type(0); end > 0) {
    if (peek(end).is(".") && peek(end + 1).is("class")) {
      const Node* named = type();
      rewind(position() + 2);
      return make(Syntax::ClassLiteral, first.location, {named});
    }
    if (peek(end).is("::") && !is_identifier(peek(end - 1))) {
      return type();
    }
  }
  const std::string_view name = identifier("an expression");
  return at("(") ? make(Syntax::Call, first.location, {nullptr, nullptr, arguments()}, name)
                 : make(Syntax::Name, first.location, {}, name);
}

Node* Parser::suffixes(Node* operand) {
  while (true) {
    const Token& token = peek();
    if (accept(".")) {
      operand = selection(operand);
    } else if (accept("[")) {
      operand = make(Syntax::Index, token.location, {operand, expression()});
      expect("]");
    } else if (accept("++") || accept("--")) {
      operand = make(Syntax::Postfix, token.location, {operand}, token.text.substr(0, 1));
    } else if (accept("::")) {
      if (at("<")) {
        type_arguments(list());
      }
      operand = make(Syntax::MethodReference, token.location, {operand},
                     accept("new") ? constructor_name : identifier("a method"));
    } else {
      return operand;
    }
  }
}

Node* Parser::selection(Node* operand) {
  const Location where = peek().location;
  if (at("new")) {
    return creation(operand);
  }
  if (accept("this")) {
    return make(Syntax::This, where, {as_type(operand)});
  }
  if (accept("super")) {
    return at("(") ? make(Syntax::Construct, where, {operand, nullptr, arguments()}, "super")
                   : make(Syntax::Super, where, {as_type(operand)});
  }
  Node* generics = at("<") ? list() : nullptr;
  if (generics != nullptr) {
    type_arguments(generics);
  }
  const std::string_view name = identifier("a field or a method");
  return at("(") || generics != nullptr
             ? make(Syntax::Call, where, {operand, generics, arguments()}, name)
             : make(Syntax::Select, where, {operand}, name);
}

Node* Parser::as_type(const Node* name) {
  if (name->kind != Syntax::Name && name->kind != Syntax::Select) {
    throw InputError(Diag::Syntax, name->location, "expected the name of a class here");
  }
  return make(Syntax::NamedType, name->location,
              {name->kind == Syntax::Name ? nullptr : as_type(name->parts[0])}, name->name);
}

Node* Parser::creation(Node* outer) {
  const Location where = next().location;
  if (at("<")) {
    type_arguments(list());
  }
  Node* created = element_type();
  annotations();
  if (!at("[") && created->kind == Syntax::NamedType) {
    return make(Syntax::New, where, {outer, created, arguments(), anonymous_class()});
  }
  if (!at("[") || outer != nullptr || created->name == "void") {
    fail_expected(at("[") ? "'('" : "'['");
  }
  Node* lengths = list();
  while (at("[") && !peek(1).is("]")) {
    check_count(lengths->parts.size() + 1, max_array_dimensions, "dimensions of an array", where);
    next();
    add(lengths, expression());
    expect("]");
    created = make(Syntax::ArrayType, created->location, {created});
  }
  created = dimensions(created);
  if (lengths->parts.empty() && !at("{")) {
    fail_expected("the array's length or its elements");
  }
  return make(Syntax::NewArray, where,
              {created, lengths, lengths->parts.empty() ? initialiser() : nullptr});
}

Node* Parser::arguments() {
  Node* all = list();
  expect("(");
  for (bool more = !at(")"); more; more = accept(",")) {
    add(all, expression());
  }
  expect(")", "after the arguments");
  return all;
}

}  // namespace doxa::java
