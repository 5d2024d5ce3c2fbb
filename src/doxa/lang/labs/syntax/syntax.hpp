#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/model/system/expression.hpp"

namespace doxa::labs {

/// What a variable holds after the initialiser `undef`.
inline constexpr Value undef = -128;
/// What a variable can hold, and what a result on the way to one can.
inline constexpr Range stored_range{-32768, 32767};
inline constexpr Range wide_range{-2147483647, 2147483647};

enum class Operator {
  Add,
  Subtract,
  Multiply,
  Divide,
  Round,
  Modulo,
  Equal,
  NotEqual,
  Less,
  AtMost,
  Greater,
  AtLeast,
  And,
  Or,
};

/// An expression or a condition. Externs are already numbers, and `id of a` is just `a`.
struct Term {
  enum class Kind {
    Number,
    Self,      ///< `id`.
    Agent,     ///< The agent in slot `value`, bound by a quantifier over the type `name`.
    Party,     ///< The sender or picker if `value` is 0, the receiver or candidate if it is 1.
    Local,     ///< The local in slot `value`. The result of a pick has an index.
    Variable,  ///< The operands are its indices, then its owner if it has one.
    Abs,
    Min,
    Max,
    If,
    AnyOf,       ///< `[a..b]`.
    Arithmetic,  ///< The operands joined by the operators, from left to right.
    Count,       ///< Binds slot `value` to each agent of type `name`, as ForAll and Exists do.

    // Conditions.
    Truth,
    Not,
    Compare,
    Logic,  ///< The operands joined by `and` and `or`, from left to right.
    ForAll,
    Exists,
  };

  Kind kind = Kind::Number;
  Location location;
  Value value = 0;
  std::string_view name;
  std::vector<Term> operands;
  std::vector<Operator> operators;
  bool has_owner = false;

  bool is_condition() const { return kind >= Kind::Truth; }
  const Term* owner() const { return has_owner ? &operands.back() : nullptr; }
  std::span<const Term> indices() const {
    return {operands.data(), operands.size() - (has_owner ? 1 : 0)};
  }
};

struct Pick {
  Value count = 0;
  std::optional<Token> type;
  std::optional<Term> where;
};

/// A simultaneous assignment, or a pick into its one target.
struct Statement {
  std::vector<Term> targets;
  Token arrow;
  std::vector<Term> values;
  std::optional<Pick> pick;
};

using ProcessId = std::size_t;

struct Process {
  enum class Kind {
    Skip,
    Nil,
    Call,
    Assignment,
    Block,
    Guard,
    Conditional,
    Sequence,
    Choice,
    Parallel,
  };

  Kind kind = Kind::Skip;
  Location location;  ///< Of a call, it spells the name.
  Term condition;
  std::vector<ProcessId> parts;
  std::vector<Statement> statements;
};

struct Definition {
  Token name;
  ProcessId body = 0;
};

struct Initialiser {
  enum class Kind { Undef, OneOf, UpTo };

  Kind kind = Kind::Undef;
  std::vector<Term> terms;
  Location location;
};

enum class Place { Environment, Attribute, Stigmergy };

using DeclarationId = std::size_t;
using TupleId = std::size_t;

struct Declaration {
  Token name;
  Place place = Place::Environment;
  std::vector<Value> dimensions;
  std::size_t cells = 1;
  Initialiser initialiser;
  TupleId tuple = 0;  ///< Of a stigmergic variable.

  bool starts_undef() const { return initialiser.kind == Initialiser::Kind::Undef; }
};

/// Stigmergic variables that share a timestamp and travel together.
struct Tuple {
  std::size_t stigmergy = 0;
  std::vector<DeclarationId> variables;
};

struct Stigmergy {
  Token name;
  Term link;
  std::vector<TupleId> tuples;
};

struct AgentType {
  Token name;
  std::vector<DeclarationId> attributes;
  std::vector<Token> stigmergies;
  std::vector<Definition> definitions;
};

struct Spawn {
  Token type;
  Value count = 0;
  Location location;
};

struct Assumption {
  Token name;
  Term predicate;
};

enum class Modality { Always, Eventually, Finally, Fairly, FairlyInf, ThereIs, Throughout };

inline bool has_bounded_form(Modality modality) {
  return modality != Modality::Fairly && modality != Modality::FairlyInf;
}

struct Claim {
  Token name;
  Modality modality = Modality::Always;
  Term predicate;
  std::vector<Term> scope;  ///< For `between`: what opens the scope, and what closes it.
  Location location;
};

struct Specification {
  std::vector<Declaration> declarations;
  std::vector<Process> processes;
  std::vector<Tuple> tuples;

  std::vector<DeclarationId> environment;
  std::vector<Spawn> spawns;
  std::vector<Definition> definitions;
  std::vector<Stigmergy> stigmergies;
  std::vector<AgentType> types;
  std::vector<Assumption> assumptions;
  std::vector<Claim> claims;
};

/// `left OP right`. Nothing for a zero divisor, or for a result outside `wide_range`.
std::optional<Value> apply(Operator op, Value left, Value right);
/// The value of a term that reads only numbers and, if it is given, `id`. Nothing for any other
/// term, and for a fault.
std::optional<Value> constant_value(const Term& term, std::optional<Value> id = {});

/// Whether `term` is `forall T a, forall T b, f(a) = f(b) and g(a) = g(b) ...`. All agents agree if
/// they agree with the first, so such a predicate need not be written out for every pair.
bool is_consensus(const Term& term);

std::string_view arrow_of(Place place);
/// "x", or "grid[1, 2]".
std::string cell_name(const Declaration& declaration, std::size_t cell);
/// The text at `location` on one line, without its comments.
std::string spelling(const Location& location);

}  // namespace doxa::labs
