// The formulas that have a reading are those that CTL and LTL share (Maidl), with any LTL formula
// allowed at the leaves. In them, the path quantifiers can simply be dropped.
#include "doxa/engine/simulate/run_reading.hpp"

#include <algorithm>

namespace doxa::simulate {
namespace {

class RunReader {
 public:
  bool needs_endless_run = false;

  /// The reading of `formula` if `positive`, otherwise of its negation.
  std::optional<Formula> read(const Formula& formula, bool positive) {
    if (formula.is_first_order()) {
      return with_sign(formula, positive);
    }
    switch (formula.op()) {
      case Op::Not:
        return read(formula.operand(), !positive);
      case Op::And:
      case Op::Or:
      case Op::Implies:
        return read_connective(formula, positive);
      case Op::AX:
      case Op::EX:
        return read_under(Op::Next, formula, positive, Op::AX);
      case Op::AG:
      case Op::EF:
        return read_under(Op::Globally, formula, positive, Op::AG);
      case Op::AF:
      case Op::EG:
        return formula.operand().is_first_order()
                   ? read_under(Op::Finally, formula, positive, Op::AF)
                   : std::nullopt;
      case Op::AU:
      case Op::EU:
        return read_until(formula, positive);
      case Op::All:
      case Op::Exists:
        return read_quantifier(formula, positive);
      default:
        return std::nullopt;
    }
  }

 private:
  static Formula with_sign(const Formula& formula, bool positive) {
    return positive ? formula : negation(formula);
  }

  std::optional<Formula> read_connective(const Formula& formula, bool positive) {
    const bool is_conjunction = (formula.op() == Op::And) == positive;
    std::vector<Formula> parts;
    std::size_t temporal_parts = 0;
    for (const Formula& operand : formula.operands()) {
      const bool is_premise = formula.op() == Op::Implies && parts.empty();
      std::optional<Formula> part = read(operand, positive != is_premise);
      temporal_parts += operand.is_first_order() ? 0 : 1;
      // Two alternatives may each need a run of their own to fail.
      if (!part || (!is_conjunction && temporal_parts > 1)) {
        return std::nullopt;
      }
      parts.push_back(std::move(*part));
    }
    return is_conjunction ? conjunction(std::move(parts)) : disjunction(std::move(parts));
  }

  /// `formula` has the operator `universal` or its dual.
  std::optional<Formula> read_under(Op path_op, const Formula& formula, bool positive,
                                    Op universal) {
    if ((formula.op() == universal) != positive) {
      return std::nullopt;
    }
    const std::optional<Formula> operand = read(formula.operand(), positive);
    return operand ? std::optional(unary(path_op, *operand)) : std::nullopt;
  }

  std::optional<Formula> read_until(const Formula& formula, bool positive) {
    const Formula& left = formula.operand(0);
    const Formula& right = formula.operand(1);
    if ((formula.op() == Op::AU) != positive || !left.is_first_order() ||
        (positive && !right.is_first_order())) {
      return std::nullopt;
    }
    const std::optional<Formula> goal = read(right, positive);
    if (!goal) {
      return std::nullopt;
    }
    return with_sign(binary(Op::Until, left, with_sign(*goal, positive)), positive);
  }

  std::optional<Formula> read_quantifier(const Formula& formula, bool positive) {
    if ((formula.op() == Op::All) != positive || !is_linear(formula.operand())) {
      return std::nullopt;
    }
    needs_endless_run = needs_endless_run || !counts_runs_that_stop(formula);
    return with_sign(formula.operand(), positive);
  }
};

}  // namespace

bool is_linear(const Formula& path_formula) {
  return path_formula.is_state_formula() ? path_formula.is_first_order()
                                         : std::ranges::all_of(path_formula.operands(), is_linear);
}

std::optional<RunReading> read_on_runs(const Formula& formula) {
  RunReader reader;
  const std::optional<Formula> path = reader.read(formula, true);
  return path ? std::optional(RunReading{*path, reader.needs_endless_run}) : std::nullopt;
}

}  // namespace doxa::simulate
