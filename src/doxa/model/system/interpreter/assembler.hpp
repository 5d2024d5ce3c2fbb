#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/model/system/interpreter/machine.hpp"
#include "doxa/model/system/interpreter/sharing.hpp"

namespace doxa::interpreter {

/// A place in the code, which may be named before it is reached.
using Label = std::uint32_t;
using Register = std::uint32_t;

/// Writes instructions, keeps labels and registers, and makes the straight lines of Sharing.
class Assembler {
 public:
  Assembler(const System& system, const FrameLayout& layout, const Sharing& sharing);

  void emit(Opcode op, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0,
            std::uint32_t d = 0, std::uint8_t shift = 0);
  Label new_label();
  void place(Label label);
  /// Starts the next Routine here.
  void begin_routine();
  /// Jumps to targets[r[index]], or goes on if there is no such target.
  void emit_switch(Register index, const std::vector<Label>& targets);
  void touch_if_input(const Slot& slot);

  std::uint32_t add_memo(const Memo& memo);

  Register constant(Value value);
  /// Starts the subroutine for `expr`, and gives the register for its result.
  Register begin_subroutine(Expr expr);
  /// Whether `expr` is to be called here: it is a subroutine, but not the one being written.
  bool is_called(Expr expr) const { return sharing_.is_subroutine(expr) && expr != current_; }
  /// Computes `roots` in one straight line. The registers last until the next line.
  std::vector<Register> compute(const std::vector<Expr>& roots);

  Program finish() &&;

 private:
  struct Subroutine {
    Label label = 0;
    Register result = 0;
  };
  /// One instruction's worth of a node.
  struct Operation {
    Opcode op = Opcode::Load;
    std::vector<Expr> operands;
    std::optional<Comparison> comparison;
  };

  Register new_register(Value value = 0);
  const Subroutine& subroutine(Expr expr);
  Operation choose_operation(Expr expr) const;
  void emit_operation(Expr expr, const Operation& operation, Register result);
  void emit_pick(Expr expr, const Operation& operation, Register result);

  const System& system_;
  const Expressions& graph_;
  const FrameLayout& layout_;
  const Sharing& sharing_;
  Program program_;
  std::vector<std::uint32_t> addresses_;  ///< By Label.
  std::unordered_map<Value, Register> constants_;
  std::unordered_map<std::uint32_t, Subroutine> subroutines_;
  std::unordered_map<std::uint32_t, std::uint32_t> slot_tables_;  ///< By Select node.
  std::vector<Register> temporaries_;  ///< All lines share them, since calls come first.
  std::vector<Register> held_in_;      ///< By node, within the current line.
  Expr current_;
};

}  // namespace doxa::interpreter
