#pragma once

#include "doxa/lang/labs/syntax/syntax.hpp"

namespace doxa::labs {

/// `left OP right` as LAbS means it, for an arithmetic operator or a comparison. The result means
/// nothing if a divisor is zero.
Expr apply(Expressions& graph, Operator op, Expr left, Expr right);
Expr absolute(Expressions& graph, Expr value);
Expr lies_in(Expressions& graph, Expr value, Range range);

}  // namespace doxa::labs
