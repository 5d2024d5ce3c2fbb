#include "doxa/base/limits.hpp"
#include "doxa/java/syntax/parser.hpp"

namespace doxa::java {

bool is_statement_expression(const Node& node) {
  return !node.has(flag::is_parenthesised) &&
         (node.kind == Syntax::Assign || node.kind == Syntax::Prefix ||
          node.kind == Syntax::Postfix || node.kind == Syntax::Call || node.kind == Syntax::New);
}

Node* Parser::block() {
  Node* statements = make(Syntax::Block, expect("{").location);
  while (!at("}")) {
    if (at_end()) {
      fail_expected("'}' to close the block");
    }
    add(statements, block_statement());
  }
  next();
  return statements;
}

bool Parser::at_variable() const {
  if (at("final") || at("@")) {
    return true;
  }
  const std::size_t end = skip_type(0);
  return end > 0 && is_identifier(peek(end));
}

bool Parser::at_yield() const {
  if (!at("yield")) {
    return false;
  }
  const Token& after = peek(1);
  if (after.is("++") || after.is("--")) {
    return !peek(2).is(";");
  }
  return !after.is(".") && !after.is("[") && !after.is(":") && !after.text.ends_with('=');
}

Node* Parser::block_statement() {
  const Nested nested(*this);
  if (at_yield() || !(at_class() || at("abstract") || at("strictfp") || at_variable())) {
    return statement();
  }
  const std::uint32_t flags = modifiers();
  if (at_class()) {
    return class_declaration(flags);
  }
  Node* variables = make(Syntax::Variables, peek().location);
  declarators(flags, type(), variables);
  expect(";", "after the declaration");
  return variables;
}

Node* Parser::condition() {
  expect("(");
  Node* value = expression();
  expect(")");
  return value;
}

Node* Parser::statement() {
  const Nested nested(*this);
  const Location where = peek().location;
  if (at("{")) {
    return block();
  }
  if (at("if")) {
    return if_statement();
  }
  if (at("for")) {
    return for_statement();
  }
  if (at("try")) {
    return try_statement();
  }
  if (at("switch")) {
    return switch_block(Syntax::Switch);
  }
  if (accept("while")) {
    return make(Syntax::While, where, {condition(), statement()});
  }
  if (accept("synchronized")) {
    return make(Syntax::Synchronized, where, {condition(), block()});
  }
  if (peek(1).is(":") && is_identifier(peek())) {
    const std::string_view label = identifier("a label");
    next();
    return make(Syntax::Labelled, where, {statement()}, label);
  }
  Node* simple = simple_statement();
  expect(";", "after the statement");
  return simple;
}

Node* Parser::simple_statement() {
  const Location where = peek().location;
  if (at(";")) {
    return make(Syntax::Block, where);
  }
  if (accept("do")) {
    const Node* body = statement();
    expect("while", "after the body of 'do'");
    return make(Syntax::Do, where, {condition(), body});
  }
  if (at("break") || at("continue")) {
    const Syntax kind = next().is("break") ? Syntax::Break : Syntax::Continue;
    return make(kind, where, {}, is_identifier(peek()) ? identifier("a label") : "");
  }
  if (accept("return")) {
    return make(Syntax::Return, where, {at(";") ? nullptr : expression()});
  }
  if (accept("throw")) {
    return make(Syntax::Throw, where, {expression()});
  }
  if (at_yield()) {
    next();
    return make(Syntax::Yield, where, {expression()});
  }
  if (accept("assert")) {  // Disabled, as in a JVM by default.
    expression();
    if (accept(":")) {
      expression();
    }
    return make(Syntax::Block, where);
  }
  return expression_statement();
}

Node* Parser::expression_statement() {
  Node* value = expression();
  if (!is_statement_expression(*value) && value->kind != Syntax::Construct) {
    throw InputError(Diag::Syntax, value->location, "this is not a statement");
  }
  return value;
}

Node* Parser::if_statement() {
  const Location where = next().location;
  return make(Syntax::If, where,
              {condition(), statement(), accept("else") ? statement() : nullptr});
}

Node* Parser::for_statement() {
  const Location where = next().location;
  expect("(", "after 'for'");
  Node* initialisers = list();
  if (at_variable()) {
    Node* variables = make(Syntax::Variables, peek().location);
    const std::uint32_t flags = modifiers();
    declarators(flags, type(), variables);
    if (variables->parts.size() == 1 && (*variables)[0].parts[1] == nullptr && accept(":")) {
      const Node* source = expression();
      expect(")");
      return make(Syntax::ForEach, where, {variables->parts[0], source, statement()});
    }
    add(initialisers, variables);
  } else {
    for (bool more = !at(";"); more; more = accept(",")) {
      add(initialisers, expression_statement());
    }
  }
  expect(";");
  const Node* test = at(";") ? nullptr : expression();
  expect(";");
  Node* updates = list();
  for (bool more = !at(")"); more; more = accept(",")) {
    add(updates, expression_statement());
  }
  expect(")");
  return make(Syntax::For, where, {test, statement(), initialisers, updates});
}

Node* Parser::try_statement() {
  const Location where = next().location;
  Node* resources = list();
  if (accept("(")) {
    do {
      if (at_variable()) {
        const std::uint32_t flags = modifiers();
        declarators(flags, type(), resources);
      } else {
        add(resources, expression());
      }
      // Each resource is closed by a try statement of its own, inside that of the one before.
      resources->height += 1;
    } while (resources->height < max_nesting && accept(";") && !at(")"));
    expect(")", "after the resources");
  }
  Node* body = block();
  body->height += resources->parts.size();
  Node* catches = list();
  while (accept("catch")) {
    expect("(");
    modifiers();
    const Node* caught = types("|");
    const Location named_at = peek().location;
    const std::string_view name = identifier("a name for the exception");
    expect(")");
    add(catches, make(Syntax::Catch, named_at, {caught, block()}, name));
  }
  const Node* last = accept("finally") ? block() : nullptr;
  if (resources->parts.empty() && catches->parts.empty() && last == nullptr) {
    fail_expected("'catch' or 'finally'");
  }
  return make(Syntax::Try, where, {resources, body, catches, last});
}

Node* Parser::switch_block(Syntax kind) {
  const Location where = next().location;
  Node* node = make(kind, where, {condition()});
  expect("{");
  while (!accept("}")) {
    add(node, switch_case(kind == Syntax::SwitchExpression));
    if (node->parts.back()->has(flag::is_arrow) != (*node)[1].has(flag::is_arrow)) {
      throw InputError(Diag::Syntax, node->parts.back()->location,
                       "a switch cannot have cases with both ':' and '->'");
    }
  }
  return node;
}

Node* Parser::case_label() {
  const std::size_t end = skip_type(0);
  if (!at("final") && (end == 0 || (!is_identifier(peek(end)) && !peek(end).is("(")))) {
    return conditional();
  }
  Node* test = pattern();
  const Location where = peek().location;
  return accept("when") ? make(Syntax::Binary, where, {test, conditional()}, "&&") : test;
}

Node* Parser::switch_case(bool yields) {
  Node* node = make(Syntax::Case, peek().location);
  Node* labels = list();
  if (accept("default")) {
    node->flags |= flag::is_default;
  } else {
    expect("case", "or 'default'");
    do {
      if (!labels->parts.empty() && accept("default")) {
        node->flags |= flag::is_default;
        break;
      }
      add(labels, case_label());
    } while (accept(","));
  }
  add(node, labels);
  if (!accept("->")) {
    expect(":", "or '->' after the case");
    while (!at("case") && !at("default") && !at("}")) {
      add(node, block_statement());
    }
    return node;
  }
  node->flags |= flag::is_arrow;
  if (at("{") || at("throw")) {
    add(node, statement());
    return node;
  }
  const Location where = peek().location;
  add(node, yields ? make(Syntax::Yield, where, {expression()}) : expression_statement());
  expect(";", "after the case");
  return node;
}

}  // namespace doxa::java
