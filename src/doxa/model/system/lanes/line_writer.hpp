#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "doxa/model/system/interpreter/frame.hpp"
#include "doxa/model/system/lanes/lane_machine.hpp"

namespace doxa::interpreter {

/// Compiles expressions that read no input to lines, which all share one file of registers.
class LineWriter {
 public:
  explicit LineWriter(const FrameLayout& layout);

  /// A line with an outcome for each of `conditions`, which also carries out `assignments`. Nothing
  /// if some value may not fit in a lane.
  std::optional<Line> write(const System& system, const std::vector<Expr>& conditions,
                            const std::vector<Assignment>& assignments = {});
  /// What each register holds at first: only those of constants matter.
  const std::vector<Lane>& registers() const { return registers_; }

 private:
  /// A register, or until registers are assigned, the result of an instruction of this line.
  using Operand = std::uint32_t;
  static constexpr Operand first_result = 1U << 31;

  /// How a node is computed: from tests of the state's words, and from other nodes.
  struct Recipe {
    LaneOp op = LaneOp::Load;
    std::vector<LaneInstruction> field_tests;
    std::vector<Expr> operands;
  };

  Recipe recipe_for(const System& system, Expr expr) const;
  Recipe recipe_for_conjunction(const System& system, const ExprNode& node) const;
  LaneInstruction field_test(const Comparison& comparison) const;
  Operand compute(const ExprNode& node, const Recipe& recipe);
  void store(const System& system, const std::vector<Assignment>& assignments);
  Operand emit(const LaneInstruction& instruction);
  Operand constant(Value value);
  void assign_registers();

  const FrameLayout& layout_;
  std::vector<Lane> registers_;
  std::map<Value, Operand> constants_;
  std::vector<Operand> temporaries_;
  Line line_;
  std::unordered_map<std::uint32_t, Operand> held_in_;  ///< By node.
};

}  // namespace doxa::interpreter
