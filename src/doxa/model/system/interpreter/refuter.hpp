#pragma once

#include <map>
#include <vector>

#include "doxa/model/system/interpreter/plan.hpp"

namespace doxa::interpreter {

/// Evaluates conjuncts over ranges, which can refute one before all its variables have a value.
class Refuter {
 public:
  Refuter(const System& system, const FrameLayout& layout, const Machine& machine)
      : system_(system), layout_(layout), machine_(machine) {}

  /// Whether one of `conjuncts` must be false if the variable at `depth` is among `candidates`,
  /// those before it keep their values, and those after it are free.
  bool refutes(const Group& group, const std::vector<Expr>& conjuncts, std::size_t depth,
               Range candidates);

 private:
  struct Node {
    Expr expr;
    std::vector<std::uint32_t> operands;  ///< Positions in the cone.
    std::optional<std::size_t> level;     ///< For a variable of the group.
  };

  const std::vector<Node>& cone_of(const Group& group, Expr conjunct);
  Range operator_range(const Node& node) const;

  const System& system_;
  const FrameLayout& layout_;
  const Machine& machine_;
  std::map<std::pair<const Group*, Expr>, std::vector<Node>> cones_;  ///< Made when first needed.
  std::vector<Range> ranges_;                                         ///< By position in the cone.
};

}  // namespace doxa::interpreter
