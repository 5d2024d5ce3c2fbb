#pragma once

#include <cstdint>

namespace doxa::java {

/// The numeric kinds are in the order in which they widen, but for Char.
enum class Kind : std::uint8_t {
  Boolean,
  Byte,
  Short,
  Char,
  Int,
  Long,
  Float,
  Double,
  Reference,
  Void
};

inline constexpr std::uint32_t words_of(Kind kind) {
  return kind == Kind::Long || kind == Kind::Double ? 2 : 1;
}

/// A register machine. Unless a comment says otherwise, a = b OP c. A jump's target is k.
enum class Op : std::uint16_t {
  // clang-format off
  AddInt, SubInt, MulInt, DivInt, RemInt, ShlInt, ShrInt, UshrInt, AndInt, OrInt, XorInt,
  AddLong, SubLong, MulLong, DivLong, RemLong, ShlLong, ShrLong, UshrLong, AndLong, OrLong, XorLong,
  AddFloat, SubFloat, MulFloat, DivFloat, RemFloat,
  AddDouble, SubDouble, MulDouble, DivDouble, RemDouble,
  EqualInt, LessInt, AtMostInt,
  EqualLong, LessLong, AtMostLong,
  EqualDouble, LessDouble, AtMostDouble,
  // clang-format on
  AddConstant,  ///< a = b + k
  Convert,      ///< a = b, from the kind c to the kind k
  Move,
  Constant,  ///< a = k, with b and c as its bits from 32 and from 48
  Jump,
  JumpEqual,  ///< If b == c, as ints or references.
  JumpUnequal,
  JumpLess,
  JumpAtMost,
  JumpZero,  ///< If b is false, 0 or null.
  JumpNonZero,
  Switch,    ///< On b, by the table k.
  GetField,  ///< a = b[k]. Here and in GetStatic, c is set if the field is final.
  GetWideField,
  PutField,  ///< b[k] = c
  PutWideField,
  GetStatic,
  GetWideStatic,
  PutStatic,
  PutWideStatic,
  GetElement,  ///< a = b[c]
  GetWideElement,
  PutElement,  ///< b[c] = a
  PutWideElement,
  PutReferenceElement,
  Length,
  New,         ///< Of the class k.
  NewArray,    ///< Of the class k, with the c lengths from b on.
  Stamp,       ///< Tells the throwable b where it is being made.
  InstanceOf,  ///< a = b instanceof k
  Cast,        ///< Checks that b is null or a k. If c is set, only erasure asked for that.
  NullCheck,
  Join,         ///< Of the c strings from b on.
  Call,         ///< Of the method k, whose frame starts at b, with its arguments.
  CallOn,       ///< The same, unless b is null.
  CallVirtual,  ///< k is a selector.
  CallNative,   ///< With c arguments.
  CallIntrinsic,
  Initialise,  ///< Calls the initialiser k, unless it has been called.
  Return,      ///< b
  Throw,       ///< b
  Trap,        ///< Halts with the message k.
};

struct Instruction {
  Op op = Op::Trap;
  std::uint16_t a = 0;
  std::uint16_t b = 0;
  std::uint16_t c = 0;
  std::uint32_t k = 0;
};

/// Native methods that need the machine's insides.
enum class Intrinsic : std::uint8_t {
  Choose,
  Uniform,
  Weighted,
  UniformDouble,
  RandomText,
  Unsupported,
  IsRecorded,
  Print,
  Note,
  Warn,
  Opaque,
  IsUsers,
  FieldNames,
  Field,
  ArrayLength,
  ArrayElement,
  HashesByIdentity,
  GetClass,
  Clone,
  ClassName,
  SimpleClassName,
  IsInstance,
  EnumConstants,
  StringLength,
  CharAt,
  StringEquals,
  Intern,
  CopyArray,
  Resized,
  Resume,
  Suspend,
  Offer,
  CanSwitch,
  SetFuse,
  Touch,
  Probe,
  ChangesNothing,
  Plan,
  CachedBoolean,
  CachedByte,
  CachedShort,
  CachedCharacter,
  CachedInteger,
  CachedLong,
};

/// What the machine itself throws, each through a method of doxa.lang.Faults.
enum class Fault : std::uint8_t {
  NullPointer,
  Arithmetic,
  ArrayIndex,
  StringIndex,
  ClassCast,
  NegativeArraySize,
  ArrayStore,
  CloneNotSupported,
  NoClassDefinition,
};
inline constexpr int fault_count = static_cast<int>(Fault::NoClassDefinition) + 1;

/// The static word of a class that has an initialiser.
enum class Initialisation : std::uint32_t { NotBegun, Begun, Failed };

}  // namespace doxa::java
