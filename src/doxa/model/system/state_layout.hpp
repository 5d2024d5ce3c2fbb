#pragma once

#include <span>
#include <vector>

#include "doxa/model/system/system.hpp"

namespace doxa {

/// Where each state variable of a System lies in a packed state. It follows from the system alone,
/// so a symbolic engine in another process packs its evidence as SystemSpace would.
class StateLayout {
 public:
  /// Holds the value less the low end of its range. Inputs and constants take no bits.
  struct Field {
    std::uint32_t word = 0;
    std::uint8_t shift = 0;
    std::uint8_t bits = 0;  ///< At most 32: a field lies within one word.
    Value low = 0;
  };

  explicit StateLayout(const System& system);

  std::size_t width() const { return width_; }
  const Field& field(VariableId variable) const { return fields_[variable]; }

  /// Values are by VariableId. Those of inputs are ignored, and unpack to their low end.
  State pack(std::span<const Value> values) const;
  std::vector<Value> unpack(const Word* state) const;

 private:
  std::vector<Field> fields_;
  std::size_t width_ = 1;
};

}  // namespace doxa
