#include "doxa/engine/explicit/reduce/observed.hpp"

#include <unordered_set>

namespace doxa::explicit_engine {
namespace {

class Survey {
 public:
  /// `outermost` is false once a quantifier over runs would be nested in something.
  void visit(const Formula& formula, bool outermost) {
    const Op op = formula.op();
    const bool about_all_runs = op == Op::All || (op >= Op::AX && op <= Op::AU);
    observed.sees_branching |= op >= Op::All && !(outermost && about_all_runs);
    if (!seen_.insert(formula).second) {
      return;
    }
    if (formula.is_propositional()) {
      observed.conditions.push_back(formula);
      collect_atoms(formula);
      return;
    }
    observed.counts_steps |= op == Op::Next || op == Op::EX || op == Op::AX;
    observed.sees_choices |= op >= Op::CanForce;
    if (is_knowledge(op)) {
      observed.knowers.insert(formula.agents().begin(), formula.agents().end());
    }
    for (const Formula& operand : formula.operands()) {
      visit(operand, false);
    }
  }

  Observed observed;

 private:
  void collect_atoms(const Formula& formula) {
    if (formula.op() == Op::Atom) {
      observed.atoms.insert(formula.atom_id());
    }
    for (const Formula& operand : formula.operands()) {
      collect_atoms(operand);
    }
  }

  std::unordered_set<Formula, FormulaHash> seen_;
};

}  // namespace

Observed observed_by(const Task& task) {
  Survey survey;
  for (const Property& property : task.properties) {
    survey.visit(property.formula, true);
  }
  for (const Formula& condition : task.fairness) {
    survey.visit(condition, false);
  }
  return std::move(survey.observed);
}

}  // namespace doxa::explicit_engine
