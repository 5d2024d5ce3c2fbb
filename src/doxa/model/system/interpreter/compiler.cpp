#include "doxa/model/system/interpreter/compiler.hpp"

#include <algorithm>
#include <map>
#include <variant>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/interpreter/assembler.hpp"

namespace doxa::interpreter {
namespace {

/// Turns conditions into jumps. A stack of tasks stands in for recursion over the graph.
class BranchWriter {
 public:
  BranchWriter(const Compiler& compiler, const Sharing& sharing, Assembler& out)
      : system_(compiler.system()), layout_(compiler.layout()), sharing_(sharing), out_(out) {}

  /// Goes on if all the conditions hold, and otherwise jumps to `failure`.
  void require(const std::vector<Expr>& conditions, Label failure) {
    run(junction(conditions, false, failure));
  }

  void write_subroutine(Expr expr) {
    const ExprNode& node = system_.expressions[expr];
    const Register result = out_.begin_subroutine(expr);
    const auto give = [&](Expr value) {
      out_.emit(Opcode::Return, result, out_.compute({value})[0]);
    };
    if (!sharing_.branches(expr)) {
      give(expr);
    } else if (node.op == ExprOp::Select) {
      const std::vector<Label> targets = start_switch(node);
      give(Expressions::no);
      for (std::size_t i = 0; i < targets.size(); ++i) {
        out_.place(targets[i]);
        give(node.operands[i + 1]);
      }
    } else {
      const bool has_values = node.op == ExprOp::IfThenElse;
      const Label otherwise = out_.new_label();
      run({Test{has_values ? node.operands[0] : expr, false, otherwise}});
      give(has_values ? node.operands[1] : Expressions::yes);
      out_.place(otherwise);
      give(has_values ? node.operands[2] : Expressions::no);
    }
  }

 private:
  /// Jumps if the condition has the value `when`.
  struct Test {
    Expr condition;
    bool when = false;
    Label target = 0;
  };
  /// Jumps unless the bits of a word under a mask are as wanted.
  struct WordTest {
    Word mask = 0;
    Word wanted = 0;
    std::uint32_t word = 0;
    Label target = 0;
  };
  struct Jump {
    Label target = 0;
  };
  struct Place {
    Label label = 0;
  };
  using Tasks = std::vector<std::variant<Test, WordTest, Jump, Place>>;

  void run(const Tasks& tasks) {
    Tasks stack(tasks.rbegin(), tasks.rend());
    while (!stack.empty()) {
      const auto task = stack.back();
      stack.pop_back();
      if (const auto* test = std::get_if<Test>(&task)) {
        const Tasks parts = expand(*test);
        stack.insert(stack.end(), parts.rbegin(), parts.rend());
      } else if (const auto* bits = std::get_if<WordTest>(&task)) {
        out_.emit(Opcode::JumpIfFieldIsNot, bits->target, bits->word, bits->mask, bits->wanted);
      } else if (const auto* jump = std::get_if<Jump>(&task)) {
        out_.emit(Opcode::Jump, jump->target);
      } else {
        out_.place(std::get<Place>(task).label);
      }
    }
  }

  /// Jumps as soon as an operand has the value `when`. Tests of one word merge, cheap tests come
  /// first, and inputs are read last and in order, so that as many as possible go unread.
  Tasks junction(const std::vector<Expr>& operands, bool when, Label target) const {
    std::map<std::uint32_t, WordTest> by_word;
    std::vector<Expr> rest;
    for (const Expr operand : operands) {
      if (!merge_into_word_test(operand, when, by_word)) {
        rest.push_back(operand);
      }
    }
    std::ranges::stable_sort(rest, {}, [&](Expr operand) {
      return std::pair(sharing_.last_input(operand), sharing_.cost(operand));
    });
    Tasks tasks;
    for (const auto& [word, test] : by_word) {
      tasks.emplace_back(WordTest{test.mask, test.wanted, word, target});
    }
    for (const Expr operand : rest) {
      tasks.emplace_back(Test{operand, when, target});
    }
    return tasks;
  }

  bool merge_into_word_test(Expr operand, bool when,
                            std::map<std::uint32_t, WordTest>& by_word) const {
    const std::optional<Comparison> comparison = as_comparison(system_, operand);
    if (!comparison || comparison->kind != Comparison::Kind::Equal) {
      return false;
    }
    const Slot& slot = layout_[comparison->variable];
    const bool is_one_bit = (slot.mask >> slot.shift) == 1;
    if (slot.is_input || (comparison->negated != when && !is_one_bit)) {
      return false;
    }
    WordTest& test = by_word[slot.word];
    if ((test.mask & slot.mask) != 0) {
      return false;
    }
    test.mask |= slot.mask;
    test.wanted |=
        slot.encode(comparison->constant) ^ (comparison->negated != when ? slot.mask : 0);
    return true;
  }

  std::vector<Label> start_switch(const ExprNode& select) {
    std::vector<Label> targets(select.operands.size() - 1);
    std::ranges::generate(targets, [&] { return out_.new_label(); });
    out_.emit_switch(out_.compute({select.operands[0]})[0], targets);
    return targets;
  }

  /// Writes what it can of the test, and gives the tasks for the rest.
  Tasks expand(const Test& test) {
    const auto [condition, when, target] = test;
    const ExprNode& node = system_.expressions[condition];
    if (const std::optional<Comparison> comparison = as_comparison(system_, condition)) {
      write_comparison(*comparison, when, target);
      return {};
    }
    if (!sharing_.branches(condition) || out_.is_called(condition)) {
      write_leaf(test);
      return {};
    }
    if (node.op == ExprOp::Not) {
      return {Test{node.operands[0], !when, target}};
    }
    const Label end = out_.new_label();
    Tasks tasks;
    if (node.op == ExprOp::IfThenElse) {
      const Label otherwise = out_.new_label();
      tasks = {Test{node.operands[0], false, otherwise}, Test{node.operands[1], when, target},
               Jump{end}, Place{otherwise}, Test{node.operands[2], when, target}};
    } else if (node.op == ExprOp::Select) {
      const std::vector<Label> targets = start_switch(node);
      for (std::size_t i = 0; i < targets.size(); ++i) {
        tasks.insert(tasks.end(), {Jump{i == 0 && !when ? target : end}, Place{targets[i]},
                                   Test{node.operands[i + 1], when, target}});
      }
    } else if (when == (node.op == ExprOp::Or)) {
      tasks = junction(node.operands, when, target);
    } else {
      tasks = junction(node.operands, !when, end);
      if (auto* last = std::get_if<Test>(&tasks.back())) {
        *last = {last->condition, when, target};
      } else {
        tasks.emplace_back(Jump{target});
      }
    }
    tasks.emplace_back(Place{end});
    return tasks;
  }

  void write_comparison(const Comparison& comparison, bool when, Label target) {
    const Slot& slot = layout_[comparison.variable];
    const bool positive = when != comparison.negated;
    const Opcode equal = positive ? Opcode::JumpIfFieldIs : Opcode::JumpIfFieldIsNot;
    const Opcode below = positive ? Opcode::JumpIfFieldLess : Opcode::JumpIfFieldAtLeast;
    out_.touch_if_input(slot);
    out_.emit(comparison.kind == Comparison::Kind::Equal ? equal : below, target, slot.word,
              slot.mask, slot.encode(comparison.constant));
  }

  void write_leaf(const Test& test) {
    const ExprNode& node = system_.expressions[test.condition];
    if (node.op == ExprOp::Constant) {
      if ((node.value != 0) == test.when) {
        out_.emit(Opcode::Jump, test.target);
      }
      return;
    }
    const bool compares =
        !out_.is_called(test.condition) && (node.op == ExprOp::Equal || node.op == ExprOp::Less);
    const std::vector<Register> sides =
        out_.compute(compares ? node.operands : std::vector{test.condition, Expressions::no});
    Opcode op = test.when == compares ? Opcode::JumpIfEqual : Opcode::JumpIfDiffers;
    if (compares && node.op == ExprOp::Less) {
      op = test.when ? Opcode::JumpIfLess : Opcode::JumpIfAtLeast;
    }
    out_.emit(op, test.target, sides[0], sides[1]);
  }

  const System& system_;
  const FrameLayout& layout_;
  const Sharing& sharing_;
  Assembler& out_;
};

std::vector<Expr> values_of(const std::vector<Assignment>& assignments) {
  return transformed(assignments, &Assignment::value);
}

/// The constants of one word are stored at once.
void write_stores(const Compiler& compiler, const std::vector<Assignment>& assignments,
                  Assembler& out) {
  const std::vector<Register> values = out.compute(values_of(assignments));
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    const Range range = compiler.system().variables[assignments[i].variable].range;
    if (compiler.may_overflow(assignments[i])) {
      out.emit(Opcode::Check, 0, values[i], out.constant(range.low), out.constant(range.high));
    }
  }
  std::map<std::uint32_t, std::pair<Word, Word>> constants;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    const Slot& slot = compiler.layout()[assignments[i].variable];
    const ExprNode& value = compiler.system().expressions[assignments[i].value];
    if (value.op == ExprOp::Constant) {
      constants[slot.word].first |= slot.mask;
      constants[slot.word].second |= slot.encode(value.value);
    } else {
      out.emit(Opcode::Store, values[i], slot.word, slot.mask, out.constant(slot.low), slot.shift);
    }
  }
  for (const auto& [word, bits] : constants) {
    out.emit(Opcode::StoreBits, 0, word, bits.first, bits.second);
  }
}

/// The part of a routine that a memo covers.
struct Covered {
  std::optional<Memo> memo;
  std::vector<Expr> conditions;
  std::vector<Assignment> assignments;
};

/// A failed range check rejects without being remembered.
void write_covered(const Compiler& compiler, const Covered& part, BranchWriter& branches,
                   Assembler& out) {
  const std::uint32_t memo = out.add_memo(*part.memo);
  const Label refusal = out.new_label();
  const Label done = out.new_label();
  out.emit(Opcode::Recall, done, memo);
  branches.require(part.conditions, refusal);
  write_stores(compiler, part.assignments, out);
  out.emit(Opcode::Remember, 0, memo, 1);
  out.emit(Opcode::Jump, done);
  out.place(refusal);
  out.emit(Opcode::Remember, 0, memo, 0);
  out.emit(Opcode::Reject);
  out.place(done);
}

}  // namespace

Compiler::Compiler(const System& system, const FrameLayout& layout)
    : system_(system), layout_(layout), inputs_(system.expressions.size()) {
  constexpr std::size_t few = 16;
  const auto reads_few = [&](Expr expr) { return inputs_[expr.index].has_value(); };
  for (std::uint32_t index = 0; index < inputs_.size(); ++index) {
    const ExprNode& node = system.expressions[{index}];
    if (!std::ranges::all_of(node.operands, reads_few)) {
      continue;
    }
    std::vector<VariableId> read;
    if (node.op == ExprOp::Variable && system.variables[node.value].is_input) {
      read.push_back(static_cast<VariableId>(node.value));
    }
    for (const Expr operand : node.operands) {
      append_all(read, *inputs_[operand.index]);
    }
    sort_unique(read);
    if (read.size() <= few) {
      inputs_[index] = std::move(read);
    }
  }
}

std::vector<VariableId> Compiler::inputs_read(Expr expr) const {
  if (inputs_[expr.index]) {
    return *inputs_[expr.index];
  }
  std::vector<VariableId> read = system_.expressions.support({&expr, 1});
  std::erase_if(read, [&](VariableId id) { return !system_.variables[id].is_input; });
  return read;
}

Routine Compiler::add(std::vector<Expr> conditions, std::vector<Assignment> assignments) {
  if (conditions.empty() && assignments.empty()) {
    return {};
  }
  conditions_.push_back(std::move(conditions));
  assignments_.push_back(std::move(assignments));
  return {static_cast<std::uint32_t>(conditions_.size() - 1)};
}

Routine Compiler::test(std::vector<Expr> conditions) {
  std::erase(conditions, Expressions::yes);
  return add(std::move(conditions), {});
}

Routine Compiler::update(std::vector<Assignment> assignments) {
  return add({}, std::move(assignments));
}

bool Compiler::may_overflow(const Assignment& assignment) const {
  const Range allowed = system_.variables[assignment.variable].range;
  const Range possible = system_.expressions[assignment.value].range;
  return !allowed.contains(possible.low) || !allowed.contains(possible.high);
}

Program Compiler::finish() && {
  const MemoPlanner planner(system_, layout_);
  const std::size_t count = conditions_.size();
  std::vector<Covered> covered(count);
  std::vector<std::vector<Expr>> tests;
  std::vector<std::vector<Expr>> units;
  for (std::size_t routine = 0; routine < count; ++routine) {
    Covered& part = covered[routine];
    part.memo = conditions_[routine].empty() ? planner.plan(assignments_[routine], part.assignments)
                                             : planner.plan(conditions_[routine], part.conditions);
    tests.insert(tests.end(), {part.conditions, conditions_[routine]});
    units.insert(units.end(), {values_of(part.assignments), values_of(assignments_[routine])});
  }
  const Sharing sharing(system_, tests, units);
  Assembler out(system_, layout_, sharing);
  BranchWriter branches(*this, sharing, out);
  const Label failure = out.new_label();
  out.place(failure);
  out.emit(Opcode::Reject);
  for (std::size_t routine = 0; routine < count; ++routine) {
    out.begin_routine();
    branches.require(conditions_[routine], failure);
    if (covered[routine].memo) {
      write_covered(*this, covered[routine], branches, out);
    }
    write_stores(*this, assignments_[routine], out);
    out.emit(Opcode::Accept);
  }
  for (std::uint32_t index = 0; index < system_.expressions.size(); ++index) {
    if (sharing.is_subroutine({index})) {
      branches.write_subroutine({index});
    }
  }
  return std::move(out).finish();
}

}  // namespace doxa::interpreter
