#pragma once

#include <map>
#include <span>
#include <vector>

#include "doxa/lang/can/symbolic/outline.hpp"

namespace doxa::can {

/// New values for some cells of an intention.
using Writes = std::map<Outline::Cell, Value>;

/// A step of an intention, for all the states in which its guard holds.
struct Move {
  Expr guard;
  Writes writes;
  Word action = none;   ///< The action that it carries out.
  Word plan = none;     ///< The plan that it selects.
  Word cut_off = none;  ///< The event that it would post too deeply. It is then no step.
};

/// What a thread can do.
struct Moves {
  std::vector<Move> onward;
  Expr can_fail = Expressions::no;  ///< It has a step that leaves nothing but `fail`.

  Expr can_go_on(Expressions& expressions) const;
};

/// The rules of rules.cpp once more, on cells. `cells` reads each of the intention's, and
/// `conditions` each of the program's. Dropping the intention is no part of this.
Moves moves_of(const Outline& outline, std::span<const Expr> cells,
               std::span<const Expr> conditions, Expressions& expressions, WorkLimit& limit);

}  // namespace doxa::can
