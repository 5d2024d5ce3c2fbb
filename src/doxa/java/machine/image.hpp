#pragma once

// A linked program, as the machine reads it.
//
// A heap is an array of words and a reference is an index into it. It starts with the program's
// constants (literals, cached boxes, Class objects), then has the static fields, then the objects.
// An object is its class and its fields; an array its class, its length and its elements.

#include <array>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "doxa/base/interner.hpp"
#include "doxa/java/machine/bytecode.hpp"
#include "doxa/java/program.hpp"

namespace doxa::java {

using ClassId = std::uint32_t;
inline constexpr std::uint32_t none = 0xFFFF'FFFF;
inline constexpr std::uint16_t no_register = 0xFFFF;
inline constexpr std::uint32_t array_header = 2;
/// In the word that holds a string's text: intern() has returned this object.
inline constexpr Word interned_bit = 0x8000'0000;
/// There too: part of the text stands for what is not known, such as a time or the digits of a
/// random double. Such a string can be joined to others and printed, but not looked into.
inline constexpr Word opaque_bit = 0x4000'0000;
inline constexpr Word text_flags = interned_bit | opaque_bit;

struct FieldLayout {
  std::string name;
  Kind kind = Kind::Int;
  ClassId type = 0;
  std::uint32_t offset = none;  ///< None for a constant, which has a `value`.
  Value value;
  bool is_static = false;
  bool is_weak = false;
};

struct ClassLayout {
  std::uint32_t size = 1;  ///< In words; 0 for an array.
  Kind element_kind = Kind::Void;
  ClassId element = 0;
  /// The offsets that a snapshot follows.
  std::vector<std::uint32_t> references, weak_references, doubles;
  std::vector<MethodId> methods;   ///< By selector.
  std::vector<std::uint8_t> is_a;  ///< By class. Empty unless the class can have instances.

  std::string name;

  std::vector<FieldLayout> fields;
  std::vector<FieldLayout> users_fields;
  Ref mirror = null_ref;
  Ref name_string = null_ref;  ///< A Class gives the same strings each time.
  Ref simple_name_string = null_ref;
  MethodId enum_values = none;
  bool is_users = false;
  bool is_interface = false;
  bool is_missing = false;
  bool has_missing_ancestor = false;
  /// A library's class may have more ancestors in a JVM than it has here.
  bool has_library_ancestor = false;
  bool is_unknown = false;  ///< It stands for an object of any class.
  bool is_cloneable = false;
  bool hashes_by_identity = false;
};

struct Handler {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t target = 0;
  ClassId caught = 0;
  std::uint16_t exception = 0;  ///< A register.
};

/// What a register holds that may still be read.
enum class Liveness : std::uint8_t { Dead, Plain, Reference, Double };

/// An instruction relies on a register to hold null or an object of this class, which may be
/// `none`.
struct ReferenceRead {
  std::uint32_t pc = 0;
  std::uint32_t index = 0;
  ClassId type = none;
};

struct MethodCode {
  std::uint32_t start = 0;
  std::uint32_t registers = 0;
  std::uint32_t state = none;  ///< For a class's initialiser, the offset of its Initialisation.
  bool is_users = false;
  bool is_synthetic = false;
  bool returns_double = false;
  bool is_atomic = false;         ///< Threads do not switch while it is under way.
  bool is_untraced = false;       ///< See doxa.lang.Untraced.
  std::vector<Handler> handlers;  ///< The innermost first.
  /// Two bits for each register before each instruction.
  std::vector<std::uint64_t> liveness;
  std::vector<std::uint16_t> written;  ///< The register that each instruction sets.
  std::vector<ReferenceRead> reads;    ///< In order.
  std::string name;
  Location location;

  std::size_t liveness_stride() const { return registers / 32 + 1; }
  Liveness before(std::uint32_t pc, std::uint32_t index) const {
    const std::uint64_t word = liveness[(pc - start) * liveness_stride() + index / 32];
    return static_cast<Liveness>(word >> (index % 32 * 2) & 3);
  }
};

struct SwitchTable {
  std::vector<std::pair<std::int32_t, std::uint32_t>> targets;  ///< Sorted.
  std::uint32_t otherwise = 0;
};

struct NativeCode {
  Native native;
  std::uint64_t double_parameters = 0;  ///< A bit for each.
  Kind result = Kind::Void;
};

/// The characters of every string, numbered. Threads share it.
class Texts {
 public:
  Texts() { intern({}); }
  Word intern(std::u16string_view characters);
  std::u16string_view operator[](Word text) const {
    const std::span<const Word> words = interner_[text & ~text_flags];
    return {reinterpret_cast<const char16_t*>(words.data() + 1), words[0]};
  }

 private:
  Interner interner_;
};

struct Program::Contents {
  std::vector<Instruction> code;
  std::vector<Location> locations;  ///< Of each instruction.
  std::vector<MethodCode> methods;
  std::vector<ClassLayout> classes;
  std::vector<SwitchTable> switches;
  std::vector<NativeCode> natives;
  std::vector<std::string> traps;
  /// The instructions in users' code that assign to a field, with its name.
  std::unordered_map<std::uint32_t, std::string> writes;

  std::vector<Word> constants{0, 0};
  std::vector<Ref> constant_objects;  ///< Ascending.
  std::unordered_map<Word, Ref> literals;
  ClassLayout statics{.size = 0};
  mutable Texts texts;

  ClassId string_class = 0;
  ClassId class_class = 0;
  ClassId random_class = 0;        ///< See random_double.cpp.
  ClassId coroutine_class = none;  ///< See coroutines.cpp.
  MethodId thread_base = none;
  MethodId rehearse = none;
  bool has_probes = false;  ///< Some code asks whether a lock is held or a thread is alive.
  std::uint32_t stamp_offset = 0;
  /// By kind: the class of its boxes, and the first that is cached.
  std::array<ClassId, 8> box_classes{};
  std::array<Ref, 8> cached_boxes{};
  std::map<std::string, ClassId, std::less<>> arrays;  ///< By the name of their elements' type.
  std::array<MethodId, fault_count> faults{};
  MethodId describe = 0;

  std::map<std::string, MethodId, std::less<>> entries;
  std::set<std::string, std::less<>> user_methods;
  std::set<std::string, std::less<>> reached;  ///< Methods, by their full names.
  std::set<std::string> user_strings;
  std::string working_folder;
  Sources library_sources;
};

using Image = Program::Contents;

/// Calls `visit` with each instruction that can come after `pc`, the register that is set on the
/// way, and whether it takes an exception to get there.
template <typename Visit>
void for_successors(const Image& image, const MethodCode& method, std::uint32_t pc, Visit visit) {
  const Instruction& instruction = image.code[pc];
  const Op op = instruction.op;
  if (op >= Op::Jump && op <= Op::JumpNonZero) {
    visit(instruction.k, no_register, false);
  } else if (op == Op::Switch) {
    visit(image.switches[instruction.k].otherwise, no_register, false);
    for (const auto& [label, target] : image.switches[instruction.k].targets) {
      visit(target, no_register, false);
    }
  }
  if (op != Op::Jump && op != Op::Switch && op < Op::Return) {
    visit(pc + 1, method.written[pc - method.start], false);
  }
  for (const Handler& handler : method.handlers) {
    if (handler.begin <= pc && pc < handler.end) {
      visit(handler.target, handler.exception, true);
    }
  }
}

/// The least value of a kind that has a cached box, and how many have.
inline std::pair<std::int32_t, std::int32_t> cached_range(Kind kind) {
  return {kind == Kind::Boolean || kind == Kind::Char ? 0 : -128, kind == Kind::Boolean ? 2
                                                                  : kind == Kind::Char  ? 128
                                                                                        : 256};
}

}  // namespace doxa::java
