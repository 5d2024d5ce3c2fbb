#pragma once

#include <vector>

#include "doxa/model/system/interpreter/machine.hpp"

namespace doxa::interpreter {

/// Collects the routines that are wanted, and compiles them together so that they share their work.
class Compiler {
 public:
  Compiler(const System& system, const FrameLayout& layout);

  const System& system() const { return system_; }
  const FrameLayout& layout() const { return layout_; }

  /// Accepts if all the conditions hold.
  Routine test(std::vector<Expr> conditions);
  /// Stores the values in the next state, or rejects if one is out of range.
  Routine update(std::vector<Assignment> assignments);
  bool may_overflow(const Assignment& assignment) const;

  /// In rising order.
  std::vector<VariableId> inputs_read(Expr expr) const;

  Program finish() &&;

 private:
  Routine add(std::vector<Expr> conditions, std::vector<Assignment> assignments);

  const System& system_;
  const FrameLayout& layout_;
  std::vector<std::optional<std::vector<VariableId>>> inputs_;  ///< By node, if they are few.
  // Both by Routine.
  std::vector<std::vector<Expr>> conditions_{1};
  std::vector<std::vector<Assignment>> assignments_{1};
};

}  // namespace doxa::interpreter
