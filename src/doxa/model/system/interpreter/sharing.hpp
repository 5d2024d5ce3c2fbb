#pragma once

#include <vector>

#include "doxa/model/system/system.hpp"

namespace doxa::interpreter {

/// Decides which expressions become subroutines, whose result is kept until the frame changes.
///
/// Code is made of *units*: straight lines that compute each of their nodes once, without a branch.
/// A test is a tree of jumps with a unit at each leaf. A node that two units need is repeated in
/// both if it is cheap, and is otherwise a subroutine. So is a node inside a unit that could skip
/// much work by branching. The code is therefore linear in the size of the graph.
class Sharing {
 public:
  /// Each condition of `tests` is branched on; each list in `units` is computed as one unit.
  Sharing(const System& system, const std::vector<std::vector<Expr>>& tests,
          const std::vector<std::vector<Expr>>& units);

  bool is_subroutine(Expr expr) const { return nodes_[expr.index].is_subroutine; }
  /// Whether the code for a test of `expr`, or for its subroutine, jumps over unneeded operands.
  bool branches(Expr expr) const { return nodes_[expr.index].branches; }
  bool reads_inputs(Expr expr) const { return last_input(expr) != 0; }
  /// One more than the id of the last input that it reads; 0 if it reads none.
  std::uint32_t last_input(Expr expr) const { return nodes_[expr.index].last_input; }
  /// Roughly the instructions that it takes, if nothing is shared.
  std::uint32_t cost(Expr expr) const { return nodes_[expr.index].cost; }
  /// Whether `expr` is a Select among constants and state variables.
  bool is_table(Expr expr) const;

 private:
  struct Node {
    std::uint32_t cost = 0;
    std::uint32_t own_cost = 0;  ///< Without the operands that have other users.
    std::uint32_t users = 0;
    std::uint32_t unit = 0;  ///< 0 until a unit needs it.
    std::uint32_t last_input = 0;
    bool in_many_units = false;
    bool is_tested = false;
    bool is_subroutine = false;
    bool branches = false;
  };

  void count_users(const std::vector<std::vector<Expr>>& roots);
  void measure(Expr expr);
  void need(Expr expr, std::uint32_t unit);
  void place(Expr expr);

  const Expressions& graph_;
  const std::vector<Variable>& variables_;
  std::vector<Node> nodes_;
  std::uint32_t units_ = 0;
};

}  // namespace doxa::interpreter
