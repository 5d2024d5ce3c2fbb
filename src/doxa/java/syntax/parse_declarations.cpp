#include "doxa/java/syntax/parser.hpp"

namespace doxa::java {

void parse_unit(const Source& source, bool defers_methods, CompilationUnit& unit) {
  Parser(defers_methods ? scan_outline(source) : scan_java(source.at(0, source.text().size())),
         unit)
      .compilation_unit();
}

const Node& parse_deferred(const Node& unparsed, CompilationUnit& unit) {
  return Parser(scan_java(unparsed.location), unit).deferred_method(unparsed);
}

const Node& Parser::deferred_method(const Node& unparsed) {
  Node* members = list();
  member(unparsed[0], members);
  return (*members)[0];
}

Node* Parser::unparsed_method(const Node& owner) {
  const Token& token = next();
  Node* node = make(Syntax::Unparsed, token.location, {},
                    token.text == owner.name ? constructor_name : token.text);
  node->parts = {&owner};
  for (std::string_view rest = token.location.text();
       const auto bit = modifier_flag(rest.substr(0, match_identifier(rest)));) {
    node->flags |= *bit;
    rest.remove_prefix(rest.find_first_not_of(" \n", match_identifier(rest)));
  }
  node->flags |=
      token.location.text().ends_with(';') && !node->has(flag::is_native) ? flag::is_abstract : 0;
  return node;
}

void Parser::compilation_unit() {
  if (peek(skip_annotations(0)).is("package")) {
    annotations();
    next();
    unit_.package = qualified_name();
    expect(";", "after the package");
  }
  while (at("import") || at(";")) {
    if (next().is(";")) {
      continue;
    }
    Import& import = unit_.imports.emplace_back();
    import.is_static = accept("static");
    import.name = qualified_name();
    import.is_on_demand = accept(".") && accept("*");
    expect(";", "after the import");
  }
  while (!at_end()) {
    if (!accept(";")) {
      unit_.classes.push_back(class_declaration(modifiers()));
    }
  }
}

bool Parser::at_class() const {
  return at("class") || at("interface") || at("enum") || (at("@") && peek(1).is("interface")) ||
         (at("record") && is_identifier(peek(1)) && (peek(2).is("(") || peek(2).is("<")));
}

Node* Parser::class_declaration(std::uint32_t flags) {
  if (!at_class()) {
    fail_expected("a class, an interface, an enum or a record");
  }
  accept("@");
  const Token& word = next();
  const Location where = peek().location;
  Node* declaration = make(Syntax::Class, where, {}, identifier("a name for the class"));
  declaration->flags = flags | (word.is("interface") ? flag::is_interface
                                : word.is("enum")    ? flag::is_enum
                                : word.is("record")  ? flag::is_record
                                                     : 0);
  add(declaration, type_parameters());
  const Node* components = word.is("record") ? parameters(declaration) : list();
  add(declaration, word.is("class") && accept("extends") ? type() : nullptr);
  add(declaration, accept(word.is("interface") ? "extends" : "implements") ? types(",") : list());
  add(declaration, components);
  if (accept("permits")) {
    types(",");
  }
  return class_body(declaration);
}

Node* Parser::class_body(Node* declaration) {
  const Nested nested(*this);
  Node* members = list();
  expect("{", "to open the class");
  if (declaration->has(flag::is_enum)) {
    enum_constants(members);
  }
  while (!accept("}")) {
    if (at_end()) {
      fail_expected("'}' to close the class");
    }
    member(*declaration, members);
  }
  add(declaration, members);
  return declaration;
}

Node* Parser::anonymous_class() {
  if (!at("{")) {
    return nullptr;
  }
  return class_body(make(Syntax::Class, peek().location, {list(), nullptr, list(), list()}));
}

void Parser::enum_constants(Node* members) {
  while (!at(";") && !at("}") && !accept(",")) {
    annotations();
    const Location where = peek().location;
    Node* constant = make(Syntax::EnumConstant, where, {}, identifier("an enum constant"));
    add(constant, at("(") ? arguments() : list());
    add(constant, anonymous_class());
    add(members, constant);
    if (!accept(",")) {
      break;
    }
  }
  if (!at("}")) {
    expect(";", "after the enum's constants");
  }
}

void Parser::member(const Node& owner, Node* members) {
  if (accept(";")) {
    return;
  }
  if (at(TokenKind::String)) {
    add(members, unparsed_method(owner));
    return;
  }
  const std::uint32_t flags = modifiers();
  if (at_class()) {
    add(members, class_declaration(flags));
    return;
  }
  if (at("{")) {
    Node* code = block();
    code->flags = flags;
    add(members, code);
    return;
  }
  Node* generics = type_parameters();
  annotations();
  const bool is_compact = owner.has(flag::is_record) && peek(1).text == "{";
  if (at(owner.name) && (peek(1).is("(") || is_compact)) {
    add(members, method(flags | (is_compact ? flag::is_compact : 0), generics, nullptr, next()));
    return;
  }
  Node* declared = type();
  if (peek(1).is("(")) {
    const Token name{TokenKind::Name, identifier("a name for the method"), previous().location};
    add(members, method(flags, generics, declared, name));
    return;
  }
  declarators(flags, declared, members);
  expect(";", "after the field");
}

Node* Parser::method(std::uint32_t flags, Node* generics, Node* result, const Token& name) {
  Node* node = make(Syntax::Method, name.location, {generics},
                    result == nullptr ? constructor_name : name.text);
  node->flags = flags;
  const Node* declared = node->has(flag::is_compact) ? list() : parameters(node);
  add(node, result == nullptr ? nullptr : dimensions(result));
  add(node, declared);
  if (accept("throws")) {
    types(",");
  }
  if (accept("default")) {  // The value of an annotation's element.
    while (!at(";") && !at_end()) {
      next();
    }
  }
  add(node, result != nullptr && accept(";") ? nullptr : block());
  node->flags |= node->parts[3] == nullptr && !node->has(flag::is_native) ? flag::is_abstract : 0;
  return node;
}

Node* Parser::parameters(Node* owner) {
  Node* all = list();
  expect("(");
  for (bool more = !at(")"); more; more = !owner->has(flag::is_variadic) && accept(",")) {
    const std::uint32_t flags = modifiers();
    Node* declared = type();
    annotations();
    if (accept("...")) {
      owner->flags |= flag::is_variadic;
      declared = make(Syntax::ArrayType, declared->location, {declared});
    }
    if (accept("this")) {  // Only a place for annotations.
      continue;
    }
    const Location where = peek().location;
    const std::string_view name = identifier("a name for the parameter");
    Node* parameter = make(Syntax::Variable, where, {dimensions(declared), nullptr}, name);
    parameter->flags = flags;
    add(all, parameter);
  }
  expect(")", "after the parameters");
  return all;
}

void Parser::declarators(std::uint32_t flags, Node* declared, Node* into) {
  do {
    const Location where = peek().location;
    Node* variable = make(Syntax::Variable, where, {}, identifier("a name for the variable"));
    variable->flags = flags;
    add(variable, dimensions(declared));
    add(variable, accept("=") ? initialiser() : nullptr);
    add(into, variable);
  } while (accept(","));
}

Node* Parser::initialiser() {
  if (!at("{")) {
    return expression();
  }
  const Nested nested(*this);
  Node* elements = make(Syntax::ArrayInitialiser, next().location);
  while (!at("}") && !(elements->parts.empty() && accept(","))) {
    add(elements, initialiser());
    if (!accept(",")) {
      break;
    }
  }
  expect("}", "after the array's elements");
  return elements;
}

}  // namespace doxa::java
