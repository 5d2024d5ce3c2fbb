#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/java/pool.hpp"

namespace doxa::java {

/// Beside each kind are its parts. One with a question mark may be null.
enum class Syntax : std::uint8_t {
  List,
  // Types.
  PrimitiveType,
  NamedType,  ///< qualifier?, arguments...
  ArrayType,  ///< element
  Wildcard,   ///< bound?; the name is "extends" or "super"
  // Declarations.
  Class,          ///< type parameters, superclass?, interfaces, record components, members
  TypeParameter,  ///< bounds...
  Variable,       ///< type?, initialiser?
  Method,         ///< type parameters, result?, parameters, body?
  EnumConstant,   ///< arguments, class?
  Unparsed,       ///< class, which is its parent; a library's method, parsed when it is needed
  // Statements. An expression can be one too.
  Block,      ///< statements...
  Variables,  ///< variables...
  If,         ///< condition, then, else?
  While,      ///< condition, body
  Do,         ///< condition, body
  For,        ///< condition?, body, initialisers, updates
  ForEach,    ///< variable, source, body
  Labelled,   ///< statement
  Switch,     ///< selector, cases...
  Case,       ///< labels, statements...
  Break,
  Continue,
  Yield,         ///< value
  Return,        ///< value?
  Throw,         ///< value
  Try,           ///< resources, block, catches, finally?
  Catch,         ///< types, block
  Synchronized,  ///< lock, block
  Construct,     ///< outer instance?, type arguments?, arguments; the name is "this" or "super"
  // Expressions.
  Literal,
  Name,
  Select,            ///< qualifier
  This,              ///< class?
  Super,             ///< class?
  ClassLiteral,      ///< type
  Call,              ///< receiver?, type arguments?, arguments
  New,               ///< outer instance?, type, arguments, class?
  NewArray,          ///< type, lengths, initialiser?
  ArrayInitialiser,  ///< elements...
  Index,             ///< array, index
  Unary,             ///< operand
  Prefix,            ///< variable
  Postfix,           ///< variable
  Binary,            ///< left, right
  Assign,            ///< variable, value; the name is the operator without its '='
  Conditional,       ///< condition, then, else
  Cast,              ///< types, operand
  InstanceOf,        ///< operand, type, components?; the name is that of the pattern's variable
  Lambda,            ///< parameters, body
  MethodReference,   ///< expression or type
  SwitchExpression,  ///< as Switch
};

namespace flag {
inline constexpr std::uint32_t is_public = 1 << 0;
inline constexpr std::uint32_t is_protected = 1 << 1;
inline constexpr std::uint32_t is_private = 1 << 2;
inline constexpr std::uint32_t is_static = 1 << 3;
inline constexpr std::uint32_t is_final = 1 << 4;
inline constexpr std::uint32_t is_abstract = 1 << 5;
inline constexpr std::uint32_t is_native = 1 << 6;
inline constexpr std::uint32_t is_default = 1 << 7;  ///< Of a method or a case.
inline constexpr std::uint32_t is_weak = 1 << 8;
inline constexpr std::uint32_t is_interface = 1 << 9;
inline constexpr std::uint32_t is_enum = 1 << 10;
inline constexpr std::uint32_t is_record = 1 << 11;
inline constexpr std::uint32_t is_variadic = 1 << 12;
inline constexpr std::uint32_t is_compact = 1 << 13;
inline constexpr std::uint32_t is_diamond = 1 << 14;
inline constexpr std::uint32_t is_arrow = 1 << 15;
inline constexpr std::uint32_t is_negated = 1 << 16;
inline constexpr std::uint32_t is_parenthesised = 1 << 17;
inline constexpr std::uint32_t is_synthetic = 1 << 18;
inline constexpr std::uint32_t is_override = 1 << 19;
inline constexpr std::uint32_t is_synchronized = 1 << 20;
inline constexpr std::uint32_t is_atomic = 1 << 21;    ///< See doxa.lang.Atomic.
inline constexpr std::uint32_t is_untraced = 1 << 22;  ///< See doxa.lang.Untraced.
inline constexpr std::uint32_t is_inert = 1 << 23;     ///< See doxa.window.Inert.
}  // namespace flag

inline constexpr std::string_view constructor_name = "<init>";
/// A pattern in a case or in a record's pattern is a test of the variable with this name.
inline constexpr std::string_view matched_name = "<matched>";

struct Node {
  Syntax kind = Syntax::List;
  std::uint16_t height = 1;
  std::uint32_t flags = 0;
  std::string_view name;
  Location location;
  std::vector<const Node*> parts;

  bool has(std::uint32_t any) const { return (flags & any) != 0; }
  const Node& operator[](std::size_t index) const { return *parts[index]; }
};

struct Import {
  std::string name;  ///< Without ".*".
  bool is_static = false;
  bool is_on_demand = false;
};

/// No tree in it is higher than `max_nesting`.
struct CompilationUnit {
  std::string package;
  std::vector<Import> imports;
  std::vector<const Node*> classes;
  Pool<Node> nodes;
  std::deque<std::string> decoded_names;
};

/// Throws InputError. With `defers_methods`, most methods are left Unparsed.
void parse_unit(const Source& source, bool defers_methods, CompilationUnit& unit);
const Node& parse_deferred(const Node& unparsed, CompilationUnit& unit);

bool is_statement_expression(const Node& node);

}  // namespace doxa::java
