#include "doxa/model/system/lanes/line_writer.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace doxa::interpreter {
namespace {

/// Leaves out the least 32-bit number, whose quotient by -1 would overflow.
constexpr Range lane_range{-0x7fffffff, 0x7fffffff};

LaneOp lane_op_for(ExprOp op) {
  static const std::map<ExprOp, LaneOp> ops = {
      {ExprOp::Or, LaneOp::Or},
      {ExprOp::Equal, LaneOp::Equal},
      {ExprOp::Less, LaneOp::Less},
      {ExprOp::IfThenElse, LaneOp::Choose},
      {ExprOp::Add, LaneOp::Add},
      {ExprOp::Subtract, LaneOp::Subtract},
      {ExprOp::Multiply, LaneOp::Multiply},
      {ExprOp::Divide, LaneOp::Divide},
      {ExprOp::Remainder, LaneOp::Remainder},
      {ExprOp::Select, LaneOp::ChooseIfIs},
  };
  return ops.at(op);
}

std::optional<Comparison> as_equality(const System& system, Expr condition) {
  const std::optional<Comparison> comparison = as_comparison(system, condition);
  return comparison && comparison->kind == Comparison::Kind::Equal ? comparison : std::nullopt;
}

}  // namespace

LineWriter::LineWriter(const FrameLayout& layout)
    : layout_(layout), registers_(layout.state().width()) {}

std::optional<Line> LineWriter::write(const System& system, const std::vector<Expr>& conditions,
                                      const std::vector<Assignment>& assignments) {
  std::set<Expr> pending(conditions.begin(), conditions.end());
  for (const Assignment& assignment : assignments) {
    pending.insert(assignment.value);
  }
  std::map<Expr, Recipe> recipes;
  while (!pending.empty()) {
    const Expr expr = pending.extract(std::prev(pending.end())).value();
    const Range range = system.expressions[expr].range;
    if (!lane_range.contains(range.low) || !lane_range.contains(range.high)) {
      return std::nullopt;
    }
    const Recipe& recipe = recipes[expr] = recipe_for(system, expr);
    pending.insert(recipe.operands.begin(), recipe.operands.end());
  }

  std::multimap<Expr, Word> outcomes;
  for (const Expr condition : conditions) {
    outcomes.emplace(condition, outcomes.size());
  }
  line_ = {.outcomes = conditions.size()};
  held_in_.clear();
  for (const auto& [expr, recipe] : recipes) {
    const Operand value = compute(system.expressions[expr], recipe);
    held_in_[expr.index] = value;
    // Testing a condition at once frees its register.
    for (auto [outcome, end] = outcomes.equal_range(expr); outcome != end; ++outcome) {
      emit({.op = LaneOp::Test, .a = value, .constant = outcome->second});
    }
  }
  store(system, assignments);
  assign_registers();
  return std::move(line_);
}

LaneInstruction LineWriter::field_test(const Comparison& comparison) const {
  const Slot& slot = layout_[comparison.variable];
  return {.op = comparison.negated ? LaneOp::FieldIsNot : LaneOp::FieldIs,
          .a = slot.word,
          .mask = slot.mask,
          .constant = slot.encode(comparison.constant)};
}

LineWriter::Recipe LineWriter::recipe_for(const System& system, Expr expr) const {
  const ExprNode& node = system.expressions[expr];
  if (node.operands.empty()) {
    return {};
  }
  if (const std::optional<Comparison> equality = as_equality(system, expr)) {
    return {LaneOp::And, {field_test(*equality)}};
  }
  if (node.op == ExprOp::And) {
    return recipe_for_conjunction(system, node);
  }
  if (node.op != ExprOp::Not) {
    return {lane_op_for(node.op), {}, node.operands};
  }
  const ExprNode& negated = system.expressions[node.operands[0]];
  if (negated.op == ExprOp::Equal || negated.op == ExprOp::Less) {
    return {negated.op == ExprOp::Equal ? LaneOp::Differs : LaneOp::AtLeast, {}, negated.operands};
  }
  return {LaneOp::Equal, {}, {node.operands[0], Expressions::no}};
}

// The variables of one word are compared with their constants at once.
LineWriter::Recipe LineWriter::recipe_for_conjunction(const System& system,
                                                      const ExprNode& node) const {
  Recipe recipe{LaneOp::And};
  for (const Expr operand : node.operands) {
    const std::optional<Comparison> equality = as_equality(system, operand);
    if (!equality || equality->negated) {
      recipe.operands.push_back(operand);
      continue;
    }
    const LaneInstruction test = field_test(*equality);
    const auto partner = std::ranges::find_if(recipe.field_tests, [&](const auto& other) {
      return other.a == test.a && (other.mask & test.mask) == 0;
    });
    if (partner == recipe.field_tests.end()) {
      recipe.field_tests.push_back(test);
    } else {
      partner->mask |= test.mask;
      partner->constant |= test.constant;
    }
  }
  return recipe;
}

LineWriter::Operand LineWriter::compute(const ExprNode& node, const Recipe& recipe) {
  if (node.op == ExprOp::Constant) {
    return constant(node.value);
  }
  if (node.op == ExprOp::Variable) {
    const Slot& slot = layout_[static_cast<VariableId>(node.value)];
    return emit({.op = LaneOp::Load,
                 .a = slot.word,
                 .mask = slot.mask,
                 .constant = static_cast<Word>(slot.low),
                 .shift = slot.shift});
  }

  std::vector<Operand> operands;
  operands.reserve(recipe.field_tests.size() + recipe.operands.size());
  for (const LaneInstruction& test : recipe.field_tests) {
    operands.push_back(emit(test));
  }
  for (const Expr operand : recipe.operands) {
    operands.push_back(held_in_.at(operand.index));
  }
  if (recipe.op == LaneOp::Choose) {
    return emit({recipe.op, operands[0], operands[1], operands[2]});
  }
  const bool selects = recipe.op == LaneOp::ChooseIfIs;
  Operand value = selects ? constant(0) : operands[0];
  for (Word i = 1; i < operands.size(); ++i) {
    value = selects ? emit({recipe.op, operands[0], operands[i], value, 0, i - 1})
                    : emit({recipe.op, value, operands[i]});
  }
  return value;
}

// The constants of one word are stored at once.
void LineWriter::store(const System& system, const std::vector<Assignment>& assignments) {
  std::vector<Operand>& words = line_.next_words;
  words.resize(layout_.state().width());
  std::iota(words.begin(), words.end(), Operand{0});
  std::map<std::uint32_t, LaneInstruction> constants;
  for (const auto& [variable, value] : assignments) {
    const Slot& slot = layout_[variable];
    const ExprNode& node = system.expressions[value];
    if (node.op == ExprOp::Constant) {
      constants[slot.word].mask |= slot.mask;
      constants[slot.word].constant |= slot.encode(node.value) & slot.mask;
    } else {
      words[slot.word] = emit({.op = LaneOp::Store,
                               .a = words[slot.word],
                               .b = held_in_.at(value.index),
                               .mask = slot.mask,
                               .constant = static_cast<Word>(slot.low),
                               .shift = slot.shift});
    }
  }
  for (auto& [word, instruction] : constants) {
    instruction.op = LaneOp::StoreBits;
    instruction.a = words[word];
    words[word] = emit(instruction);
  }
}

LineWriter::Operand LineWriter::emit(const LaneInstruction& instruction) {
  line_.code.push_back(instruction);
  return first_result + static_cast<Operand>(line_.code.size() - 1);
}

LineWriter::Operand LineWriter::constant(Value value) {
  const auto [found, is_new] = constants_.try_emplace(value, registers_.size());
  if (is_new) {
    registers_.push_back(static_cast<Lane>(value));
  }
  return found->second;
}

// From the last instruction to the first: a result takes a register at its last use, and gives it
// up where it is computed. So few registers are in use, and they stay in the first-level cache.
void LineWriter::assign_registers() {
  std::vector<Operand> unused(temporaries_.rbegin(), temporaries_.rend());
  std::vector<std::optional<Operand>> homes(line_.code.size());
  const auto place = [&](Operand& operand) {
    if (operand < first_result) {
      return;
    }
    std::optional<Operand>& home = homes[operand - first_result];
    if (!home && unused.empty()) {
      home = temporaries_.emplace_back(registers_.size());
      registers_.push_back(0);
    } else if (!home) {
      home = unused.back();
      unused.pop_back();
    }
    operand = *home;
  };
  std::ranges::for_each(line_.next_words, place);
  for (std::size_t i = line_.code.size(); i-- > 0;) {
    LaneInstruction& instruction = line_.code[i];
    instruction.result = first_result + static_cast<Operand>(i);
    for (Operand* operand : {&instruction.result, &instruction.a, &instruction.b, &instruction.c}) {
      place(*operand);
    }
    unused.push_back(instruction.result);
  }
}

}  // namespace doxa::interpreter
