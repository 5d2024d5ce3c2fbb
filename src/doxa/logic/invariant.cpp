#include "doxa/logic/invariant.hpp"

namespace doxa {

std::optional<Formula> invariant_of(const Formula& formula, bool stops_repeat) {
  const Op op = formula.op();
  if (op == Op::And) {
    std::vector<Formula> conditions;
    for (const Formula& operand : formula.operands()) {
      const std::optional<Formula> condition = invariant_of(operand, stops_repeat);
      if (!condition) {
        return std::nullopt;
      }
      conditions.push_back(*condition);
    }
    return conjunction(std::move(conditions));
  }
  std::optional<Formula> body;
  if (op == Op::AG) {
    body = formula.operand();
  } else if (op == Op::Not && formula.operand().op() == Op::EF) {
    body = negation(formula.operand().operand());
  } else if (op == Op::All && stops_repeat && formula.operand().op() == Op::Globally) {
    body = formula.operand().operand();
  }
  return body && body->is_propositional() ? body : std::nullopt;
}

}  // namespace doxa
