#include "doxa/logic/normal_form.hpp"

#include <optional>
#include <unordered_map>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

std::optional<Op> dual_of(Op op) {
  static constexpr std::pair<Op, Op> duals[] = {
      {Op::And, Op::Or},        {Op::Next, Op::Next},  {Op::Finally, Op::Globally},
      {Op::Until, Op::Release}, {Op::All, Op::Exists}, {Op::EX, Op::AX},
      {Op::EF, Op::AG},         {Op::EG, Op::AF},      {Op::ForEvery, Op::ForSome}};
  for (const auto& [one, other] : duals) {
    if (op == one || op == other) {
      return op == one ? other : one;
    }
  }
  return std::nullopt;
}

class NegationPusher {
 public:
  /// The normal form of `formula` if `positive`, and otherwise of its negation.
  Formula push(const Formula& formula, bool positive) {
    auto& known = known_[positive ? 1 : 0];
    if (const auto found = known.find(formula); found != known.end()) {
      return found->second;
    }
    return known.emplace(formula, rewrite(formula, positive)).first->second;
  }

 private:
  Formula rewrite(const Formula& formula, bool positive) {
    switch (formula.op()) {
      case Op::Not:
        return push(formula.operand(), !positive);
      case Op::Implies:
        return binary(positive ? Op::Or : Op::And, push(formula.operand(0), !positive),
                      push(formula.operand(1), positive));
      case Op::Iff:
        return binary(
            Op::Or,
            binary(Op::And, push(formula.operand(0), true), push(formula.operand(1), positive)),
            binary(Op::And, push(formula.operand(0), false), push(formula.operand(1), !positive)));
      default:
        break;
    }
    if (const std::optional<Op> dual = dual_of(formula.op()); dual && !positive) {
      return Formula::make(*dual, push_operands(formula, false), formula.label(), formula.agents());
    }
    const Formula kept =
        formula.operands().empty() ? formula : formula.with_operands(push_operands(formula, true));
    return positive ? kept : negation(kept);
  }

  std::vector<Formula> push_operands(const Formula& formula, bool positive) {
    std::vector<Formula> operands;
    for (const Formula& operand : formula.operands()) {
      operands.push_back(push(operand, positive));
    }
    return operands;
  }

  std::unordered_map<Formula, Formula, FormulaHash> known_[2];
};

void collect_conjuncts(const Formula& formula, std::vector<Formula>& conjuncts) {
  constexpr Op distributive[] = {Op::All, Op::Globally, Op::Next, Op::AG, Op::AX};
  if (formula.op() == Op::And) {
    for (const Formula& operand : formula.operands()) {
      collect_conjuncts(operand, conjuncts);
    }
  } else if (is_knowledge(formula.op()) || contains(distributive, formula.op())) {
    const std::size_t first = conjuncts.size();
    collect_conjuncts(formula.operand(), conjuncts);
    for (std::size_t i = first; i < conjuncts.size(); ++i) {
      conjuncts[i] = formula.with_operands({conjuncts[i]});
    }
  } else {
    conjuncts.push_back(formula);
  }
}

}  // namespace

Formula negation_normal_form(const Formula& formula) {
  return NegationPusher().push(formula, true);
}

std::vector<Formula> conjuncts_of(const Formula& formula) {
  std::vector<Formula> conjuncts;
  collect_conjuncts(formula, conjuncts);
  return conjuncts;
}

}  // namespace doxa
