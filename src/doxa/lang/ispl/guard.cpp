#include "doxa/lang/ispl/guard.hpp"

#include <algorithm>

namespace doxa::ispl {

Guard negate(Expressions& graph, Guard guard) {
  guard.otherwise = graph.negate(guard.otherwise);
  for (Guard::Case& special : guard.cases) {
    special.condition = graph.negate(special.condition);
  }
  return guard;
}

Guard join(Expressions& graph, ExprOp op, const std::vector<Guard>& guards) {
  struct Mention {
    std::uint32_t action = 0;
    std::size_t guard = 0;
    Expr condition;
    auto operator<=>(const Mention&) const = default;
  };
  const Expr decisive = op == ExprOp::And ? Expressions::no : Expressions::yes;
  std::vector<Expr> fixed;
  std::vector<Mention> mentions;
  std::vector<std::size_t> open;  // Guards with cases, whose default reads the state.
  std::size_t decided = 0;        // Guards with cases, whose default decides the result.
  for (std::size_t i = 0; i < guards.size(); ++i) {
    for (const Guard::Case& special : guards[i].cases) {
      mentions.push_back({special.action, i, special.condition});
    }
    if (guards[i].cases.empty()) {
      fixed.push_back(guards[i].otherwise);
    } else if (guards[i].otherwise == decisive) {
      ++decided;
    } else if (graph[guards[i].otherwise].op != ExprOp::Constant) {
      open.push_back(i);
    }
  }
  const Expr base = graph.make(op, std::move(fixed));
  const auto value_given = [&](std::span<const Mention> given) {
    std::vector<Expr> operands{base};
    std::size_t undecided = 0;
    for (const Mention& mention : given) {
      operands.push_back(mention.condition);
      undecided += guards[mention.guard].otherwise == decisive ? 1 : 0;
    }
    if (undecided < decided) {
      return decisive;
    }
    for (const std::size_t i : open) {
      if (!std::ranges::binary_search(given, i, {}, &Mention::guard)) {
        operands.push_back(guards[i].otherwise);
      }
    }
    return graph.make(op, std::move(operands));
  };
  Guard joined{value_given({}), {}};
  std::ranges::sort(mentions);
  for (auto first = mentions.begin(); first != mentions.end();) {
    const auto last = std::ranges::upper_bound(mentions, first->action, {}, &Mention::action);
    if (const Expr condition = value_given({first, last}); condition != joined.otherwise) {
      joined.cases.push_back({first->action, condition});
    }
    first = last;
  }
  return joined;
}

}  // namespace doxa::ispl
