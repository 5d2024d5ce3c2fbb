#pragma once

#include <memory>
#include <vector>

#include "doxa/model/system/circuit.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {

/// The bit-level form of a System, which the BDD and SAT engines share. A variable is its value
/// less the low end of its range, in binary; arithmetic is on bit vectors as wide as the ranges
/// need. Expressions are encoded when first asked for.
class Encoding {
 public:
  /// Least significant bit first.
  using Bits = std::vector<Bit>;

  /// What an assignment stores.
  struct Stored {
    Bits bits;     ///< As many as the variable has. Meaningless unless `in_range`.
    Bit in_range;  ///< The value fits the variable.
  };

  explicit Encoding(const System& system);
  ~Encoding();

  const System& system() const;
  Circuit& circuit();

  /// The circuit inputs that stand for a state or input variable; none if it has one value.
  const Bits& bits(VariableId variable) const;
  /// The variable's bits spell a value of its range. Everything below assumes that they do.
  Bit in_domain(VariableId variable);
  Bit condition(Expr expr);
  Stored stored(const Assignment& assignment);

 private:
  struct Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace doxa
