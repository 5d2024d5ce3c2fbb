#pragma once

#include <optional>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/model/system/expression.hpp"

// The tree of a file, up to its formulas. It points into the tokens, which must outlive it.
namespace doxa::ispl {

/// A condition or an expression. Chains of operators that bind alike are flat.
struct Term {
  /// The operators come loosest first.
  enum class Kind : std::uint8_t {
    Or,
    And,
    Not,
    Comparison,
    BitOr,  ///< With | and ^.
    BitAnd,
    BitNot,
    Sum,
    Product,
    Number,
    Boolean,
    Name,
    Action,  ///< The whole test `Action = name`.
  };

  Kind kind = Kind::Number;
  std::uint16_t depth = 0;
  Location location;
  const Token* infix = nullptr;  ///< The operator between this and the operand before it.
  const Token* owner = nullptr;  ///< The agent before the dot.
  const Token* name = nullptr;
  Value value = 0;
  std::vector<Term> operands;
};

using NameList = std::vector<const Token*>;

struct Declaration {
  enum class Kind { Boolean, Integer, Enumeration };

  const Token* name = nullptr;
  Kind kind = Kind::Boolean;
  Range range{0, 1};
  NameList values;
};

struct ProtocolLine {
  std::optional<Term> condition;  ///< Nothing for Other.
  NameList actions;
};

struct Update {
  const Token* variable = nullptr;
  Term value;
};

struct EvolutionLine {
  std::vector<Update> updates;
  Term condition;
  Location location;
};

struct AgentSyntax {
  const Token* name = nullptr;  ///< Null for an environment that the file leaves out.
  NameList observed;            ///< Lobsvars.
  std::vector<Declaration> public_variables;
  std::vector<Declaration> variables;
  std::optional<Term> red_states;
  NameList actions;
  std::vector<ProtocolLine> protocol;
  std::vector<EvolutionLine> evolution;
};

struct AtomSyntax {
  const Token* name = nullptr;
  Term condition;
};

struct GroupSyntax {
  const Token* name = nullptr;
  NameList members;
};

enum class Semantics { MultiAssignment, SingleAssignment, Interleaved };

struct FileSyntax {
  Semantics semantics = Semantics::MultiAssignment;
  std::vector<AgentSyntax> agents;  ///< The environment is the first.
  std::vector<AtomSyntax> atoms;
  Term initial;
  std::vector<GroupSyntax> groups;
};

/// Reads everything before Fairness and Formulae. Throws InputError.
FileSyntax parse_system(TokenCursor& cursor);
/// Reads operators that bind as tightly as `loosest`, or more so.
Term parse_term(TokenCursor& cursor, Term::Kind loosest = Term::Kind::Or);
/// The kind of term that `token` makes, if it is an infix operator.
std::optional<Term::Kind> infix_kind(const Token& token);
/// Reads "end" and the section's name.
void expect_end(TokenCursor& cursor, std::string_view section);

}  // namespace doxa::ispl
