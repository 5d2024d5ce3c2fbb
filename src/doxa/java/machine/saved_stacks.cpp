// Checks the stack of a thread that has been read from text. Each frame must be where its caller
// could have put it, and each reference of the class that its next readers rely on.

#include <set>

#include "doxa/java/machine/state.hpp"

namespace doxa::java {
namespace {

bool is_call_of(const Image& image, const Instruction& call, MethodId callee) {
  const auto implements = [&](const ClassLayout& layout) {
    return call.k < layout.methods.size() && layout.methods[call.k] == callee;
  };
  return call.op == Op::CallVirtual
             ? std::ranges::any_of(image.classes, implements)
             : (call.op == Op::Call || call.op == Op::CallOn) && call.k == callee;
}

bool can_stop_at(const Image& image, const Frame& frame) {
  const Instruction& before = image.code[frame.pc - 1];
  const auto intrinsic = static_cast<Intrinsic>(before.k);
  return image.methods[frame.method].is_users
             ? is_boundary(image, frame.pc)
             : before.op == Op::CallIntrinsic &&
                   (intrinsic == Intrinsic::Suspend || intrinsic == Intrinsic::Offer);
}

bool are_nested(const Image& image, std::span<const Frame> frames) {
  for (std::size_t depth = 0; depth < frames.size(); ++depth) {
    const Frame& frame = frames[depth];
    if (frame.method >= image.methods.size() || frame.pc - image.methods[frame.method].start >=
                                                    image.methods[frame.method].written.size()) {
      return false;
    }
    if (depth > 0) {
      const Instruction& call = image.code[frames[depth - 1].pc];
      if (!is_call_of(image, call, frame.method) || frame.base != frames[depth - 1].base + call.b) {
        return false;
      }
    }
  }
  return frames[0].method == image.thread_base && frames[0].base == 0 &&
         can_stop_at(image, frames.back());
}

/// Follows every path from the frame's instruction until the register is written.
bool suits_its_readers(const MachineState& state, const Frame& frame, std::uint32_t index,
                       Ref object) {
  const Image& image = *state.image;
  const MethodCode& method = image.methods[frame.method];
  const auto is_a = [&](ClassId id) { return id != none && state.class_of(object).is_a[id] != 0; };
  std::set<std::uint32_t> met;
  for (std::vector<std::uint32_t> open{frame.pc}; !open.empty();) {
    const std::uint32_t pc = open.back();
    open.pop_back();
    if (!met.insert(pc).second || method.before(pc, index) == Liveness::Dead) {
      continue;
    }
    for (const ReferenceRead& read :
         std::ranges::equal_range(method.reads, pc, {}, &ReferenceRead::pc)) {
      if (read.index == index && !is_a(read.type)) {
        return false;
      }
    }
    const Instruction& instruction = image.code[pc];
    const bool fails = instruction.op == Op::Cast && instruction.b == index && !is_a(instruction.k);
    for_successors(image, method, pc,
                   [&](std::uint32_t next, std::uint32_t written, bool is_handler) {
                     if (written != index && (is_handler || !fails)) {
                       open.push_back(next);
                     }
                   });
  }
  return true;
}

}  // namespace

bool Machine::Contents::is_valid_coroutine(Ref coroutine) const {
  const auto elements = [&](std::uint32_t field, std::uint32_t width) {
    const Ref array = heap[coroutine + field];
    return array == null_ref
               ? std::span<const Word>()
               : std::span(heap).subspan(array + array_header, heap[array + 1] * width);
  };
  const std::span<const Word> words = elements(1, 1);
  const std::span<const Word> references = elements(2, 1);
  if (words.empty() || words[0] == 0 || words[0] > max_call_depth || words.size() <= 3 * words[0]) {
    return false;
  }
  std::vector<Frame> saved;
  for (std::size_t at = 1; saved.size() < words[0]; at += 3) {
    saved.push_back({words[at], words[at + 1], words[at + 2]});
  }
  if (!are_nested(*image, saved)) {
    return false;
  }
  std::array<std::size_t, 4> counts{};
  bool is_typed = true;
  for_live_registers(*image, saved, [&](std::uint32_t slot, Liveness liveness) {
    const std::size_t index = counts[static_cast<int>(liveness)]++;
    if (liveness == Liveness::Reference && index < references.size() &&
        references[index] != null_ref) {
      const Frame& frame = *(std::ranges::upper_bound(saved, slot, {}, &Frame::base) - 1);
      is_typed = is_typed && suits_its_readers(*this, frame, slot - frame.base, references[index]);
    }
  });
  const auto count = [&](Liveness liveness) { return counts[static_cast<int>(liveness)]; };
  return is_typed && words.size() == 1 + 3 * saved.size() + 2 * count(Liveness::Plain) &&
         references.size() == count(Liveness::Reference) &&
         elements(3, 2).size() == 2 * count(Liveness::Double);
}

}  // namespace doxa::java
