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

// Each handler ends in a jump of its own to the next, which processors predict far better than the
// one shared jump of a switch. Labels as values are an extension of GCC and Clang.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#if !defined(__clang__)
[[gnu::optimize("no-crossjumping")]]  // GCC would merge those jumps again.
#endif
bool Machine::execute(Routine routine, Word* next) {
  const Instruction* const code = program_.code.data();
  const Instruction* at = code + program_.entries[routine.index];
  const Instruction** returns = returns_.data();
  const Word* const frame = frame_;
  Value* const r = registers_.data();
  const Instruction* i = nullptr;
  // In the order of Opcode.
  // clang-format off
  static const void* const handlers[] = {
      &&on_load, &&on_field_is, &&on_field_is_not, &&on_and, &&on_or, &&on_equal, &&on_differs,
      &&on_less, &&on_at_least, &&on_add, &&on_subtract, &&on_multiply, &&on_divide, &&on_remainder,
      &&on_choose, &&on_pick_register, &&on_pick_slot, &&on_jump, &&on_jump_if_field_is,
      &&on_jump_if_field_is_not, &&on_jump_if_field_less, &&on_jump_if_field_at_least,
      &&on_jump_if_equal, &&on_jump_if_differs, &&on_jump_if_less, &&on_jump_if_at_least,
      &&on_switch, &&on_call, &&on_return, &&on_touch, &&on_check, &&on_store, &&on_store_bits,
      &&on_recall, &&on_remember, &&on_accept, &&on_reject};
  // clang-format on
  static_assert(std::size(handlers) == static_cast<std::size_t>(Opcode::Reject) + 1);
  const auto fetch = [&] {
    i = at++;
    return handlers[static_cast<std::size_t>(i->op)];
  };
  const auto jump_if = [&](bool condition) {
    if (condition) {
      at = code + i->a;
    }
  };
  goto* fetch();
on_load:
  r[i->a] = ((frame[i->b] & i->c) >> i->shift) + r[i->d];
  goto* fetch();
on_field_is:
  r[i->a] = (frame[i->b] & i->c) == i->d;
  goto* fetch();
on_field_is_not:
  r[i->a] = (frame[i->b] & i->c) != i->d;
  goto* fetch();
on_and:
  r[i->a] = r[i->b] & r[i->c];
  goto* fetch();
on_or:
  r[i->a] = r[i->b] | r[i->c];
  goto* fetch();
on_equal:
  r[i->a] = r[i->b] == r[i->c];
  goto* fetch();
on_differs:
  r[i->a] = r[i->b] != r[i->c];
  goto* fetch();
on_less:
  r[i->a] = r[i->b] < r[i->c];
  goto* fetch();
on_at_least:
  r[i->a] = r[i->b] >= r[i->c];
  goto* fetch();
on_add:
  r[i->a] = r[i->b] + r[i->c];
  goto* fetch();
on_subtract:
  r[i->a] = r[i->b] - r[i->c];
  goto* fetch();
on_multiply:
  r[i->a] = r[i->b] * r[i->c];
  goto* fetch();
on_divide:
  r[i->a] = r[i->c] == 0 ? 0 : r[i->b] / r[i->c];
  goto* fetch();
on_remainder:
  r[i->a] = r[i->c] == 0 ? 0 : r[i->b] % r[i->c];
  goto* fetch();
on_choose:
  r[i->a] = r[i->d] ^ ((r[i->c] ^ r[i->d]) & -r[i->b]);  // Without a branch to mispredict.
  goto* fetch();
on_pick_register:
  r[i->a] = is_index(r[i->b], i->c) ? r[program_.tables[i->d + r[i->b]]] : 0;
  goto* fetch();
on_pick_slot:
  r[i->a] = is_index(r[i->b], i->c) ? program_.slots[i->d + r[i->b]].read(frame) : 0;
  goto* fetch();
on_jump:
  jump_if(true);
  goto* fetch();
on_jump_if_field_is:
  jump_if((frame[i->b] & i->c) == i->d);
  goto* fetch();
on_jump_if_field_is_not:
  jump_if((frame[i->b] & i->c) != i->d);
  goto* fetch();
on_jump_if_field_less:
  jump_if((frame[i->b] & i->c) < i->d);
  goto* fetch();
on_jump_if_field_at_least:
  jump_if((frame[i->b] & i->c) >= i->d);
  goto* fetch();
on_jump_if_equal:
  jump_if(r[i->b] == r[i->c]);
  goto* fetch();
on_jump_if_differs:
  jump_if(r[i->b] != r[i->c]);
  goto* fetch();
on_jump_if_less:
  jump_if(r[i->b] < r[i->c]);
  goto* fetch();
on_jump_if_at_least:
  jump_if(r[i->b] >= r[i->c]);
  goto* fetch();
on_switch:
  if (is_index(r[i->b], i->c)) {
    at = code + program_.tables[i->d + r[i->b]];
  }
  goto* fetch();
on_call:
  if (computed_at_[i->b] != epochs_[i->c]) {
    computed_at_[i->b] = epochs_[i->c];
    *returns++ = at;
    at = code + i->a;
  }
  goto* fetch();
on_return:
  r[i->a] = r[i->b];
  at = *--returns;
  goto* fetch();
on_touch:
  touch(i->b);
  goto* fetch();
on_check:
  if (r[i->b] < r[i->c] || r[i->b] > r[i->d]) {
    return false;
  }
  goto* fetch();
on_store:
  next[i->b] = (next[i->b] & ~i->c) | (static_cast<Word>(r[i->a] - r[i->d]) << i->shift);
  goto* fetch();
on_store_bits:
  next[i->b] = (next[i->b] & ~i->c) | i->d;
  goto* fetch();
on_recall:
  switch (memos_.recall(i->b, frame, next)) {
    case MemoTable::Result::Rejected:
      return false;
    case MemoTable::Result::Accepted:
      at = code + i->a;
      break;
    case MemoTable::Result::Unknown:
      break;
  }
  goto* fetch();
on_remember:
  memos_.remember(i->b, i->c == 1 ? MemoTable::Result::Accepted : MemoTable::Result::Rejected,
                  next);
  goto* fetch();
on_accept:
  return true;
on_reject:
  return false;
}
#pragma GCC diagnostic pop

}  // namespace doxa::interpreter
