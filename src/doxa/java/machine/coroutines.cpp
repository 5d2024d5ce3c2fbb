// A thread runs on top of the host's frames, from a frame of Coroutine.begin() up. Between its
// steps those frames are a doxa.lang.Coroutine: three ordinary arrays that hold the live registers
// by their kinds, so that snapshots and the collector need not know of threads. The array of ints
// starts with the number of frames and, for each, its method, its instruction and its base.

#include <algorithm>

#include "doxa/java/machine/tracer.hpp"

namespace doxa::java {
namespace {

/// Instructions of one step after which a thread is suspected of spinning.
constexpr std::int64_t first_spin_check = 20'000;

Ref array_of(MachineState& state, std::string_view element_type, const std::vector<Word>& words) {
  const ClassId id = state.image->arrays.find(element_type)->second;
  const std::size_t length = words.size() / words_of(state.image->classes[id].element_kind);
  const Ref array = state.make_array(id, static_cast<std::int32_t>(length));
  std::ranges::copy(words, state.heap.begin() + array + array_header);
  return array;
}

/// Ends a thread's step, unless a trial is under way: then it halts that, and gives false.
bool switch_threads(MachineState& state, bool is_optional) {
  if (state.tracer != nullptr) {
    state.halt = {};
    state.fuse = is_optional ? 0 : state.fuse;
    return false;
  }
  if (is_optional && rest_is_private(state)) {
    state.set_fuse(none);
  } else {
    state.suspend();
    state.fuse = 0;
  }
  return true;
}

bool changes_nothing(const MachineState& state, Ref strand) {
  Machine trial = *state.machine;
  trial.contents().frames.clear();
  trial.record(nullptr);
  std::vector<Word> before;
  trial.snapshot(before);
  trial.call(state.image->rehearse, std::array{Value::of_ref(strand)});
  if (trial.run().kind != Halt::Kind::Returned) {
    return false;
  }
  std::vector<Word> after;
  trial.snapshot(after);
  return after == before;
}

Ref planned_steps(MachineState& state, const Value* arguments) {
  const Ref array = arguments[0].as_ref();
  const auto first = state.heap.begin() + array + array_header;
  const std::vector<Ref> strands(first, first + state.heap[array + 1]);
  return array_of(state, "int",
                  plan_steps(state, strands, arguments[1].as_ref(), arguments[2].as_bool()));
}

}  // namespace

bool Machine::Contents::advance_thread() {
  if (tracer != nullptr || fuse != none) {
    if (run_common_instructions<true>(0) || instructions_left <= 0) {
      return step();
    }
    return switch_threads(*this, true);
  }
  if (run_common_instructions<false>(spin_check) || instructions_left <= 0) {
    return step();
  }
  fuse = end_of_spin(*this, spin_gap / 2);
  spin_gap *= 4;
  spin_check = std::max<std::int64_t>(0, instructions_left - spin_gap);
  return true;
}

void Machine::Contents::set_fuse(std::uint32_t boundaries) {
  fuse = boundaries;
  spin_gap = first_spin_check;
  spin_check = std::max<std::int64_t>(0, instructions_left - spin_gap);
}

bool Machine::Contents::call_thread_intrinsic(const Instruction& instruction) {
  const auto intrinsic = static_cast<Intrinsic>(instruction.k);
  const Value* arguments = registers() + instruction.b;
  const Ref first = arguments[0].as_ref();
  if (intrinsic == Intrinsic::Resume) {
    resume(first, frames.back().base + instruction.b);
    return true;
  }
  if (intrinsic == Intrinsic::CanSwitch) {
    registers()[instruction.a] = Value::of_bool(can_switch());
  } else if (intrinsic == Intrinsic::ChangesNothing) {
    registers()[instruction.a] = Value::of_bool(changes_nothing(*this, first));
  } else if (intrinsic == Intrinsic::Plan) {
    registers()[instruction.a] = Value::of_ref(planned_steps(*this, arguments));
  } else if (intrinsic == Intrinsic::SetFuse) {
    set_fuse(first);
  } else if (intrinsic == Intrinsic::Suspend || intrinsic == Intrinsic::Offer) {
    ++frames.back().pc;
    return switch_threads(*this, intrinsic == Intrinsic::Offer);
  } else if (tracer != nullptr) {
    tracer->note(
        *this, first, first,
        intrinsic == Intrinsic::Probe ? Access::Read : static_cast<Access>(arguments[1].bits));
  }
  ++frames.back().pc;
  return true;
}

bool Machine::Contents::can_switch() const {
  return std::ranges::none_of(
      frames, [&](const Frame& frame) { return image->methods[frame.method].is_atomic; });
}

void Machine::Contents::suspend() {
  const auto lowest = std::ranges::find(frames, image->thread_base, &Frame::method);
  if (lowest == frames.end()) {
    throw InternalError("Java code that is no thread was suspended");
  }
  const std::span<const Frame> own(lowest, frames.end());
  std::vector<Word> words{static_cast<Word>(own.size())};
  std::vector<Word> references;
  std::vector<Word> doubles;
  for (const Frame& frame : own) {
    if (image->methods[frame.method].state != none) {
      throw Unsupported("waiting for another thread while a class is initialised");
    }
    words.insert(words.end(), {frame.method, frame.pc, frame.base - lowest->base});
  }
  for_live_registers(*image, own, [&](std::uint32_t slot, Liveness liveness) {
    std::array<Word, 2> halves{};
    store_wide(halves.data(), stack[slot]);
    if (liveness == Liveness::Reference) {
      references.push_back(halves[0]);
    } else {
      std::ranges::copy(halves, std::back_inserter(liveness == Liveness::Double ? doubles : words));
    }
  });
  const std::array fields{array_of(*this, "int", words),
                          array_of(*this, "java.lang.Object", references),
                          doubles.empty() ? null_ref : array_of(*this, "double", doubles)};
  const Ref coroutine = allocate(image->coroutine_class, 1 + fields.size());
  std::ranges::copy(fields, heap.begin() + coroutine + 1);
  frames.erase(lowest, frames.end());
  registers()[image->code[frames.back().pc++].a] = Value::of_ref(coroutine);
}

void Machine::Contents::resume(Ref coroutine, std::uint32_t base) {
  const auto elements = [&](std::uint32_t field) {
    return &heap[heap[coroutine + field] + array_header];
  };
  const Word* words = elements(1);
  const Word* references = elements(2);
  const Word* doubles = elements(3);
  const std::size_t lowest = frames.size();
  for (Word left = *words++; left > 0; --left, words += 3) {
    enter(words[0], base + words[2]);
    frames.back().pc = words[1];
  }
  for_live_registers(*image, std::span(frames).subspan(lowest),
                     [&](std::uint32_t slot, Liveness liveness) {
                       if (liveness == Liveness::Reference) {
                         stack[slot] = Value::of_ref(*references++);
                         return;
                       }
                       const Word*& next = liveness == Liveness::Double ? doubles : words;
                       stack[slot] = load_wide(next);
                       next += 2;
                     });
}

}  // namespace doxa::java
