#pragma once

#include <utility>

#include "doxa/base/budget.hpp"

namespace doxa {

/// While it lives, work on this thread that is slow and has no budget of its own, such as one step
/// of a model, looks at this one.
class BudgetScope {
 public:
  /// With null, such work is not limited.
  explicit BudgetScope(Budget* budget) : outer_(std::exchange(current(), budget)) {}
  BudgetScope(const BudgetScope&) = delete;
  BudgetScope& operator=(const BudgetScope&) = delete;
  ~BudgetScope() { current() = outer_; }

  /// Throws Stopped if the innermost budget says so.
  static void check() {
    if (Budget* budget = current()) {
      budget->check();
    }
  }

 private:
  static Budget*& current() {
    thread_local Budget* budget = nullptr;
    return budget;
  }

  Budget* outer_;
};

}  // namespace doxa
