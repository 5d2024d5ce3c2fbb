// The Boolean operations of Bryant (1986), and the relational product of Burch, Clarke and Long
// (1991). Each splits its operands on their first variable, and remembers what it has computed.

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/bdd.hpp"
#include "doxa/engine/bdd/diagram/kernel.hpp"

namespace doxa::bdd_engine {
namespace kernel {
namespace {

/// The result, if it can be seen without splitting.
template <Code Operation>
Ref obvious(Ref left, Ref right) {
  if constexpr (Operation == Code::Minus) {
    if (left == zero || right == one || left == right) {
      return zero;
    }
    return right == zero ? left : missing;
  } else {
    // The operands of a symmetric operation come sorted, so a constant stands on the left.
    if (left == right) {
      return Operation == Code::Xor ? zero : left;
    }
    if (left == zero) {
      return Operation == Code::And ? zero : right;
    }
    if (left == one && Operation != Code::Xor) {
      return Operation == Code::And ? right : one;
    }
    return missing;
  }
}

template <Code Operation>
Ref apply(Ref left, Ref right) {
  if (Operation != Code::Minus && left > right) {
    std::swap(left, right);
  }
  if (const Ref result = obvious<Operation>(left, right); result != missing) {
    return result;
  }
  const Key key(Operation, left, right);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const int top = std::min(level(left), level(right));
  const Branches lefts = branches(left, top);
  const Branches rights = branches(right, top);
  const Held low(apply<Operation>(lefts.low, rights.low));
  const Ref high = apply<Operation>(lefts.high, rights.high);
  return remember(key, make(top, low.node, high));
}

/// Whether `left` and `right` (for Meets), or `left` without `right` (for Within), is satisfiable.
template <Code Question>
bool has_solution(Ref left, Ref right) {
  constexpr Ref blocking = Question == Code::Meets ? zero : one;
  if (left == zero || right == blocking) {
    return false;
  }
  if (left == right) {
    return Question == Code::Meets;
  }
  if (left == one || right == one - blocking) {
    return true;
  }
  const Key key(Question, left, right);
  if (const Ref known = recall(key); known != missing) {
    return known == one;
  }
  const int top = std::min(level(left), level(right));
  const Branches lefts = branches(left, top);
  const Branches rights = branches(right, top);
  const bool found = has_solution<Question>(lefts.low, rights.low) ||
                     has_solution<Question>(lefts.high, rights.high);
  remember(key, found ? one : zero);
  return found;
}

Ref choose(Ref condition, Ref then, Ref otherwise) {
  if (condition == one || then == otherwise) {
    return then;
  }
  if (condition == zero) {
    return otherwise;
  }
  if (then == one) {
    return disjoin(condition, otherwise);
  }
  if (otherwise == zero) {
    return conjoin(condition, then);
  }
  const Key key(Code::IfThenElse, condition, then, otherwise);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const int top = std::min({level(condition), level(then), level(otherwise)});
  const Branches conditions = branches(condition, top);
  const Branches thens = branches(then, top);
  const Branches otherwises = branches(otherwise, top);
  const Held low(choose(conditions.low, thens.low, otherwises.low));
  const Ref high = choose(conditions.high, thens.high, otherwises.high);
  return remember(key, make(top, low.node, high));
}

Ref relational_product(Ref left, Ref right, Ref cube) {
  if (left > right) {
    std::swap(left, right);
  }
  if (left == zero || right == one) {
    return left;
  }
  if (left == right) {
    left = one;
  }
  const int top = std::min(level(left), level(right));
  cube = cube_from(cube, top);
  if (cube == one) {
    return conjoin(left, right);
  }
  const Key key(Code::AndExists, left, right, cube);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const Branches lefts = branches(left, top);
  const Branches rights = branches(right, top);
  const bool quantified = level(cube) == top;
  const Held low(relational_product(lefts.low, rights.low, cube));
  if (quantified && low.node == one) {
    return remember(key, one);
  }
  const Held high(relational_product(lefts.high, rights.high, cube));
  return remember(key, quantified ? disjoin(low.node, high.node) : make(top, low.node, high.node));
}

Ref swapped(Ref function, Ref cube) {
  if (function <= one) {
    return function;
  }
  const int top = level(function);
  const int pair = top & ~1;
  cube = cube_from(cube, pair);
  if (cube == one) {
    return function;
  }
  const Key key(Code::Swap, function, cube);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const Branches parts = branches(function, top);
  const Held low(swapped(parts.low, cube));
  const Ref high = swapped(parts.high, cube);
  return remember(key, make(level(cube) == pair ? top ^ 1 : top, low.node, high));
}

Ref frame(Ref cube) {
  if (cube == one) {
    return one;
  }
  const Key key(Code::Unchanged, cube, zero);
  if (const Ref known = recall(key); known != missing) {
    return known;
  }
  const int top = level(cube);
  const Held rest(frame(bddnodes[cube].high));
  const Held stays_false(make(top + 1, rest.node, zero));
  const Ref stays_true = make(top + 1, zero, rest.node);
  return remember(key, make(top, stays_false.node, stays_true));
}

/// Combines neighbours in the variable order, round by round, so that operands stay of a size.
template <Code Operation>
Bdd fold(std::vector<Bdd> sets, Ref neutral) {
  std::ranges::stable_sort(sets, {}, [](const Bdd& set) { return set.top_level(); });
  for (std::size_t gap = 1; gap < sets.size(); gap *= 2) {
    for (std::size_t i = 0; i + gap < sets.size(); i += 2 * gap) {
      const Bdd other = std::move(sets[i + gap]);
      sets[i] = give(apply<Operation>(sets[i].node(), other.node()));
    }
  }
  return sets.empty() ? Bdd(neutral) : sets.front();
}

}  // namespace

Ref conjoin(Ref left, Ref right) {
  return apply<Code::And>(left, right);
}

Ref disjoin(Ref left, Ref right) {
  return apply<Code::Or>(left, right);
}

}  // namespace kernel

Bdd Bdd::literal(Var variable, bool value) {
  return minterm({{variable, value}});
}

Bdd Bdd::operator&(const Bdd& other) const {
  return kernel::give(kernel::conjoin(node_, other.node_));
}

Bdd Bdd::operator|(const Bdd& other) const {
  return kernel::give(kernel::disjoin(node_, other.node_));
}

Bdd Bdd::operator-(const Bdd& other) const {
  return kernel::give(kernel::apply<kernel::Code::Minus>(node_, other.node_));
}

Bdd Bdd::operator^(const Bdd& other) const {
  return kernel::give(kernel::apply<kernel::Code::Xor>(node_, other.node_));
}

bool Bdd::meets(const Bdd& other) const {
  return kernel::has_solution<kernel::Code::Meets>(node_, other.node_);
}

bool Bdd::within(const Bdd& other) const {
  return !kernel::has_solution<kernel::Code::Within>(node_, other.node_);
}

Bdd minterm(std::vector<Literal> literals) {
  std::ranges::sort(literals, std::greater{}, &Literal::variable);
  kernel::Ref rest = kernel::one;
  for (const auto& [variable, value] : literals) {
    rest = value ? kernel::make(variable, kernel::zero, rest)
                 : kernel::make(variable, rest, kernel::zero);
  }
  return Bdd(rest);
}

Bdd cube_of(std::span<const Var> variables) {
  std::vector<Literal> literals =
      transformed(variables, [&](const Var variable) { return Literal{variable, true}; });
  return minterm(std::move(literals));
}

Bdd intersection_of(std::vector<Bdd> sets) {
  return kernel::fold<kernel::Code::And>(std::move(sets), kernel::one);
}

Bdd union_of(std::vector<Bdd> sets) {
  return kernel::fold<kernel::Code::Or>(std::move(sets), kernel::zero);
}

Bdd if_then_else(const Bdd& condition, const Bdd& then, const Bdd& otherwise) {
  return kernel::give(kernel::choose(condition.node(), then.node(), otherwise.node()));
}

Bdd exists(const Bdd& function, const Bdd& cube) {
  return and_exists(function, Bdd::all(), cube);
}

Bdd and_exists(const Bdd& left, const Bdd& right, const Bdd& cube) {
  return kernel::give(kernel::relational_product(left.node(), right.node(), cube.node()));
}

Bdd swap_partners(const Bdd& function, const Bdd& cube) {
  return kernel::give(kernel::swapped(function.node(), cube.node()));
}

Bdd unchanged(const Bdd& cube) {
  return kernel::give(kernel::frame(cube.node()));
}

}  // namespace doxa::bdd_engine
