#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "doxa/model/system/circuit.hpp"

namespace doxa {

/// Turns the parts of a circuit that are asked for into clauses. A gate is defined only in the
/// direction in which it is used (Plaisted and Greenbaum), so a solution fixes the inputs, and the
/// values of the other gates must be computed from those.
class Clauses {
 public:
  /// The circuit may go on growing.
  explicit Clauses(const Circuit& circuit) : circuit_(circuit) {}

  /// A DIMACS literal that implies `bit`. For an input the two are equivalent.
  int literal(Bit bit);
  void require(Bit bit);
  void require_any(std::span<const Bit> bits);

  /// The gate as a literal, which for an input is positive; 0 if no clause mentions it.
  int literal_of(std::uint32_t gate) const;
  int variable_count() const { return variable_count_; }
  /// The clauses made since the last call, each ended by 0.
  std::vector<int> take();

 private:
  int refer_to(Bit bit);
  void add_clause(int first, std::span<const Bit> rest);
  void add_as_clause(Bit bit);
  void define_pending();
  void define(Bit bit);
  std::vector<Bit> spread(Bit conjunction) const;

  const Circuit& circuit_;
  std::vector<int> by_gate_;
  std::vector<bool> defined_;  ///< By the code of a bit.
  std::vector<Bit> pending_;
  std::vector<int> literals_;
  int variable_count_ = 0;
};

}  // namespace doxa
