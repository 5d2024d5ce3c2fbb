#include "doxa/model/system/interpreter/assembler.hpp"

#include <queue>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::interpreter {
namespace {

Opcode opcode_for(ExprOp op) {
  switch (op) {
    case ExprOp::And:
      return Opcode::And;
    case ExprOp::Or:
      return Opcode::Or;
    case ExprOp::Not:
    case ExprOp::Equal:
      return Opcode::Equal;
    case ExprOp::Less:
      return Opcode::Less;
    case ExprOp::IfThenElse:
      return Opcode::Choose;
    case ExprOp::Add:
      return Opcode::Add;
    case ExprOp::Subtract:
      return Opcode::Subtract;
    case ExprOp::Multiply:
      return Opcode::Multiply;
    case ExprOp::Divide:
      return Opcode::Divide;
    case ExprOp::Remainder:
      return Opcode::Remainder;
    case ExprOp::Select:
      return Opcode::PickRegister;
    default:
      return Opcode::Load;
  }
}

bool has_label(Opcode op) {
  return (op >= Opcode::Jump && op <= Opcode::JumpIfAtLeast) || op == Opcode::Call ||
         op == Opcode::Recall;
}

}  // namespace

Assembler::Assembler(const System& system, const FrameLayout& layout, const Sharing& sharing)
    : system_(system),
      graph_(system.expressions),
      layout_(layout),
      sharing_(sharing),
      held_in_(graph_.size()) {}

void Assembler::emit(Opcode op, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d,
                     std::uint8_t shift) {
  program_.code.push_back({op, shift, a, b, c, d});
}

Label Assembler::new_label() {
  addresses_.push_back(0);
  return static_cast<Label>(addresses_.size() - 1);
}

void Assembler::place(Label label) {
  addresses_[label] = static_cast<std::uint32_t>(program_.code.size());
}

void Assembler::begin_routine() {
  current_ = Expressions::no;
  program_.entries.push_back(static_cast<std::uint32_t>(program_.code.size()));
}

void Assembler::emit_switch(Register index, const std::vector<Label>& targets) {
  emit(Opcode::Switch, 0, index, targets.size(), program_.tables.size());
  append_all(program_.tables, targets);
}

void Assembler::touch_if_input(const Slot& slot) {
  if (slot.is_input) {
    emit(Opcode::Touch, 0, slot.word);
  }
}

std::uint32_t Assembler::add_memo(const Memo& memo) {
  program_.memos.push_back(memo);
  return static_cast<std::uint32_t>(program_.memos.size() - 1);
}

Register Assembler::new_register(Value value) {
  program_.registers.push_back(value);
  return static_cast<Register>(program_.registers.size() - 1);
}

Register Assembler::constant(Value value) {
  const auto [found, is_new] = constants_.try_emplace(value);
  if (is_new) {
    found->second = new_register(value);
  }
  return found->second;
}

const Assembler::Subroutine& Assembler::subroutine(Expr expr) {
  const auto [found, is_new] = subroutines_.try_emplace(expr.index);
  if (is_new) {
    found->second = {new_label(), new_register()};
  }
  return found->second;
}

Register Assembler::begin_subroutine(Expr expr) {
  current_ = expr;
  place(subroutine(expr).label);
  return subroutine(expr).result;
}

Assembler::Operation Assembler::choose_operation(Expr expr) const {
  const ExprNode& node = graph_[expr];
  if (node.op != ExprOp::Variable) {
    const std::optional<Comparison> comparison = as_comparison(system_, expr);
    if (comparison && comparison->kind == Comparison::Kind::Equal) {
      return {comparison->negated ? Opcode::FieldIsNot : Opcode::FieldIs, {}, comparison};
    }
  }
  if (node.op == ExprOp::Not) {
    const ExprNode& inner = graph_[node.operands[0]];
    if (!is_called(node.operands[0]) && (inner.op == ExprOp::Equal || inner.op == ExprOp::Less)) {
      return {inner.op == ExprOp::Equal ? Opcode::Differs : Opcode::AtLeast, inner.operands};
    }
    return {Opcode::Equal, {node.operands[0], Expressions::no}};
  }
  if (sharing_.is_table(expr)) {
    return {Opcode::PickSlot, {node.operands[0]}};
  }
  return {opcode_for(node.op), node.operands};
}

std::vector<Register> Assembler::compute(const std::vector<Expr>& roots) {
  std::vector<std::pair<Expr, Operation>> line;
  std::priority_queue<Expr> pending(roots.begin(), roots.end());
  for (std::optional<Expr> last; !pending.empty();) {
    const Expr expr = pending.top();
    pending.pop();
    if (std::exchange(last, expr) == expr) {
      continue;
    }
    if (graph_[expr].op == ExprOp::Constant) {
      held_in_[expr.index] = constant(graph_[expr].value);
    } else if (is_called(expr)) {
      const Subroutine& called = subroutine(expr);
      emit(Opcode::Call, called.label, called.result, sharing_.reads_inputs(expr) ? 1 : 0);
      held_in_[expr.index] = called.result;
    } else {
      for (const Expr operand : line.emplace_back(expr, choose_operation(expr)).second.operands) {
        pending.push(operand);
      }
    }
  }
  while (temporaries_.size() < line.size()) {
    temporaries_.push_back(new_register());
  }
  for (std::size_t i = line.size(); i-- > 0;) {
    held_in_[line[i].first.index] = temporaries_[i];
    emit_operation(line[i].first, line[i].second, temporaries_[i]);
  }
  return transformed(roots, [&](const Expr root) { return held_in_[root.index]; });
}

void Assembler::emit_operation(Expr expr, const Operation& operation, Register result) {
  const auto operand = [&](std::size_t i) { return held_in_[operation.operands[i].index]; };
  if (operation.comparison) {
    const Slot& slot = layout_[operation.comparison->variable];
    touch_if_input(slot);
    emit(operation.op, result, slot.word, slot.mask, slot.encode(operation.comparison->constant));
  } else if (operation.op == Opcode::Load) {
    const Slot& slot = layout_[static_cast<VariableId>(graph_[expr].value)];
    touch_if_input(slot);
    emit(Opcode::Load, result, slot.word, slot.mask, constant(slot.low), slot.shift);
  } else if (operation.op == Opcode::PickSlot || operation.op == Opcode::PickRegister) {
    emit_pick(expr, operation, result);
  } else if (operation.op == Opcode::Choose) {
    emit(Opcode::Choose, result, operand(0), operand(1), operand(2));
  } else {
    for (std::size_t i = 1; i < operation.operands.size(); ++i) {
      emit(operation.op, result, i == 1 ? operand(0) : result, operand(i));
    }
  }
}

void Assembler::emit_pick(Expr expr, const Operation& operation, Register result) {
  const std::span<const Expr> options = std::span(graph_[expr].operands).subspan(1);
  const Register index = held_in_[operation.operands[0].index];
  if (operation.op == Opcode::PickRegister) {
    emit(operation.op, result, index, options.size(), program_.tables.size());
    for (const Expr option : options) {
      program_.tables.push_back(held_in_[option.index]);
    }
    return;
  }
  const auto [table, is_new] = slot_tables_.try_emplace(expr.index, program_.slots.size());
  emit(operation.op, result, index, options.size(), table->second);
  for (std::size_t i = 0; is_new && i < options.size(); ++i) {
    const ExprNode& option = graph_[options[i]];
    program_.slots.push_back(option.op == ExprOp::Constant
                                 ? Slot{.low = option.value}
                                 : layout_[static_cast<VariableId>(option.value)]);
  }
}

Program Assembler::finish() && {
  for (Instruction& instruction : program_.code) {
    if (has_label(instruction.op)) {
      instruction.a = addresses_[instruction.a];
    }
    for (std::size_t i = 0; instruction.op == Opcode::Switch && i < instruction.c; ++i) {
      std::uint32_t& target = program_.tables[instruction.d + i];
      target = addresses_[target];
    }
  }
  program_.subroutines = subroutines_.size();
  return std::move(program_);
}

}  // namespace doxa::interpreter
