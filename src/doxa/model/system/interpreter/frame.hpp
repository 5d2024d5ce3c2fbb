#pragma once

#include <optional>
#include <vector>

#include "doxa/model/system/state_layout.hpp"

namespace doxa::interpreter {

/// Where a variable lies in a frame.
struct Slot {
  std::uint32_t word = 0;
  Word mask = 0;  ///< In place, not shifted down.
  std::uint8_t shift = 0;
  bool is_input = false;
  Value low = 0;

  Word offset(const Word* frame) const { return (frame[word] & mask) >> shift; }
  Value read(const Word* frame) const { return low + offset(frame); }
  Word encode(Value value) const { return static_cast<Word>(value - low) << shift; }
};

/// Some of the bits of one word.
struct WordMask {
  std::uint32_t word = 0;
  Word mask = 0;
};

/// A condition that compares one variable with a constant.
struct Comparison {
  enum class Kind : std::uint8_t { Equal, Below };

  VariableId variable = 0;
  Kind kind = Kind::Equal;
  Value constant = 0;  ///< Within the variable's range.
  bool negated = false;
};

std::optional<Comparison> as_comparison(const System& system, Expr condition);

/// The interpreter works on a frame: a packed state, and after it a word for each input.
class FrameLayout {
 public:
  explicit FrameLayout(const System& system);

  const StateLayout& state() const { return state_; }
  std::size_t width() const { return width_; }
  const Slot& operator[](VariableId variable) const { return slots_[variable]; }
  /// The bits of `variables`, by rising word.
  std::vector<WordMask> masks(const std::vector<VariableId>& variables) const;

 private:
  StateLayout state_;
  std::vector<Slot> slots_;
  std::size_t width_;
};

}  // namespace doxa::interpreter
