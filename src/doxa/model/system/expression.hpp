#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace doxa {

using Value = std::int64_t;
using VariableId = std::uint32_t;

/// A node of an Expressions graph. Operands have smaller indices than their users, so a loop over
/// rising indices visits a graph of any depth without recursion.
struct Expr {
  std::uint32_t index = 0;
  auto operator<=>(const Expr&) const = default;
};

/// Both ends are included.
struct Range {
  Value low = 0;
  Value high = 0;

  bool contains(Value value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

/// Every expression is an integer, and total. Conditions are 0 or 1.
enum class ExprOp : std::uint8_t {
  Constant,
  Variable,
  Not,
  And,  ///< Two or more operands, as has Or.
  Or,
  Equal,
  Less,
  IfThenElse,
  Add,
  Subtract,
  Multiply,
  Divide,     ///< Truncates towards zero; x / 0 is 0.
  Remainder,  ///< Has the sign of the dividend; x % 0 is 0.
  Select,     ///< Operand 1 + i, where operand 0 is i; 0 if there is no such operand.
};

struct ExprNode {
  ExprOp op = ExprOp::Constant;
  Value value = 0;  ///< The constant, or the VariableId.
  Range range;      ///< Holds every value that the node can take.
  std::vector<Expr> operands;
};

/// A graph of shared expressions. The builders fold constants and whatever the ranges decide. They
/// throw std::overflow_error if a range leaves 62 bits, for the language to report with a place.
class Expressions {
 public:
  static constexpr Expr no{0};   ///< The constant 0.
  static constexpr Expr yes{1};  ///< The constant 1.

  Expressions();

  const ExprNode& operator[](Expr expr) const { return nodes_[expr.index]; }
  std::size_t size() const { return nodes_.size(); }

  Expr constant(Value value);
  Expr variable(VariableId id, Range range);
  Expr negate(Expr condition);
  Expr all(std::vector<Expr> conditions);
  Expr any(std::vector<Expr> conditions);
  Expr equal(Expr left, Expr right);
  Expr less(Expr left, Expr right);
  Expr at_most(Expr left, Expr right) { return negate(less(right, left)); }
  Expr if_then_else(Expr condition, Expr then, Expr otherwise);
  Expr add(Expr left, Expr right);
  Expr subtract(Expr left, Expr right);
  Expr multiply(Expr left, Expr right);
  Expr divide(Expr left, Expr right);
  Expr remainder(Expr left, Expr right);
  Expr select(Expr index, std::vector<Expr> options);
  /// The builder for `op`, which has operands.
  Expr make(ExprOp op, std::vector<Expr> operands);

  /// The nodes that `roots` depend on, themselves included, by rising index.
  std::vector<Expr> cone(std::span<const Expr> roots) const;
  /// The variables that `roots` read, in rising order.
  std::vector<VariableId> support(std::span<const Expr> roots) const;
  /// Conditions, none of them an And, whose conjunction is `condition`.
  std::vector<Expr> conjuncts(Expr condition) const;
  /// The plain meaning, given each variable's value. For set-up and tests, not for hot paths.
  Value evaluate(Expr expr, std::span<const Value> variables) const;
  std::vector<Value> evaluate(std::span<const Expr> roots, std::span<const Value> variables) const;

 private:
  Expr intern(ExprNode node);

  std::vector<ExprNode> nodes_;
  std::unordered_multimap<std::uint64_t, Expr> by_hash_;
};

}  // namespace doxa
