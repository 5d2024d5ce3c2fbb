#pragma once

#include <algorithm>
#include <cstring>

#include "doxa/java/limits.hpp"
#include "doxa/java/machine.hpp"
#include "doxa/java/machine/image.hpp"

namespace doxa::java {

/// A callee's registers begin with the arguments, where its caller has put them.
struct Frame {
  MethodId method = 0;
  std::uint32_t pc = 0;  ///< The instruction under way. One that halts is run again from its start.
  std::uint32_t base = 0;
};

/// Calls `visit` with the place on the stack and the liveness of each live register of the frames.
template <typename Visit>
void for_live_registers(const Image& image, std::span<const Frame> frames, Visit visit) {
  for (std::size_t depth = 0; depth < frames.size(); ++depth) {
    const Frame& frame = frames[depth];
    const MethodCode& method = image.methods[frame.method];
    const std::uint32_t end = depth + 1 < frames.size() ? frames[depth + 1].base : none;
    const std::uint32_t count = std::min(method.registers, end - frame.base);
    for (std::uint32_t index = 0; index < count; ++index) {
      if (const Liveness liveness = method.before(frame.pc, index); liveness != Liveness::Dead) {
        visit(frame.base + index, liveness);
      }
    }
  }
}

/// Like Unsupported, these two leave an instruction; Machine::run() catches them.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class FaultRaised : public std::runtime_error {
 public:
  explicit FaultRaised(Fault raised, const std::string& message = {})
      : std::runtime_error(message), fault(raised) {}
  Fault fault;
};

/// A random double whose bits are not all chosen is a NaN with this upper half, and a reference as
/// its lower half.
inline constexpr Word random_tag = 0x7FF9'D0CA;
inline bool is_random(Value value) {
  return value.bits >> 32 == random_tag;
}

inline Value load_wide(const Word* words) {
  return {words[0] | std::uint64_t{words[1]} << 32};
}

inline void store_wide(Word* words, Value value) {
  words[0] = static_cast<Word>(value.bits);
  words[1] = static_cast<Word>(value.bits >> 32);
}

/// In the order of the constants of doxa.lang.Coroutine.
enum class Access : std::uint8_t { Read, Write, Acquire, Release };

class Tracer;

/// Whether it may be a boundary or use the heap.
inline bool is_observable(Op op) {
  return op == Op::Jump || (op >= Op::GetField && op <= Op::PutReferenceElement) || op >= Op::Call;
}

/// A boundary is a place in users' code at which threads may switch: before a use of the heap, a
/// call, a return or a jump back.
bool is_boundary(const Image& image, std::uint32_t pc);

struct Machine::Contents {
  Contents(const Image& program, void* host_data);
  void assign(const Contents& other);

  // machine.cpp
  const ClassLayout& class_of(Ref object) const { return image->classes[heap[object]]; }
  std::uint32_t statics() const { return image->constants.size(); }
  std::uint32_t size_of(const Word* object) const {
    const ClassLayout& layout = image->classes[object[0]];
    return layout.size != 0 ? layout.size
                            : array_header + object[1] * words_of(layout.element_kind);
  }
  Value load(std::uint32_t address, Kind kind) const {
    return words_of(kind) == 2 ? load_wide(&heap[address]) : Value{heap[address]};
  }
  bool has_begun(MethodId initialiser) const {
    return heap[statics() + image->methods[initialiser].state] ==
           static_cast<Word>(Initialisation::Begun);
  }
  void store(std::uint32_t address, Kind kind, Value value);
  /// These never collect, so references stay good; pointers into the heap do not.
  Ref allocate(ClassId id, std::uint32_t size);
  Ref make_array(ClassId id, std::int32_t length);
  Ref make_string(std::u16string_view characters);
  std::u16string_view characters(Ref string) const;
  /// For a person to read, so it may be null or opaque.
  std::string shown(Ref string) const;
  /// Throws unless `array` is one and has this element.
  std::uint32_t element_address(Ref array, std::int32_t index) const;
  void spend(std::int64_t instructions);

  Halt run();

  // interpreter.cpp
  /// Runs until the next instruction is one for step() (true), or until observe() says to stop or
  /// no more than `floor` instructions are left (false).
  template <bool is_observed>
  bool run_common_instructions(std::int64_t floor);

  // step.cpp
  Value* registers() { return &stack[frames.back().base]; }
  /// Runs the next instruction, whatever it is. False if the machine has halted.
  bool step();
  void enter(MethodId method, std::uint32_t base);
  void raise(const FaultRaised& fault);
  bool is_instance(Ref object, ClassId id) const;
  void check_store(Ref array, Ref element) const;
  /// The option that the host has chosen; or else `none`, and the machine is to halt.
  std::uint32_t decide(std::uint32_t options, std::vector<double> weights = {});
  std::uint32_t users_pc() const;
  Location place(std::uint32_t pc) const;
  void report(Event::Kind kind, std::string text);

  // intrinsics.cpp
  /// False if the machine has halted.
  bool call_intrinsic(const Instruction& instruction);

  // coroutines.cpp
  bool can_switch() const;
  /// Moves the running thread's frames into the heap.
  void suspend();
  void resume(Ref coroutine, std::uint32_t base);
  /// An intrinsic of doxa.lang.Coroutine. False if the machine has halted.
  bool call_thread_intrinsic(const Instruction& instruction);
  /// As run_common_instructions() and step(), for a thread's step or a trial.
  bool advance_thread();
  void set_fuse(std::uint32_t boundaries);

  // saved_stacks.cpp
  bool is_valid_coroutine(Ref coroutine) const;

  // tracer.cpp
  /// Before each observable instruction. False if it is not to be run.
  bool observe(const Instruction& instruction, const Value* r);
  void note_elements(Ref array, std::uint32_t first, std::uint32_t count, Access access);

  // random_double.cpp
  Value make_random();
  /// Arithmetic, a comparison or a conversion with a random operand. Nothing at a choice.
  std::optional<Value> apply_to_random(const Instruction& instruction, Value left, Value right);
  bool is_valid_random(Ref node) const;

  // snapshot.cpp
  /// `origins` gets the present addresses of the snapshot's objects.
  void snapshot(std::vector<Word>& words, bool drops_weak, std::vector<Ref>* origins = nullptr);
  /// By address, the objects that can be reached without the stack.
  std::vector<bool> shared_objects();
  void restore(std::span<const Word> words);
  /// Only between instructions, when every reference is in a live register or in the heap.
  void collect();

  const Image* image;
  void* host;
  std::vector<Event>* events = nullptr;
  std::vector<Word> heap;
  std::uint32_t top = 0;
  std::uint32_t collect_at = 0;
  std::vector<Value> stack;
  std::vector<Frame> frames;
  std::int64_t instructions_left = max_instructions;
  std::uint32_t choices = 0;
  std::uint32_t chosen = none;
  std::uint32_t uncaught_pc = none;
  std::vector<std::array<Word, 3>> warnings;  ///< Each one's kind, text and instruction.
  /// During a thread's step, the boundaries until it ends, or `none`. Otherwise 0.
  std::uint32_t fuse = 0;
  /// When so few instructions are left, see whether the thread spins; and how long it has not.
  std::int64_t spin_check = 0;
  std::int64_t spin_gap = 0;
  Halt halt;

  // Scratch space, which a copy does not take.
  Machine* machine = nullptr;
  Tracer* tracer = nullptr;  ///< Set for a trial run.
  std::vector<std::unique_ptr<Machine>> trials;
  std::vector<Ref> forwarded;
  std::vector<Ref> copied;
  std::vector<Word> scratch;
  std::vector<Word> frame_words;
  std::vector<std::uint32_t> weak_slots;
  std::u16string joined;
};

using MachineState = Machine::Contents;

/// What slow work counts for, so that an endless loop of it meets the limit as soon as any other.
inline constexpr std::int64_t fault_cost = 500;
inline constexpr std::int64_t string_cost = 32;
inline constexpr std::size_t characters_per_instruction = 8;  ///< That a native method reads.
/// Words that a call may allocate before the first collection.
inline constexpr std::uint32_t nursery_words = 1 << 16;
/// A random double's node: its class, parent, depth, operator, and two wide words.
inline constexpr std::uint32_t random_node_words = 8;

}  // namespace doxa::java
