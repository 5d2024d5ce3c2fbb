#pragma once

#include "doxa/base/random.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::testing {

/// Makes large, heavily shared graphs, which reach the subroutines and the memos.
class Tangle {
 public:
  Tangle(System& system, Random& random, const std::vector<Range>& ranges) : random_(random) {
    Expressions& graph = system.expressions;
    pool_ = {graph.constant(-2), graph.constant(3), graph.constant(70)};
    for (const Range range : ranges) {
      pool_.push_back(system.read(system.add_variable({"v", {}, range})));
    }
    while (pool_.size() < 120) {
      const auto op = static_cast<ExprOp>(2 + random.below(12));
      const Expr made = graph.make(op, {pick(), pick(), pick(), pick()});
      const Range range = graph[made].range;
      if (range.low < range.high && range.high - range.low < 1000000) {
        pool_.push_back(made);
      }
    }
  }

  /// Favours the later, deeper nodes.
  Expr pick() { return pool_[pool_.size() - 1 - random_.below(1 + random_.below(pool_.size()))]; }

 private:
  Random& random_;
  std::vector<Expr> pool_;
};

}  // namespace doxa::testing
