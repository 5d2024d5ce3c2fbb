#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {

/// Draws varied solutions of a condition with a SAT solver, for when guessing would be hopeless.
/// A draw depends on the generator alone, not on earlier draws.
class Sampler {
 public:
  Sampler(const System& system, Expr condition);
  ~Sampler();

  /// A value for every variable, by VariableId; nothing if the condition has no solution.
  std::optional<std::vector<Value>> draw(Random& random);

 private:
  struct Solver;
  std::unique_ptr<Solver> solver_;
};

}  // namespace doxa
