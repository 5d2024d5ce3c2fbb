#pragma once

#include <vector>

#include "doxa/model/system/expression.hpp"

namespace doxa::ispl {

/// A condition on the state and, where agents interleave, on the step's one action. Keeping only
/// the actions that make a difference keeps the model linear in the size of the file.
struct Guard {
  struct Case {
    std::uint32_t action = 0;  ///< In Symbols::actions.
    Expr condition;
  };

  Expr otherwise;
  std::vector<Case> cases;  ///< By rising action.
};

Guard negate(Expressions& graph, Guard guard);
/// `op` is And or Or.
Guard join(Expressions& graph, ExprOp op, const std::vector<Guard>& guards);

}  // namespace doxa::ispl
