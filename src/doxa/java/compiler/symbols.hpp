#pragma once

// What the compiler knows of classes and their members. The ClassTable owns all of it, and fills it
// in only when it is asked for, so that a file is read only if it matters.

#include <map>
#include <optional>
#include <stdexcept>

#include "doxa/java/machine/image.hpp"
#include "doxa/java/syntax/tree.hpp"

namespace doxa::java {

struct Class;
struct Method;
struct Term;
struct Type;
using Types = std::vector<const Type*>;

/// What is known of an inference variable.
struct Bounds {
  Types lower;
  Types upper;
  const Type* equal = nullptr;
};

struct Type {
  enum class Shape { Primitive, Null, Class, Array, Variable, Wildcard, Intersection, Inferred };

  Shape shape = Shape::Class;
  Kind kind = Kind::Reference;
  Class* named = nullptr;
  /// A class's arguments, with none if it is raw; or the parts of an intersection.
  Types arguments;
  const Type* element = nullptr;
  const Type* upper = nullptr;  ///< Of a variable or a wildcard. Null stands for Object.
  const Type* lower = nullptr;
  Bounds* bounds = nullptr;
  bool is_captured = false;  ///< A variable that stands for a wildcard.

  bool is_primitive() const { return shape == Shape::Primitive; }
};

/// What cannot be compiled. The statement that holds it becomes a trap, unless it is in a user's
/// file and javac would surely refuse it.
class CompileError : public std::runtime_error {
 public:
  CompileError(const Location& where, const std::string& what, Diag why = Diag::Unsupported)
      : std::runtime_error(what), location(where), kind(why) {}
  Location location;
  Diag kind;  ///< If it is Unsupported, the message is a noun phrase; otherwise a sentence.
};

struct Unit : CompilationUnit {
  bool is_users = false;
  std::map<std::string_view, Class*> named;  ///< Its own classes, and the simple names looked up.
};

struct Variable {
  std::string_view name;
  const Type* type = nullptr;  ///< Null if its declaration could not be compiled.
  Class* verified = nullptr;   ///< See Term.
  Method* function = nullptr;
  std::uint32_t index = 0;  ///< Its register.
  const Term* constant = nullptr;
  bool is_final = false;  ///< And it has its value from the start.
  bool starts_with_value = false;
  bool is_pattern = false;
  bool is_reassigned = false;
  bool is_captured = false;
};

/// One name or boundary, in a chain that never changes. So a lambda's body can be checked later.
struct Scope {
  const Scope* parent = nullptr;
  Unit* unit = nullptr;
  std::string_view name;
  Variable* variable = nullptr;
  const Type* type = nullptr;  ///< A type variable or a local class.
  Class* members = nullptr;
  Method* function = nullptr;
};

struct Field {
  std::string_view name;
  Class* owner = nullptr;
  const Node* node = nullptr;
  std::uint32_t flags = 0;
  const Type* type = nullptr;
  Class* verified = nullptr;
  Variable* captured = nullptr;
  std::int32_t ordinal = -1;  ///< Of an enum constant.
  std::optional<const Term*> constant;
  std::uint32_t offset = none;
  bool is_dropped = false;  ///< It only feeds a window, and is never written.

  bool has(std::uint32_t any) const { return (flags & any) != 0; }
};

/// Where a method's body comes from.
enum class Origin {
  Source,
  Constructor,  ///< The default one, or a record's canonical one.
  Fields,       ///< The initialisers of instance fields.
  Statics,
  Accessor,
  RecordEquals,
  RecordHashCode,
  RecordToString,
  EnumValues,
  EnumValueOf,
  Lambda,
  Bridge,
};

struct Method {
  std::string_view name;
  Class* owner = nullptr;
  const Node* node = nullptr;
  std::uint32_t flags = 0;
  Origin origin = Origin::Source;

  // The signature, once `result` is set.
  const Scope* scope = nullptr;
  Types type_parameters;
  Types parameters;
  const Type* result = nullptr;

  // The body, once it is checked. The variables start with `self` and the parameters.
  Term* body = nullptr;
  Variable* self = nullptr;
  std::vector<Variable*> variables;
  std::vector<Variable*> foreign;  ///< Those of enclosing functions that it reads.
  std::vector<Class*> created;     ///< The local classes and lambdas that it instantiates.

  bool is_entry = false;
  bool is_trap = false;  ///< Its body could not be emitted.
  MethodId id = none;
  std::uint32_t selector = none;

  bool has(std::uint32_t any) const { return (flags & any) != 0; }
};

/// Also the erasure of any reference type.
struct Class {
  enum class Progress { NotBegun, Begun, Done };

  std::string name;  ///< As Class.getName() gives it.
  std::string_view simple_name;
  Unit* unit = nullptr;
  const Node* node = nullptr;
  std::uint32_t flags = 0;
  Class* enclosing = nullptr;
  const Scope* scope = nullptr;   ///< Of its body.
  bool is_missing = false;        ///< Neither a library nor a root has it.
  bool is_unlisted = false;       ///< A class of a window that is known only by its name.
  bool is_local = false;          ///< Or anonymous, or a lambda: it captures what it needs.
  bool is_inner = false;          ///< A member class with an outer instance.
  bool is_in_function = false;    ///< Local, or a member of such a class.
  const Type* element = nullptr;  ///< Erased, if it is an array.
  Class* array = nullptr;

  /// An inner class has those of its outer class first.
  Types parameters;
  std::size_t outer_parameters = 0;
  const Type* type = nullptr;  ///< As its own body sees it.
  const Type* raw = nullptr;
  std::map<std::string_view, Class*> member_classes;

  Progress header = Progress::NotBegun;
  const Type* superclass = nullptr;
  Types interfaces;
  Progress hierarchy = Progress::NotBegun;
  /// Itself, then its superclasses, then its interfaces.
  std::vector<Class*> ancestors;
  Class* missing_ancestor = nullptr;
  Class* missing_superclass = nullptr;
  bool has_library_ancestor = false;  ///< Apart from Object.

  bool has_members = false;
  std::vector<Field*> fields;
  std::vector<Method*> methods;
  Field* outer_instance = nullptr;
  std::vector<Field*> captures;
  Method* field_initialiser = nullptr;
  Method* static_initialiser = nullptr;
  Method* lambda = nullptr;
  std::map<std::string_view, std::vector<Method*>> overloads;

  ClassId id = none;
  std::uint32_t size = 0;
  bool is_instantiated = false;

  bool has(std::uint32_t any) const { return (flags & any) != 0; }
  bool is_users() const { return unit != nullptr && unit->is_users; }
};

}  // namespace doxa::java
