#pragma once

#include <functional>
#include <span>
#include <vector>

#include "doxa/model/system/circuit.hpp"

namespace doxa::sat_engine {

/// Copies gates from one circuit to another, or to the same one, with its inputs replaced. It skips
/// what constants make irrelevant, so with constants for all inputs it is a lazy evaluator.
class Substitution {
 public:
  /// Asked once for each input that is needed, by its gate.
  using Inputs = std::function<Bit(std::uint32_t)>;

  Substitution(const Circuit& from, Circuit& to) : from_(from), to_(to) {}

  /// Forgets all copies, in constant time.
  void restart(Inputs inputs);
  Bit copy(Bit root);

 private:
  struct Copy {
    std::uint32_t round = 0;
    Bit bit;
  };

  bool is_copied(Bit bit) const { return copies_[bit.gate()].round == round_; }
  Bit copied(Bit bit) const { return copies_[bit.gate()].bit.negated_if(bit.negated()); }
  bool await(Bit operand);
  void visit(std::uint32_t index);

  const Circuit& from_;
  Circuit& to_;
  Inputs inputs_;
  std::vector<Copy> copies_;
  std::vector<std::uint32_t> pending_;
  std::uint32_t round_ = 0;
};

inline Bit constant_bit(bool value) {
  return value ? Circuit::yes : Circuit::no;
}

inline bool is_constant(Bit bit) {
  return bit.gate() == 0;
}

/// Which of `inputs` must keep their value for all of `roots` to keep theirs, if every other input
/// does. The answer is small, but not always least. `values` has the value of each gate.
std::vector<bool> decisive_inputs(const Circuit& circuit, std::span<const Bit> roots,
                                  std::span<const Bit> inputs, const std::vector<bool>& values);

}  // namespace doxa::sat_engine
