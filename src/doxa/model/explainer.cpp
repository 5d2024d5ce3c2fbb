#include "doxa/model/explainer.hpp"

namespace doxa {

Premises premises_of(const Claim& claim) {
  const Op op = claim.formula.op();
  Premises premises;
  if (op < Op::Not || op > Op::Iff) {
    return premises;
  }
  for (const Formula& operand : claim.formula.operands()) {
    const bool negated = op == Op::Not || (op == Op::Implies && premises.claims.empty());
    premises.claims.push_back({operand, claim.value != negated});
    if (op == Op::Iff) {
      premises.claims.push_back({operand, !claim.value});
    }
  }
  premises.one_suffices = op != Op::Iff && claim.value == (op != Op::And);
  std::ranges::stable_sort(premises.claims, {}, [&](const Claim& premise) {
    const Formula& part = premise.formula;
    return std::pair(!part.is_first_order(),
                     premises.one_suffices && !part.is_propositional() ? part.depth() : 0);
  });
  return premises;
}

bool needs_run(const Claim& claim) {
  return is_temporal(claim.formula.op()) && is_universal(claim.formula.op()) != claim.value;
}

bool needs_evidence(const Claim& claim, bool counts_strategies) {
  const Op op = claim.formula.op();
  if (claim.formula.is_first_order() || is_temporal(op)) {
    return needs_run(claim);
  }
  if (is_quantifier(op)) {
    return needs_evidence({claim.formula.operand(), claim.value}, counts_strategies);
  }
  if (op >= Op::Iff) {  // One side of an equivalence may well be false.
    return op == Op::Iff || (op == Op::CanForce ? claim.value && counts_strategies : !claim.value);
  }
  return std::ranges::any_of(premises_of(claim).claims, [&](const Claim& premise) {
    return needs_evidence(premise, counts_strategies);
  });
}

}  // namespace doxa
