#pragma once

#include <map>
#include <vector>

#include "doxa/model/system/interpreter/compiler.hpp"

namespace doxa::interpreter {

/// One variable of a search, with the conjuncts that can be tested once it has a value.
struct Level {
  VariableId variable = 0;
  Slot slot;
  Range range;    ///< Narrowed by comparisons with constants.
  Routine own;    ///< The conjuncts that read no other variable of the group.
  Routine joint;  ///< Those that also read earlier ones.
  /// Conjuncts that later variables complete, but which ranges may refute already.
  std::vector<Expr> look_ahead;
  std::vector<Expr> skip;  ///< Conjuncts that may rule out a stretch of a wide range.
};

/// Variables that no conjunct ties to any others.
struct Group {
  std::vector<Level> levels;
  std::map<VariableId, std::size_t> depths;  ///< Positions in `levels`.
  std::vector<Expr> conjuncts;
  double size = 1;  ///< The product of the ranges.

  /// Whether trying every combination is quick.
  bool is_small() const { return size <= 16384; }
};

/// How to find the values of some variables that satisfy a condition. The solutions are the product
/// of the groups' solutions.
struct Plan {
  Routine precondition;  ///< The conjuncts that read none of the variables.
  std::vector<Group> groups;
};

/// The variables are all inputs, or all state.
/// With `with_unread` false, the variables that the condition does not read are left out.
Plan make_plan(Compiler& compiler, const std::vector<Expr>& conjuncts,
               const std::vector<VariableId>& variables, bool with_unread);

}  // namespace doxa::interpreter
