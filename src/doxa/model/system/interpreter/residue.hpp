#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/model/system/interpreter/plan.hpp"

namespace doxa::interpreter {

/// What is left of a system's expressions once all but some variables have the values that they
/// have in a machine's frame. It is small enough to hand to a SAT solver.
class Residue {
 public:
  Residue(const System& system, const FrameLayout& layout, Machine& machine)
      : system_(system), layout_(layout), machine_(machine) {}

  /// Leaves the group's variables open, and requires its conjuncts. Comes before any copy().
  void open(std::span<const Group> groups);
  Expressions& graph() { return rest_.expressions; }
  Expr copy(Expr original);
  void require(Expr condition) { required_.push_back(condition); }

  /// Sets the open variables in the machine to a random solution, if there is one.
  bool solve(Random& random);

 private:
  const System& system_;
  const FrameLayout& layout_;
  Machine& machine_;
  System rest_;
  std::vector<VariableId> originals_;  ///< By the ids in `rest_`.
  std::unordered_map<VariableId, Expr> open_;
  std::unordered_map<std::uint32_t, Expr> copies_;
  std::vector<Expr> required_;
};

}  // namespace doxa::interpreter
