#include "doxa/model/system/interpreter/residue.hpp"

#include "doxa/model/system/sampler.hpp"

namespace doxa::interpreter {

void Residue::open(std::span<const Group> groups) {
  for (const Group& group : groups) {
    for (const Level& level : group.levels) {
      originals_.push_back(level.variable);
      open_[level.variable] = rest_.read(rest_.add_variable({.range = level.range}));
    }
  }
  for (const Group& group : groups) {
    for (const Expr conjunct : group.conjuncts) {
      require(copy(conjunct));
    }
  }
}

Expr Residue::copy(Expr original) {
  for (std::vector<Expr> pending{original}; !pending.empty();) {
    const Expr expr = pending.back();
    const ExprNode& node = system_.expressions[expr];
    if (copies_.contains(expr.index)) {
      pending.pop_back();
    } else if (node.op == ExprOp::Constant) {
      copies_[expr.index] = graph().constant(node.value);
    } else if (node.op == ExprOp::Variable) {
      const auto id = static_cast<VariableId>(node.value);
      copies_[expr.index] =
          open_.contains(id) ? open_[id] : graph().constant(layout_[id].read(machine_.frame()));
    } else {
      std::vector<Expr> operands;
      for (const Expr operand : node.operands) {
        if (const auto found = copies_.find(operand.index); found != copies_.end()) {
          operands.push_back(found->second);
        } else {
          pending.push_back(operand);
        }
      }
      if (operands.size() == node.operands.size()) {
        copies_[expr.index] = graph().make(node.op, std::move(operands));
      }
    }
  }
  return copies_[original.index];
}

bool Residue::solve(Random& random) {
  const Expr condition = graph().all(required_);
  if (condition == Expressions::no) {
    return false;
  }
  const std::optional<std::vector<Value>> values = Sampler(rest_, condition).draw(random);
  for (std::size_t i = 0; values && i < originals_.size(); ++i) {
    machine_.set(layout_[originals_[i]], (*values)[i]);
  }
  return values.has_value();
}

}  // namespace doxa::interpreter
