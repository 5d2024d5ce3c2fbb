#include "doxa/logic/agents/counting.hpp"

#include <algorithm>
#include <unordered_map>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

/// Applies a change to each different part once, from the inside out.
class InsideOut {
 public:
  explicit InsideOut(std::function<Formula(const Formula&)> change) : change_(std::move(change)) {}

  Formula apply(const Formula& formula) {
    if (const auto found = known_.find(formula); found != known_.end()) {
      return found->second;
    }
    const std::vector<Formula> operands =
        transformed(formula.operands(), [&](const Formula& operand) { return apply(operand); });
    const Formula changed =
        change_(operands == formula.operands() ? formula : formula.with_operands(operands));
    return known_.emplace(formula, changed).first->second;
  }

 private:
  std::function<Formula(const Formula&)> change_;
  std::unordered_map<Formula, Formula, FormulaHash> known_;
};

bool is_constant(const Formula& formula) {
  return formula.op() == Op::True || formula.op() == Op::False;
}

Formula folded(const Formula& formula) {
  if (std::ranges::none_of(formula.operands(), is_constant)) {
    return formula;
  }
  switch (formula.op()) {
    case Op::Not:
      return negation(formula.operand());
    case Op::And:
      return conjunction(formula.operands());
    case Op::Or:
      return disjunction(formula.operands());
    case Op::Implies:
      return disjunction({negation(formula.operand(0)), formula.operand(1)});
    case Op::Iff: {
      const std::size_t fixed = is_constant(formula.operand(0)) ? 0 : 1;
      const Formula& other = formula.operand(1 - fixed);
      return formula.operand(fixed).op() == Op::True ? other : negation(other);
    }
    default:
      return formula;
  }
}

/// Some `least` are all true; or, if that is shorter, one is true in any choice of so many that the
/// rest are too few.
Formula by_combinations(std::size_t least, const std::vector<Formula>& operands,
                        const std::function<void(std::size_t)>& charge) {
  const std::size_t size = std::min(least, operands.size() - least + 1);
  const auto inner = size == least ? conjunction : disjunction;
  const auto outer = size == least ? disjunction : conjunction;
  std::vector<char> is_chosen(operands.size());
  std::fill_n(is_chosen.begin(), size, 1);
  std::vector<Formula> combinations;
  do {
    charge(size);
    std::vector<Formula> chosen;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      chosen.insert(chosen.end(), is_chosen[i], operands[i]);
    }
    combinations.push_back(inner(std::move(chosen)));
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
  return outer(std::move(combinations));
}

}  // namespace

Formula without_constants(const Formula& formula) {
  return formula.contains(Op::True) || formula.contains(Op::False)
             ? InsideOut(folded).apply(formula)
             : formula;
}

Formula at_least(std::int64_t least, std::vector<Formula> operands, std::string text,
                 AgentRanges& ranges, const std::function<void(std::size_t)>& charge) {
  least -= std::ranges::count(operands, Op::True, &Formula::op);
  std::erase_if(operands, is_constant);
  if (least <= 0 || least > std::ssize(operands)) {
    return Formula::constant(least <= 0);
  }
  return std::ranges::all_of(operands, &Formula::is_propositional)
             ? Formula::atom(ranges.add_count(std::move(operands), least), std::move(text))
             : by_combinations(least, operands, charge);
}

// The mark is the threshold, in place of agents, which every rewriting of a formula keeps.
Formula with_counts_opened(const Formula& formula, const AgentRanges& ranges) {
  const auto opened = [&](const Formula& part) {
    const auto count = part.op() == Op::Atom ? ranges.count_of(part.atom_id()) : std::nullopt;
    if (!count) {
      return part;
    }
    const auto open = [&](const Formula& each) { return with_counts_opened(each, ranges); };
    return Formula::make(Op::And, transformed(count->operands, open), part.label(),
                         {static_cast<AgentId>(count->least)});
  };
  return InsideOut(opened).apply(formula);
}

Formula with_counts_closed(const Formula& formula, AgentRanges& ranges) {
  const auto close = [&](const Formula& part) {
    return part.op() == Op::And && !part.agents().empty()
               ? Formula::atom(ranges.add_count(part.operands(), part.agents()[0]), part.label())
               : part;
  };
  return InsideOut(close).apply(formula);
}

}  // namespace doxa
