#include "doxa/engine/explicit/reduce/observed.hpp"

#include <unordered_set>

namespace doxa::explicit_engine {
namespace {

using Formulas = std::unordered_set<Formula, FormulaHash>;

/// `outermost` is false once a quantifier over runs would be nested in something.
void add_observed(const Formula& formula, bool outermost, Formulas& seen, Observed& observed) {
  const Op op = formula.op();
  observed.sees_branching |= op >= Op::All && !(outermost && is_universal(op));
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
    add_observed(operand, false, seen, observed);
  }
}

}  // namespace

Observed observed_by(const Task& task) {
  Formulas seen;
  Observed observed;
  for (const Property& property : task.properties) {
    add_observed(property.formula, true, seen, observed);
  }
  for (const Formula& condition : task.fairness) {
    add_observed(condition, false, seen, observed);
  }
  return observed;
}

}  // namespace doxa::explicit_engine
