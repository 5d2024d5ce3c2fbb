#pragma once

// A checked method: a tree with every name resolved and every conversion explicit.

#include "doxa/java/compiler/symbols.hpp"
#include "doxa/java/machine/arithmetic.hpp"

namespace doxa::java {

/// Beside each form are its parts. One with a question mark may be null.
enum class Form : std::uint8_t {
  Constant,
  Text,
  Mirror,  ///< The Class object of `named`.
  Local,
  Field,    ///< object?
  Element,  ///< array, index
  Length,   ///< array
  Assign,   ///< one of the three forms above Length, value
  Binary,   ///< left, right
  Compare,  ///< left, right
  Not,      ///< operand
  And,      ///< left, right
  Or,
  Convert,      ///< operand
  Cast,         ///< operand; `is_implicit` if only erasure asks for it
  InstanceOf,   ///< operand
  NullCheck,    ///< operand
  Call,         ///< arguments..., the receiver first; `is_direct` if it is not dispatched
  Allocate,     ///< An instance of `named`, with what it captures, for a constructor.
  NewArray,     ///< lengths...
  ArrayOf,      ///< elements...
  Join,         ///< strings...
  Conditional,  ///< condition, then, else?; also the statement
  Sequence,     ///< terms...; its value, if it has one, is that of the last
  Let,          ///< value?, terms...; a Sequence with `variable` as a temporary
  Loop,         ///< condition?, body, update?
  Labelled,     ///< body
  Break,        ///< To the end of `target`.
  Switch,       ///< selector, cases...
  Return,       ///< value?
  Throw,        ///< value
  Try,          ///< body, catches...
  Catch,        ///< block, a Mirror for each class; it sets `variable`
  Finally,      ///< body, block
  Initialise,   ///< The superclasses of `named`, before its own initialiser runs.
  MarkFailed,   ///< The initialiser that this is in.
  Trap,         ///< With `text` as its message.
  Unknown,      ///< operands..., stand-in; a value that the model lacks, from what `text` names
};

struct Term {
  Form form = Form::Sequence;
  const Type* type = nullptr;
  /// The class that the value is known to have even if generics have been cheated: what a JVM's
  /// verifier would know. The machine's safety rests on this alone. Null for null.
  Class* verified = nullptr;
  Location location;
  std::vector<Term*> parts;

  Value value;
  std::u16string text;
  Op op = Op::Trap;
  Relation relation = Relation::Equal;
  bool is_swapped = false;
  bool is_implicit = false;
  bool is_direct = false;
  bool rounds_branch = false;  ///< A switch that may not give a whole number back intact.
  Variable* variable = nullptr;
  Field* field = nullptr;
  Method* method = nullptr;
  Class* named = nullptr;
  const Term* target = nullptr;
  /// For a switch, each label's case, by its index in `parts`. `value` is the default's, or 0.
  std::vector<std::pair<std::int32_t, std::uint32_t>> labels;
  /// The pattern variables that are in scope where it is false, and where it is true.
  std::array<std::vector<Variable*>, 2> bindings;
  mutable std::optional<bool> assigns_local;

  Kind kind() const { return type->kind; }
  /// In the sense of JLS 15.29.
  bool is_constant() const {
    return form == Form::Text || (form == Form::Constant && type->is_primitive());
  }
};

/// What is computed with in place of a value that decides nothing.
inline Term stand_in(const Type* type, bool is_text) {
  return {.form = type->kind == Kind::Void ? Form::Sequence
                  : is_text                ? Form::Text
                                           : Form::Constant,
          .type = type,
          .text = is_text ? u"<window>" : u""};
}

inline bool is_dispatched(const Term& call) {
  return !call.is_direct &&
         !call.method->has(flag::is_static | flag::is_private | flag::is_final) &&
         !call.method->owner->has(flag::is_final);
}

}  // namespace doxa::java
