#include "doxa/model/system/expression.hpp"

#include <algorithm>
#include <queue>
#include <stdexcept>
#include <unordered_set>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/hash.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa {
namespace {

bool is_constant_node(const ExprNode& node) {
  return node.op == ExprOp::Constant;
}

bool is_condition_node(const ExprNode& node) {
  return node.range.low >= 0 && node.range.high <= 1;
}

/// An expression as `base + offset`.
struct Shifted {
  Expr base;
  Value offset = 0;
};

Shifted split_offset(const Expressions& graph, Expr expr) {
  const ExprNode& node = graph[expr];
  if (node.op == ExprOp::Add && is_constant_node(graph[node.operands[1]])) {
    return {node.operands[0], graph[node.operands[1]].value};
  }
  if (node.op == ExprOp::Subtract && is_constant_node(graph[node.operands[1]])) {
    return {node.operands[0], -graph[node.operands[1]].value};
  }
  return {expr, 0};
}

/// The range of `expr` where `test` has the value `truth`, if `expr` is one of its two sides.
Range side_range(const Expressions& graph, Expr expr, const ExprNode& test, bool truth) {
  Range range = graph[expr].range;
  if (test.op != ExprOp::Less && test.op != ExprOp::Equal) {
    return range;
  }
  const bool is_left = expr == test.operands[0];
  if (!is_left && expr != test.operands[1]) {
    return range;
  }
  const Range other = graph[test.operands[is_left ? 1 : 0]].range;
  if (test.op == ExprOp::Less && is_left == truth) {
    range.high = std::min(range.high, other.high - (truth ? 1 : 0));
  } else if (test.op == ExprOp::Less) {
    range.low = std::max(range.low, other.low + (truth ? 1 : 0));
  } else if (truth) {
    range = {std::max(range.low, other.low), std::min(range.high, other.high)};
  } else if (other.low == other.high) {
    range.low += range.low == other.low ? 1 : 0;
    range.high -= range.high == other.low ? 1 : 0;
  }
  return range.low <= range.high ? range : graph[expr].range;
}

/// Looks one operator deep, which gives min, max, abs and a floored remainder their true ranges.
Range branch_range(const Expressions& graph, Expr branch, const ExprNode& test, bool truth) {
  const ExprNode& node = graph[branch];
  const Range own = side_range(graph, branch, test, truth);
  if (node.op != ExprOp::Add && node.op != ExprOp::Subtract) {
    return own;
  }
  const Range inner = arithmetic_range(node.op, side_range(graph, node.operands[0], test, truth),
                                       side_range(graph, node.operands[1], test, truth));
  const Range both{std::max(own.low, inner.low), std::min(own.high, inner.high)};
  return both.low <= both.high ? both : own;
}

Expr as_condition(Expressions& graph, Expr expr) {
  return is_condition_node(graph[expr]) ? expr : graph.negate(graph.equal(expr, Expressions::no));
}

/// Sorts the operands of an And or an Or, and drops repeats and `neutral`. False if they decide it.
bool tidy_junction(Expressions& graph, std::vector<Expr>& operands, Expr neutral) {
  for (Expr& operand : operands) {
    operand = as_condition(graph, operand);
  }
  std::erase(operands, neutral);
  sort_unique(operands);
  return std::ranges::none_of(operands, [&](Expr operand) {
    const ExprNode& node = graph[operand];
    return is_constant_node(node) ||
           (node.op == ExprOp::Not && std::ranges::binary_search(operands, node.operands[0]));
  });
}

/// Whether distinct `conditions` make one expression equal to two constants.
bool pins_twice(const Expressions& graph, const std::vector<Expr>& conditions) {
  std::vector<Expr> pinned;
  for (const Expr condition : conditions) {
    const ExprNode& node = graph[condition];
    if (node.op == ExprOp::Equal && is_constant_node(graph[node.operands[1]])) {
      pinned.push_back(node.operands[0]);
    }
  }
  std::ranges::sort(pinned);
  return std::ranges::adjacent_find(pinned) != pinned.end();
}

Value apply_operator(ExprOp op, const std::vector<Value>& operands) {
  switch (op) {
    case ExprOp::Not:
      return operands[0] == 0 ? 1 : 0;
    case ExprOp::And:
      return std::ranges::min(operands);
    case ExprOp::Or:
      return std::ranges::max(operands);
    case ExprOp::IfThenElse:
      return operands[operands[0] != 0 ? 1 : 2];
    case ExprOp::Select:
      return operands[0] >= 0 && operands[0] + 1 < std::ssize(operands) ? operands[operands[0] + 1]
                                                                        : 0;
    default:
      return apply_binary(op, operands[0], operands[1]);
  }
}

}  // namespace

Expressions::Expressions() {
  intern({ExprOp::Constant, 0, {0, 0}, {}});
  intern({ExprOp::Constant, 1, {1, 1}, {}});
}

Expr Expressions::intern(ExprNode node) {
  if (node.range.low < -largest_value || node.range.high > largest_value) {
    throw std::overflow_error("a value may need more than 62 bits");
  }
  if (node.range.low == node.range.high) {
    node = {ExprOp::Constant, node.range.low, node.range, {}};
  }
  std::uint64_t hash = hash_combine(hash_combine(0, static_cast<std::uint64_t>(node.op)),
                                    static_cast<std::uint64_t>(node.value));
  for (const Expr operand : node.operands) {
    hash = hash_combine(hash, operand.index);
  }
  for (auto [found, end] = by_hash_.equal_range(hash); found != end; ++found) {
    const ExprNode& old = nodes_[found->second.index];
    if (old.op == node.op && old.value == node.value && old.range == node.range &&
        old.operands == node.operands) {
      return found->second;
    }
  }
  const Expr added{static_cast<std::uint32_t>(nodes_.size())};
  nodes_.push_back(std::move(node));
  by_hash_.emplace(hash, added);
  return added;
}

Expr Expressions::constant(Value value) {
  if (value == 0 || value == 1) {
    return value == 0 ? no : yes;
  }
  return intern({ExprOp::Constant, value, {value, value}, {}});
}

Expr Expressions::variable(VariableId id, Range range) {
  return intern({ExprOp::Variable, id, range, {}});
}

Expr Expressions::negate(Expr condition) {
  const ExprNode& node = (*this)[condition];
  if (!is_condition_node(node)) {
    return equal(condition, no);
  }
  if (is_constant_node(node)) {
    return node.value == 0 ? yes : no;
  }
  return node.op == ExprOp::Not ? node.operands[0] : intern({ExprOp::Not, 0, {0, 1}, {condition}});
}

// Nested Ands and Ors stay nested: flattening a chain of them would take quadratic time.
Expr Expressions::all(std::vector<Expr> conditions) {
  if (!tidy_junction(*this, conditions, yes) || pins_twice(*this, conditions)) {
    return no;
  }
  if (conditions.size() < 2) {
    return conditions.empty() ? yes : conditions[0];
  }
  return intern({ExprOp::And, 0, {0, 1}, std::move(conditions)});
}

Expr Expressions::any(std::vector<Expr> conditions) {
  if (!tidy_junction(*this, conditions, no)) {
    return yes;
  }
  if (conditions.size() < 2) {
    return conditions.empty() ? no : conditions[0];
  }
  return intern({ExprOp::Or, 0, {0, 1}, std::move(conditions)});
}

// A constant goes on the right.
Expr Expressions::equal(Expr left, Expr right) {
  const Range decided = comparison_range(ExprOp::Equal, (*this)[left].range, (*this)[right].range);
  if (left == right || decided.low == decided.high) {
    return left == right || decided.low == 1 ? yes : no;
  }
  if (is_constant_node((*this)[left]) || (!is_constant_node((*this)[right]) && right < left)) {
    std::swap(left, right);
  }
  if (!is_constant_node((*this)[right])) {
    return intern({ExprOp::Equal, 0, {0, 1}, {left, right}});
  }
  const Shifted shifted = split_offset(*this, left);
  const Value wanted = (*this)[right].value - shifted.offset;
  const ExprNode& base = (*this)[shifted.base];
  if (is_condition_node(base)) {
    return wanted == 1 ? shifted.base : negate(shifted.base);
  }
  if (base.op == ExprOp::IfThenElse && is_constant_node((*this)[base.operands[1]]) &&
      is_constant_node((*this)[base.operands[2]])) {
    const auto matches = [&](Expr branch) { return (*this)[branch].value == wanted ? yes : no; };
    return if_then_else(base.operands[0], matches(base.operands[1]), matches(base.operands[2]));
  }
  return intern({ExprOp::Equal, 0, {0, 1}, {shifted.base, constant(wanted)}});
}

Expr Expressions::less(Expr left, Expr right) {
  const Range small = (*this)[left].range;
  const Range large = (*this)[right].range;
  const Range decided = comparison_range(ExprOp::Less, small, large);
  if (left == right || decided.low == decided.high) {
    return decided.low == 1 ? yes : no;
  }
  if (large.low == large.high) {
    if (large.low == small.low + 1) {
      return equal(left, constant(small.low));
    }
    if (large.low == small.high) {
      return negate(equal(left, right));
    }
    const Shifted shifted = split_offset(*this, left);
    return intern({ExprOp::Less, 0, {0, 1}, {shifted.base, constant(large.low - shifted.offset)}});
  }
  if (small.low == small.high) {
    if (small.low == large.high - 1) {
      return equal(right, constant(large.high));
    }
    if (small.low == large.low) {
      return negate(equal(right, left));
    }
    const Shifted shifted = split_offset(*this, right);
    return intern({ExprOp::Less, 0, {0, 1}, {constant(small.low - shifted.offset), shifted.base}});
  }
  return intern({ExprOp::Less, 0, {0, 1}, {left, right}});
}

Expr Expressions::if_then_else(Expr condition, Expr then, Expr otherwise) {
  condition = as_condition(*this, condition);
  if (is_constant_node((*this)[condition])) {
    return condition == yes ? then : otherwise;
  }
  if ((*this)[condition].op == ExprOp::Not) {
    condition = (*this)[condition].operands[0];
    std::swap(then, otherwise);
  }
  const auto decide = [&](Expr branch, bool truth) {
    const ExprNode& node = (*this)[branch];
    if (node.op == ExprOp::IfThenElse && node.operands[0] == condition) {
      branch = node.operands[truth ? 1 : 2];
    }
    return branch == condition ? constant(truth ? 1 : 0) : branch;
  };
  then = decide(then, true);
  otherwise = decide(otherwise, false);
  if (then == otherwise) {
    return then;
  }
  if (is_condition_node((*this)[then]) && is_condition_node((*this)[otherwise])) {
    if (is_constant_node((*this)[then])) {
      return then == yes ? any({condition, otherwise}) : all({negate(condition), otherwise});
    }
    if (is_constant_node((*this)[otherwise])) {
      return otherwise == no ? all({condition, then}) : any({negate(condition), then});
    }
  }
  const Range range = hull(branch_range(*this, then, (*this)[condition], true),
                           branch_range(*this, otherwise, (*this)[condition], false));
  return intern({ExprOp::IfThenElse, 0, range, {condition, then, otherwise}});
}

// A constant goes on the right, and is merged with one that is there already.
Expr Expressions::add(Expr left, Expr right) {
  if (is_constant_node((*this)[left]) || (!is_constant_node((*this)[right]) && right < left)) {
    std::swap(left, right);
  }
  const Range range = arithmetic_range(ExprOp::Add, (*this)[left].range, (*this)[right].range);
  if (!is_constant_node((*this)[right])) {
    return intern({ExprOp::Add, 0, range, {left, right}});
  }
  const Shifted shifted = split_offset(*this, left);
  const Value offset = shifted.offset + (*this)[right].value;
  if (offset == 0) {
    return shifted.base;
  }
  const ExprOp op = offset > 0 ? ExprOp::Add : ExprOp::Subtract;
  return intern({op, 0, range, {shifted.base, constant(offset > 0 ? offset : -offset)}});
}

Expr Expressions::subtract(Expr left, Expr right) {
  if (is_constant_node((*this)[right])) {
    return add(left, constant(-(*this)[right].value));
  }
  const Shifted minuend = split_offset(*this, left);
  const Shifted subtrahend = split_offset(*this, right);
  if (minuend.base == subtrahend.base) {
    return constant(minuend.offset - subtrahend.offset);
  }
  const Range range = arithmetic_range(ExprOp::Subtract, (*this)[left].range, (*this)[right].range);
  return intern({ExprOp::Subtract, 0, range, {left, right}});
}

Expr Expressions::multiply(Expr left, Expr right) {
  if (left == yes || right == yes) {
    return left == yes ? right : left;
  }
  if (is_constant_node((*this)[left]) || (!is_constant_node((*this)[right]) && right < left)) {
    std::swap(left, right);
  }
  Range range = arithmetic_range(ExprOp::Multiply, (*this)[left].range, (*this)[right].range);
  if (left == right) {
    range.low = std::max<Value>(range.low, 0);
  }
  return intern({ExprOp::Multiply, 0, range, {left, right}});
}

Expr Expressions::divide(Expr left, Expr right) {
  if (right == yes) {
    return left;
  }
  const Range range = arithmetic_range(ExprOp::Divide, (*this)[left].range, (*this)[right].range);
  return intern({ExprOp::Divide, 0, range, {left, right}});
}

Expr Expressions::remainder(Expr left, Expr right) {
  const Range dividend = (*this)[left].range;
  const Range divisor = (*this)[right].range;
  if (std::max(-dividend.low, dividend.high) < divisor.low) {
    return left;
  }
  const Range range = arithmetic_range(ExprOp::Remainder, dividend, divisor);
  return intern({ExprOp::Remainder, 0, range, {left, right}});
}

Expr Expressions::select(Expr index, std::vector<Expr> options) {
  const Range indices = (*this)[index].range;
  const Value first = std::max<Value>(indices.low, 0);
  const Value last = std::min<Value>(indices.high, std::ssize(options) - 1);
  if (first > last) {
    return no;
  }
  options.resize(last + 1);
  const bool may_miss = indices != Range{first, last};
  Range range = may_miss ? Range{} : (*this)[options[first]].range;
  bool is_uniform = !may_miss;
  for (Value i = first; i <= last; ++i) {
    range = hull(range, (*this)[options[i]].range);
    is_uniform = is_uniform && options[i] == options[first];
  }
  if (is_uniform) {
    return options[first];
  }
  std::fill_n(options.begin(), first, no);
  options.insert(options.begin(), index);
  return intern({ExprOp::Select, 0, range, std::move(options)});
}

Expr Expressions::make(ExprOp op, std::vector<Expr> operands) {
  switch (op) {
    case ExprOp::Not:
      return negate(operands[0]);
    case ExprOp::And:
      return all(std::move(operands));
    case ExprOp::Or:
      return any(std::move(operands));
    case ExprOp::Equal:
      return equal(operands[0], operands[1]);
    case ExprOp::Less:
      return less(operands[0], operands[1]);
    case ExprOp::IfThenElse:
      return if_then_else(operands[0], operands[1], operands[2]);
    case ExprOp::Add:
      return add(operands[0], operands[1]);
    case ExprOp::Subtract:
      return subtract(operands[0], operands[1]);
    case ExprOp::Multiply:
      return multiply(operands[0], operands[1]);
    case ExprOp::Divide:
      return divide(operands[0], operands[1]);
    case ExprOp::Remainder:
      return remainder(operands[0], operands[1]);
    case ExprOp::Select:
      return select(operands[0], {operands.begin() + 1, operands.end()});
    default:
      throw InternalError("an expression without operands was made from operands");
  }
}

// Taking the highest index first meets all copies of a node in a row, so the work depends on the
// cone alone, not on the size of the graph.
std::vector<Expr> Expressions::cone(std::span<const Expr> roots) const {
  std::priority_queue<Expr> pending(roots.begin(), roots.end());
  std::vector<Expr> found;
  while (!pending.empty()) {
    const Expr expr = pending.top();
    pending.pop();
    if (found.empty() || found.back() != expr) {
      found.push_back(expr);
      for (const Expr operand : (*this)[expr].operands) {
        pending.push(operand);
      }
    }
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<VariableId> Expressions::support(std::span<const Expr> roots) const {
  std::vector<VariableId> variables;
  for (const Expr expr : cone(roots)) {
    if ((*this)[expr].op == ExprOp::Variable) {
      variables.push_back(static_cast<VariableId>((*this)[expr].value));
    }
  }
  sort_unique(variables);
  return variables;
}

std::vector<Expr> Expressions::conjuncts(Expr condition) const {
  std::vector<Expr> found;
  std::vector<Expr> pending{condition};
  std::unordered_set<std::uint32_t> seen;
  while (!pending.empty()) {
    const Expr expr = pending.back();
    pending.pop_back();
    if (expr == yes || !seen.insert(expr.index).second) {
      continue;
    }
    const ExprNode& node = (*this)[expr];
    if (node.op == ExprOp::And) {
      pending.insert(pending.end(), node.operands.rbegin(), node.operands.rend());
    } else {
      found.push_back(expr);
    }
  }
  return found;
}

Value Expressions::evaluate(Expr expr, std::span<const Value> variables) const {
  return evaluate(std::span(&expr, 1), variables)[0];
}

std::vector<Value> Expressions::evaluate(std::span<const Expr> roots,
                                         std::span<const Value> variables) const {
  const std::vector<Expr> order = cone(roots);
  std::vector<Value> values;
  const auto value_of = [&](Expr expr) {
    return values[std::ranges::lower_bound(order, expr) - order.begin()];
  };
  std::vector<Value> operands;
  for (const Expr current : order) {
    const ExprNode& node = (*this)[current];
    if (node.operands.empty()) {
      values.push_back(is_constant_node(node) ? node.value : variables[node.value]);
      continue;
    }
    operands.clear();
    for (const Expr operand : node.operands) {
      operands.push_back(value_of(operand));
    }
    values.push_back(apply_operator(node.op, operands));
  }
  return transformed(roots, value_of);
}

}  // namespace doxa
