#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace doxa {

/// A gate of a Circuit, or its negation.
struct Bit {
  std::uint32_t code = 0;  ///< Twice the gate's index, plus 1 if negated.

  std::uint32_t gate() const { return code >> 1; }
  bool negated() const { return (code & 1) != 0; }
  Bit operator!() const { return {code ^ 1}; }
  Bit negated_if(bool negate) const { return {code ^ (negate ? 1U : 0U)}; }
  /// The bit's value, given that of each gate.
  bool value_in(const std::vector<bool>& gates) const { return gates[gate()] != negated(); }
  auto operator<=>(const Bit&) const = default;
};

/// A Boolean circuit with structural hashing and constant folding. Operands have smaller indices
/// than their users.
class Circuit {
 public:
  enum class Kind : std::uint8_t { False, Input, And, Xor, IfThenElse };

  struct Gate {
    Kind kind = Kind::False;
    Bit operands[3] = {};

    /// The operands that this kind of gate has.
    std::span<const Bit> used_operands() const;
    bool operator==(const Gate&) const = default;
  };

  static constexpr Bit no{0};
  static constexpr Bit yes{1};

  Circuit();

  const Gate& operator[](std::uint32_t gate) const { return gates_[gate]; }
  std::size_t size() const { return gates_.size(); }

  Bit input();
  Bit both(Bit left, Bit right);
  Bit either(Bit left, Bit right) { return !both(!left, !right); }
  Bit implies(Bit left, Bit right) { return !both(left, !right); }
  Bit differ(Bit left, Bit right);
  Bit if_then_else(Bit condition, Bit then, Bit otherwise);
  /// These two build balanced trees.
  Bit all(std::span<const Bit> bits);
  Bit any(std::span<const Bit> bits);
  /// The builder for the kind of `gate`, which has operands.
  Bit make(const Gate& gate);

  /// The gates that `roots` depend on, their own included, by rising index.
  std::vector<std::uint32_t> cone(std::span<const Bit> roots) const;
  /// Bits, none of them a plain And gate, whose conjunction is `root`.
  std::vector<Bit> conjuncts(Bit root) const;
  /// The value of a gate that is no input, given the values of the earlier gates.
  bool evaluate(std::uint32_t gate, const std::vector<bool>& values) const;

 private:
  Bit intern(const Gate& gate);
  std::uint32_t& slot_of(const Gate& gate);

  std::vector<Gate> gates_;
  std::vector<std::uint32_t> index_;  ///< Open addressing; 0 marks a free slot.
};

}  // namespace doxa
