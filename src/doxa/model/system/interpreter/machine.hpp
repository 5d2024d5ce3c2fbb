#pragma once

#include <span>
#include <vector>

#include "doxa/model/system/interpreter/memo.hpp"

namespace doxa::interpreter {

/// In the comments, r is the register file, and "field" is frame[b] & c.
enum class Opcode : std::uint8_t {
  Load,        ///< r[a] = (field >> shift) + r[d]
  FieldIs,     ///< r[a] = field == d
  FieldIsNot,  ///< r[a] = field != d
  And,         ///< r[a] = r[b] & r[c], and likewise down to Remainder.
  Or,
  Equal,
  Differs,
  Less,
  AtLeast,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Choose,        ///< r[a] = r[b] ? r[c] : r[d]
  PickRegister,  ///< r[a] = r[b] < c ? r[tables[d + r[b]]] : 0
  PickSlot,      ///< The same, reading slots[d + r[b]] in the frame.

  Jump,           ///< To a, as do all jumps.
  JumpIfFieldIs,  ///< These four compare the field with d.
  JumpIfFieldIsNot,
  JumpIfFieldLess,
  JumpIfFieldAtLeast,
  JumpIfEqual,  ///< These four compare r[b] with r[c].
  JumpIfDiffers,
  JumpIfLess,
  JumpIfAtLeast,
  Switch,  ///< To tables[d + r[b]] if r[b] < c.
  Call,    ///< To a, unless r[b] was computed for this state (c = 0) or these inputs (c = 1).
  Return,  ///< r[a] = r[b], and back to the caller.

  Touch,      ///< Notes that the input in word b is read.
  Check,      ///< Rejects unless r[c] <= r[b] <= r[d].
  Store,      ///< next[b] gets (r[a] - r[d]) << shift under the mask c.
  StoreBits,  ///< next[b] gets d under the mask c.
  Recall,     ///< If the result of memo b is known, rejects, or stores it and jumps to a.
  Remember,   ///< Keeps the result of memo b, which is to accept if c is 1.
  Accept,
  Reject,
};

struct Instruction {
  Opcode op = Opcode::Reject;
  std::uint8_t shift = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t d = 0;
};

/// A piece of code that accepts or rejects. The default one accepts at once.
struct Routine {
  std::uint32_t index = 0;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<std::uint32_t> entries;  ///< Addresses, by Routine.
  std::vector<std::uint32_t> tables;
  std::vector<Slot> slots;
  std::vector<Memo> memos;
  std::vector<Value> registers;  ///< As they start: constants have their value.
  std::size_t subroutines = 0;   ///< Bounds the depth of calls.
};

/// Runs a program on one frame at a time. Each thread has its own.
class Machine {
 public:
  Machine(const Program& program, const FrameLayout& layout);

  const Word* frame() const { return frame_; }
  /// Copies `state` into the machine's own frame.
  void load(const Word* state) {
    Word* own = own_frame_.data();
    for (std::size_t i = 0; i < state_width_; ++i) {
      own[i] = state[i];
    }
    borrow(own);
  }
  /// Reads `state` where it lies, which is enough for routines that read no input.
  void borrow(const Word* state) {
    frame_ = state;
    ++epochs_[0];
    forget_inputs();
  }
  /// Changes the machine's own frame, which must be the one in use.
  void set(const Slot& slot, Value value) {
    own_frame_[slot.word] = (own_frame_[slot.word] & ~slot.mask) | slot.encode(value);
    epochs_[0] += slot.is_input ? 0 : 1;
    forget_inputs();
  }

  bool test(Routine routine) { return run(routine, nullptr); }
  /// An update that rejects may have stored some of its values.
  bool run(Routine routine, Word* next) { return routine.index == 0 || execute(routine, next); }

  /// The words of the inputs read since the frame last changed, in the order of their first
  /// reading.
  std::span<const std::uint32_t> touched() const { return {touched_.data(), touched_count_}; }
  void touch(std::uint32_t word) {
    if (touched_at_[word] != epochs_[1]) {
      touched_at_[word] = epochs_[1];
      touched_[touched_count_++] = word;
    }
  }
  /// Drops what was computed from the inputs, so that touched() starts afresh.
  void forget_inputs() {
    ++epochs_[1];
    touched_count_ = 0;
  }

 private:
  bool execute(Routine routine, Word* next);

  const Program& program_;
  std::size_t state_width_;
  std::vector<Word> own_frame_;
  const Word* frame_;
  std::vector<Value> registers_;
  std::vector<const Instruction*> returns_;
  /// They count the changes of the state, and of the whole frame.
  std::uint64_t epochs_[2] = {1, 1};
  std::vector<std::uint64_t> computed_at_;  ///< By register.
  std::vector<std::uint64_t> touched_at_;   ///< By word.
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
  MemoTable memos_{program_.memos};
};

}  // namespace doxa::interpreter
