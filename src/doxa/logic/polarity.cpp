#include "doxa/logic/polarity.hpp"

#include <unordered_map>
#include <unordered_set>

namespace doxa {
namespace {

using FormulaSet = std::unordered_set<Formula, FormulaHash>;

bool flips_polarity(const Formula& formula, std::size_t operand) {
  switch (formula.op()) {
    case Op::Not:
      return true;
    case Op::Implies:
    case Op::Obliged:
      return operand == 0;
    case Op::Measure: {
      // What is reached sooner has a greater probability, and a smaller cost.
      const Measure& measure = formula.measure();
      const bool is_upper_bound = measure.relation == Measure::Relation::Less ||
                                  measure.relation == Measure::Relation::AtMost;
      return measure.relation != Measure::Relation::Query &&
             is_upper_bound == (measure.quantity == Measure::Quantity::Probability);
    }
    default:
      return false;
  }
}

void visit_parts(const Formula& formula, bool positive, FormulaSet (&seen)[2],
                 const std::function<void(const Formula&, bool)>& visit) {
  if (!seen[positive ? 1 : 0].insert(formula).second) {
    return;
  }
  visit(formula, positive);
  for (std::size_t i = 0; i < formula.operands().size(); ++i) {
    visit_parts(formula.operand(i), positive != flips_polarity(formula, i), seen, visit);
    if (formula.op() == Op::Iff) {
      visit_parts(formula.operand(i), !positive, seen, visit);
    }
  }
}

class WorstCaseRewriter {
 public:
  explicit WorstCaseRewriter(const std::vector<Formula>& atoms)
      : atoms_(atoms.begin(), atoms.end()) {}

  Formula rewrite(const Formula& formula, bool positive) {
    auto& known = known_[positive ? 1 : 0];
    if (const auto found = known.find(formula); found != known.end()) {
      return found->second;
    }
    return known.emplace(formula, rewrite_anew(formula, positive)).first->second;
  }

 private:
  Formula rewrite_anew(const Formula& formula, bool positive) {
    if (formula.operands().empty()) {
      return !positive && atoms_.contains(formula) ? Formula::constant(true) : formula;
    }
    if (formula.op() == Op::Iff) {
      const auto implies = [&](std::size_t premise) {
        return binary(Op::Implies, rewrite(formula.operand(premise), !positive),
                      rewrite(formula.operand(1 - premise), positive));
      };
      return binary(Op::And, implies(0), implies(1));
    }
    std::vector<Formula> operands;
    operands.reserve(formula.operands().size());
    for (std::size_t i = 0; i < formula.operands().size(); ++i) {
      operands.push_back(rewrite(formula.operand(i), positive != flips_polarity(formula, i)));
    }
    return formula.with_operands(std::move(operands));
  }

  FormulaSet atoms_;
  std::unordered_map<Formula, Formula, FormulaHash> known_[2];
};

/// `bound` says that a variable is in scope. It means nothing in another state without its
/// individual, so the search ends where the formula moves on to one.
void add_triggers(const Formula& formula, bool bound, FormulaSet& seen,
                  std::vector<Formula>& triggers) {
  const Op op = formula.op();
  if (op == Op::Not || op == Op::Iff || op == Op::Measure ||
      (bound && op > Op::Iff && !is_quantifier(op)) || !seen.insert(formula).second) {
    return;
  }
  const std::size_t first = triggers.size();
  if (op == Op::Implies && formula.operand().is_first_order() &&
      formula.operand().op() != Op::True) {
    triggers.push_back(formula.operand());
  }
  for (std::size_t i = 0; i < formula.operands().size(); ++i) {
    if (!flips_polarity(formula, i)) {
      add_triggers(formula.operand(i), bound || is_quantifier(op), seen, triggers);
    }
  }
  for (std::size_t i = first; is_quantifier(op) && i < triggers.size(); ++i) {
    triggers[i] = Formula::make(Op::ForSome, {triggers[i]}, formula.label(), formula.agents());
  }
}

}  // namespace

void visit_with_polarity(const Formula& formula,
                         const std::function<void(const Formula&, bool positive)>& visit) {
  FormulaSet seen[2];
  visit_parts(formula, true, seen, visit);
}

Formula assuming_the_worst(const Formula& formula, const std::vector<Formula>& atoms) {
  return WorstCaseRewriter(atoms).rewrite(formula, true);
}

std::vector<Formula> triggers_of(const Formula& formula) {
  FormulaSet seen;
  std::vector<Formula> triggers;
  if (formula.contains(Op::Implies)) {
    add_triggers(formula, false, seen, triggers);
  }
  return triggers;
}

}  // namespace doxa
