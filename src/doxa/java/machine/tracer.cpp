#include "doxa/java/machine/tracer.hpp"

#include <bit>

namespace doxa::java {
namespace {

void note_access(MachineState& state, const Instruction& i, const Value* r) {
  const bool is_read = i.op == Op::GetField || i.op == Op::GetWideField || i.op == Op::GetStatic ||
                       i.op == Op::GetWideStatic || i.op == Op::GetElement ||
                       i.op == Op::GetWideElement;
  const Access access = is_read ? Access::Read : Access::Write;
  if (i.op == Op::Initialise && !state.has_begun(i.k)) {
    state.tracer->note(state, null_ref, state.statics() + state.image->methods[i.k].state, access);
  }
  if (i.op < Op::GetField || i.op > Op::PutReferenceElement ||
      (i.op < Op::GetElement && is_read && i.c != 0)) {
    return;
  }
  const Ref object = r[i.b].as_ref();
  if (i.op >= Op::GetStatic && i.op <= Op::PutWideStatic) {
    state.tracer->note(state, null_ref, state.statics() + i.k, access);
  } else if (object != null_ref && i.op < Op::GetStatic) {
    state.tracer->note(state, object, object + i.k, access);
  } else if (object != null_ref && r[i.c].as_ref() < state.heap[object + 1]) {
    state.note_elements(object, r[i.c].as_ref(), 1, access);
  }
}

/// A trial of the running thread alone, which halts where the thread ends.
MachineState& rest_of_thread(Tracer& tracer, MachineState& state, std::int64_t instructions) {
  MachineState& trial = tracer.copy(state, 0, state);
  trial.frames.erase(trial.frames.begin(),
                     std::ranges::find(trial.frames, state.image->thread_base, &Frame::method));
  trial.instructions_left = instructions;
  trial.fuse = none;
  return trial;
}

/// What a thread does to its own objects commutes with all that other threads do. So does giving up
/// a lock, when it is moved earlier, unless they can ask whether it is held (Lipton, 1975).
class Privacy : public Tracer {
 public:
  explicit Privacy(MachineState& state) : state_(state) {}

  bool passes_boundary(MachineState& /*trial*/) override { return is_private; }

  void note(MachineState& /*trial*/, Ref object, std::uint32_t /*address*/,
            Access access) override {
    if (!is_private || object >= state_.top ||
        (access == Access::Release && !state_.image->has_probes)) {
      return;
    }
    if (object >= state_.statics() && shared_.empty()) {
      shared_ = state_.shared_objects();
    }
    is_private = object >= state_.statics() && !shared_[object];
  }

  bool is_private = true;

 private:
  MachineState& state_;
  std::vector<bool> shared_;
};

class Spin : public Tracer {
 public:
  bool passes_boundary(MachineState& trial) override {
    ++passed_;
    boundary = detector_.has_repeated(trial) ? passed_ : none;
    return boundary == none;
  }

  void note(MachineState& /*trial*/, Ref /*object*/, std::uint32_t /*address*/,
            Access /*access*/) override {}

  std::uint32_t boundary = none;

 private:
  SpinDetector detector_;
  std::uint32_t passed_ = 0;
};

}  // namespace

bool is_boundary(const Image& image, std::uint32_t pc) {
  const Instruction& i = image.code[pc];
  switch (i.op) {
    case Op::GetField:
    case Op::GetWideField:
    case Op::GetStatic:
    case Op::GetWideStatic:
      return i.c == 0;
    case Op::Jump:
      return i.k <= pc;
    case Op::CallIntrinsic:
      return static_cast<Intrinsic>(i.k) == Intrinsic::Clone;
    default:
      return is_observable(i.op);
  }
}

MachineState& Tracer::copy(MachineState& owner, std::size_t index, const MachineState& from) {
  if (owner.trials.size() <= index) {
    owner.trials.push_back(std::make_unique<Machine>(*from.machine));
  } else {
    *owner.trials[index] = *from.machine;
  }
  MachineState& trial = owner.trials[index]->contents();
  trial.tracer = this;
  trial.events = nullptr;
  trial.collect_at = none;
  return trial;
}

bool SpinDetector::has_repeated(MachineState& trial) {
  constexpr std::uint32_t first_mark = 32;
  if (trial.image->code[trial.frames.back().pc].op != Op::Jump || ++jumps_ < first_mark) {
    return false;
  }
  const std::pair place(trial.frames.size(), none - trial.frames.back().pc);
  const bool moves_mark = std::has_single_bit(jumps_) || place < place_;
  if (!moves_mark && (place != place_ || tries_ == 0)) {
    return false;
  }
  std::vector<std::uint64_t> numbers;
  for_live_registers(*trial.image, trial.frames, [&](std::uint32_t slot, Liveness liveness) {
    if (liveness == Liveness::Plain) {
      numbers.push_back(trial.stack[slot].bits);
    }
  });
  if (moves_mark) {
    place_ = place;
    numbers_ = std::move(numbers);
    snapshot_.clear();
    tries_ = 3;
    return false;
  }
  if (numbers != numbers_) {
    return false;
  }
  --tries_;
  std::vector<Word> words;
  trial.snapshot(snapshot_.empty() ? snapshot_ : words, true);
  return words == snapshot_;
}

bool rest_is_private(MachineState& state) {
  Privacy privacy(state);
  MachineState& trial = rest_of_thread(privacy, state, max_private_instructions);
  return trial.run().kind == Halt::Kind::Returned && privacy.is_private && trial.fuse == none;
}

std::uint32_t end_of_spin(MachineState& state, std::int64_t instructions) {
  Spin spin;
  rest_of_thread(spin, state, instructions).run();
  return spin.boundary;
}

bool Machine::Contents::observe(const Instruction& instruction, const Value* r) {
  const MethodCode& method = image->methods[frames.back().method];
  if (method.is_users && is_boundary(*image, frames.back().pc) &&
      (instruction.op != Op::Initialise || !has_begun(instruction.k)) && can_switch()) {
    const bool is_burning = fuse != 0 && fuse != none;
    fuse -= is_burning ? 1 : 0;
    if ((is_burning && fuse == 0) || (tracer != nullptr && !tracer->passes_boundary(*this))) {
      return false;
    }
  }
  if (tracer != nullptr && !method.is_untraced) {
    note_access(*this, instruction, r);
  }
  return true;
}

void Machine::Contents::note_elements(Ref array, std::uint32_t first, std::uint32_t count,
                                      Access access) {
  if (tracer == nullptr || image->methods[frames.back().method].is_untraced) {
    return;
  }
  const std::uint32_t width = words_of(class_of(array).element_kind);
  for (std::uint32_t index = first; index < first + count; ++index) {
    tracer->note(*this, array, array + array_header + index * width, access);
  }
}

}  // namespace doxa::java
