#pragma once

// Recursive descent. Where Java's grammar needs to look far ahead (a declaration, a cast or a
// lambda against an expression), skip_type() does so without building anything.

#include <initializer_list>

#include "doxa/java/syntax/tokens.hpp"
#include "doxa/java/syntax/tree.hpp"

namespace doxa::java {

class Parser : TokenCursor {
 public:
  Parser(std::vector<Token> tokens, CompilationUnit& unit)
      : TokenCursor(std::move(tokens)), unit_(unit) {}

  void compilation_unit();
  const Node& deferred_method(const Node& unparsed);

 private:
  using Parts = std::initializer_list<const Node*>;

  // parse_types.cpp
  Node* make(Syntax kind, const Location& location, Parts parts = {}, std::string_view name = {});
  Node* list() { return make(Syntax::List, peek().location); }
  static void add(Node* parent, const Node* part);
  std::string_view identifier(std::string_view what);
  std::string qualified_name();
  std::size_t skip_annotations(std::size_t ahead) const;
  std::uint32_t annotations();
  static std::optional<std::uint32_t> modifier_flag(std::string_view word);
  std::uint32_t modifiers();
  /// How far ahead the type ends that starts `ahead` tokens on, or 0 if none starts there.
  std::size_t skip_type(std::size_t ahead) const;
  std::size_t skip_type_arguments(std::size_t ahead) const;
  Node* type();
  Node* element_type();
  Node* dimensions(Node* element);
  Node* types(std::string_view separator);
  void type_arguments(Node* owner);
  Node* type_parameters();

  // parse_declarations.cpp
  bool at_class() const;
  Node* class_declaration(std::uint32_t flags);
  Node* class_body(Node* declaration);
  Node* anonymous_class();
  void enum_constants(Node* members);
  void member(const Node& owner, Node* members);
  Node* method(std::uint32_t flags, Node* generics, Node* result, const Token& name);
  Node* unparsed_method(const Node& owner);
  Node* parameters(Node* owner);
  void declarators(std::uint32_t flags, Node* declared, Node* into);
  Node* initialiser();

  // parse_statements.cpp
  Node* block();
  bool at_variable() const;
  bool at_yield() const;
  Node* block_statement();
  Node* statement();
  Node* simple_statement();
  Node* expression_statement();
  Node* condition();
  Node* if_statement();
  Node* for_statement();
  Node* try_statement();
  Node* switch_block(Syntax kind);
  Node* case_label();
  Node* switch_case(bool yields);

  // parse_expressions.cpp
  Node* expression();
  Node* conditional();
  /// The binary or assignment operator that is next, and the number of tokens in it.
  std::pair<std::string_view, std::size_t> next_operator() const;
  Node* binary(int least_precedence);
  Node* instance_test(Node* operand);
  Node* pattern();
  Node* unary();
  bool at_cast() const;
  bool at_lambda() const;
  Node* lambda();
  Node* primary();
  Node* literal(std::uint32_t flags);
  Node* suffixes(Node* operand);
  Node* selection(Node* operand);
  Node* as_type(const Node* name);
  Node* creation(Node* outer);
  Node* arguments();

  CompilationUnit& unit_;
};

}  // namespace doxa::java
