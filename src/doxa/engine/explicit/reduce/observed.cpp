#include "doxa/engine/explicit/reduce/observed.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {
namespace {

using Formulas = std::unordered_set<Formula, FormulaHash>;

bool is_about_one_run(const Formula& formula) {
  return formula.is_propositional() ||
         (formula.op() < Op::All && std::ranges::all_of(formula.operands(), is_about_one_run));
}

/// Whether it says only that every run meets some formula of LTL (Maidl, FOCS 2000).
bool is_about_all_runs(const Formula& formula) {
  const std::vector<Formula>& operands = formula.operands();
  switch (formula.op()) {
    case Op::And:
    case Op::AG:
      return std::ranges::all_of(operands, is_about_all_runs);
    case Op::Or:
      return filtered(operands, std::not_fn(&Formula::is_propositional)).size() <= 1 &&
             std::ranges::all_of(operands, is_about_all_runs);
    case Op::Implies:
      return operands[0].is_propositional() && is_about_all_runs(operands[1]);
    case Op::All:
      return is_about_one_run(operands[0]);
    case Op::AF:
    case Op::AU:
      return std::ranges::all_of(operands, &Formula::is_propositional);
    default:
      return formula.is_propositional();
  }
}

/// Whether the runs from an initial state decide it, however they branch.
bool is_linear(const Formula& formula) {
  const Op op = formula.op();
  if (op == Op::Exists || op == Op::EF || op == Op::EG || op == Op::EU) {
    return std::ranges::all_of(formula.operands(), is_about_one_run);
  }
  return op <= Op::Iff ? std::ranges::all_of(formula.operands(), is_linear)
                       : is_about_all_runs(formula);
}

void add_observed(const Formula& formula, Formulas& seen, Observed& observed) {
  const Op op = formula.op();
  if (!seen.insert(formula).second) {
    return;
  }
  if (formula.is_propositional()) {
    observed.conditions.push_back(formula);
    for (const Formula& atom : subformulas_of(formula, Op::Atom)) {
      observed.atoms.insert(atom.atom_id());
    }
    return;
  }
  observed.counts_steps |= path_operator_of(op) == Op::Next;
  observed.sees_choices |= op >= Op::CanForce;
  if (is_knowledge(op)) {
    observed.knowers.insert(formula.agents().begin(), formula.agents().end());
  }
  for (const Formula& operand : formula.operands()) {
    add_observed(operand, seen, observed);
  }
}

/// What a formula says of a state that only repeats.
std::optional<Formula> value_at_stop(const Formula& formula) {
  if (formula.is_propositional()) {
    return formula;
  }
  if (formula.op() > Op::Iff) {
    return formula.op() > Op::AU ? std::nullopt : value_at_stop(formula.operands().back());
  }
  std::vector<Formula> operands;
  for (const Formula& operand : formula.operands()) {
    const std::optional<Formula> value = value_at_stop(operand);
    if (!value) {
      return std::nullopt;
    }
    operands.push_back(*value);
  }
  return formula.with_operands(std::move(operands));
}

}  // namespace

Observed observed_by(std::span<const Formula> formulas, std::span<const Formula> fairness) {
  Formulas seen;
  Observed observed;
  for (const Formula& formula : formulas) {
    add_observed(formula, seen, observed);
    observed.sees_branching |= !is_linear(formula);
  }
  for (const Formula& condition : fairness) {
    add_observed(condition, seen, observed);
    observed.sees_branching |= !condition.is_propositional();
  }
  return observed;
}

std::optional<Formula> sufficient_at_stops(const Formula& formula) {
  std::vector<Formula> conditions;
  switch (formula.op()) {
    case Op::Finally:
    case Op::AF:
    case Op::EF:
      return value_at_stop(formula.operand());
    case Op::All:
    case Op::Globally:
    case Op::AG:
    case Op::Implies:
      return sufficient_at_stops(formula.operands().back());
    case Op::And:
      for (const Formula& operand : formula.operands()) {
        const std::optional<Formula> condition = sufficient_at_stops(operand);
        if (!condition) {
          return std::nullopt;
        }
        conditions.push_back(*condition);
      }
      return conjunction(std::move(conditions));
    case Op::Or:
      for (const Formula& operand : formula.operands()) {
        if (std::optional<Formula> condition = sufficient_at_stops(operand)) {
          return condition;
        }
      }
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace doxa::explicit_engine
