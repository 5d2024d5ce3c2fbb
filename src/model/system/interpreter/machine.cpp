#include "doxa/model/system/interpreter/machine.hpp"

namespace doxa::interpreter {
namespace {

bool is_index(Value value, std::uint32_t count) {
  return static_cast<std::uint64_t>(value) < count;
}

}  // namespace

Machine::Machine(const Program& program, const FrameLayout& layout)
    : program_(program),
      state_width_(layout.state().width()),
      own_frame_(layout.width()),
      frame_(own_frame_.data()),
      registers_(program.registers),
      returns_(program.subroutines),
      computed_at_(program.registers.size()),
      touched_at_(layout.width()),
      touched_(layout.width()) {}

bool Machine::execute(Routine routine, Word* next) {
  const Instruction* const code = program_.code.data();
  const Instruction* at = code + program_.entries[routine.index];
  const Instruction** returns = returns_.data();
  const Word* const frame = frame_;
  Value* const r = registers_.data();
  const auto jump_if = [&](bool condition, std::uint32_t target) {
    if (condition) {
      at = code + target;
    }
  };
  while (true) {
    const Instruction& i = *at++;
    switch (i.op) {
      case Opcode::Load:
        r[i.a] = ((frame[i.b] & i.c) >> i.shift) + r[i.d];
        break;
      case Opcode::FieldIs:
        r[i.a] = (frame[i.b] & i.c) == i.d;
        break;
      case Opcode::FieldIsNot:
        r[i.a] = (frame[i.b] & i.c) != i.d;
        break;
      case Opcode::And:
        r[i.a] = r[i.b] & r[i.c];
        break;
      case Opcode::Or:
        r[i.a] = r[i.b] | r[i.c];
        break;
      case Opcode::Equal:
        r[i.a] = r[i.b] == r[i.c];
        break;
      case Opcode::Differs:
        r[i.a] = r[i.b] != r[i.c];
        break;
      case Opcode::Less:
        r[i.a] = r[i.b] < r[i.c];
        break;
      case Opcode::AtLeast:
        r[i.a] = r[i.b] >= r[i.c];
        break;
      case Opcode::Add:
        r[i.a] = r[i.b] + r[i.c];
        break;
      case Opcode::Subtract:
        r[i.a] = r[i.b] - r[i.c];
        break;
      case Opcode::Multiply:
        r[i.a] = r[i.b] * r[i.c];
        break;
      case Opcode::Divide:
        r[i.a] = r[i.c] == 0 ? 0 : r[i.b] / r[i.c];
        break;
      case Opcode::Remainder:
        r[i.a] = r[i.c] == 0 ? 0 : r[i.b] % r[i.c];
        break;
      case Opcode::Choose:
        r[i.a] = r[i.d] ^ ((r[i.c] ^ r[i.d]) & -r[i.b]);  // Without a branch to mispredict.
        break;
      case Opcode::PickRegister:
        r[i.a] = is_index(r[i.b], i.c) ? r[program_.tables[i.d + r[i.b]]] : 0;
        break;
      case Opcode::PickSlot:
        r[i.a] = is_index(r[i.b], i.c) ? program_.slots[i.d + r[i.b]].read(frame) : 0;
        break;
      case Opcode::Jump:
        jump_if(true, i.a);
        break;
      case Opcode::JumpIfFieldIs:
        jump_if((frame[i.b] & i.c) == i.d, i.a);
        break;
      case Opcode::JumpIfFieldIsNot:
        jump_if((frame[i.b] & i.c) != i.d, i.a);
        break;
      case Opcode::JumpIfFieldLess:
        jump_if((frame[i.b] & i.c) < i.d, i.a);
        break;
      case Opcode::JumpIfFieldAtLeast:
        jump_if((frame[i.b] & i.c) >= i.d, i.a);
        break;
      case Opcode::JumpIfEqual:
        jump_if(r[i.b] == r[i.c], i.a);
        break;
      case Opcode::JumpIfDiffers:
        jump_if(r[i.b] != r[i.c], i.a);
        break;
      case Opcode::JumpIfLess:
        jump_if(r[i.b] < r[i.c], i.a);
        break;
      case Opcode::JumpIfAtLeast:
        jump_if(r[i.b] >= r[i.c], i.a);
        break;
      case Opcode::Switch:
        if (is_index(r[i.b], i.c)) {
          at = code + program_.tables[i.d + r[i.b]];
        }
        break;
      case Opcode::Call:
        if (computed_at_[i.b] != epochs_[i.c]) {
          computed_at_[i.b] = epochs_[i.c];
          *returns++ = at;
          at = code + i.a;
        }
        break;
      case Opcode::Return:
        r[i.a] = r[i.b];
        at = *--returns;
        break;
      case Opcode::Touch:
        touch(i.b);
        break;
      case Opcode::Check:
        if (r[i.b] < r[i.c] || r[i.b] > r[i.d]) {
          return false;
        }
        break;
      case Opcode::Store:
        next[i.b] = (next[i.b] & ~i.c) | (static_cast<Word>(r[i.a] - r[i.d]) << i.shift);
        break;
      case Opcode::StoreBits:
        next[i.b] = (next[i.b] & ~i.c) | i.d;
        break;
      case Opcode::Accept:
        return true;
      case Opcode::Reject:
        return false;
      default:
        __builtin_unreachable();
    }
  }
}

}  // namespace doxa::interpreter
