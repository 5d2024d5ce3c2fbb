#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/system/circuit.hpp"

namespace doxa {

/// CaDiCaL, asked in terms of a circuit. It is incremental: the circuit may grow between calls,
/// and only the gates that a question depends on become clauses.
class SatSolver {
 public:
  /// With a budget, solving throws Stopped when it runs out.
  explicit SatSolver(const Circuit& circuit, Budget* budget = nullptr);
  ~SatSolver();

  void require(Bit bit);
  void require_any(std::span<const Bit> bits);
  /// The same, for the next question alone.
  void require_any_once(std::span<const Bit> bits);
  /// The value to try first for an input.
  void prefer(Bit input);

  bool solve(std::span<const Bit> assumptions = {});
  /// Nothing if that many conflicts did not settle the question. Asking again goes on from there.
  std::optional<bool> solve_within(int conflicts, std::span<const Bit> assumptions);

  // These read the last answer, and must come before any other call.

  /// The value of an input in the solution.
  bool value(Bit input) const;
  /// The value of every gate in the solution.
  std::vector<bool> values() const;
  /// Whether the proof that there is no solution used this assumption.
  bool needed(Bit assumption) const;

 private:
  struct Backend;
  std::unique_ptr<Backend> backend_;
};

}  // namespace doxa
