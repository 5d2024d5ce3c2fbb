#pragma once

#include "doxa/java/compiler/class_table.hpp"

namespace doxa::java {

/// Relations between types. Asking whether one holds of an inference variable adds the bound that
/// makes it hold (JLS 18.2 and 18.3 in one), and undo() takes such bounds back.
class TypeSystem {
 public:
  explicit TypeSystem(ClassTable& classes) : classes_(classes) {
    classes.supertype = [this](const Type* type, Class* ancestor) {
      return supertype(type, ancestor);
    };
  }

  // types.cpp
  /// Past the inference variables that are known.
  static const Type* follow(const Type* type);
  /// Null for a primitive type and for that of null.
  Class* erasure(const Type* type);
  const Type* erased(const Type* type);
  /// A missing class is known only by its simple name.
  bool has_same_erasure(const Type* left, const Type* right);
  /// The classes and arrays that a value of this type is known to be an instance of.
  Types components(const Type* type);
  const Type* substitute(const Type* type, const Types& variables, const Types& values);
  /// `type` as an instance of `ancestor`; null if it is none.
  const Type* supertype(const Type* type, Class* ancestor);
  /// The type that a member of `owner` has in `site`.
  const Type* as_member(const Type* declared, Class* owner, const Type* site);
  const Type* capture(const Type* type);
  bool is_subclass(Class* left, Class* right);
  /// Whether `left` might be a subclass after all, if no class were missing.
  bool may_be_subclass(Class* left, Class* right);
  const Type* boxed(const Type* type);
  /// Kind::Reference if it is neither primitive nor a box.
  Kind unboxed(const Type* type);
  std::string describe(const Type* type);

  // inference.cpp
  bool is_subtype(const Type* left, const Type* right);
  bool is_same(const Type* left, const Type* right);
  /// An inference variable for each, within its bounds.
  Types fresh(const Types& variables, Class* owner = nullptr, const Type* site = nullptr);
  bool is_proper(const Type* type);
  /// Whether it has an inference variable with no bound yet that could decide it.
  bool is_unconstrained(const Type* type);
  /// Whether a call's result is a variable that its target must not influence (JLS 18.5.2.1).
  /// With `may_grow`, lambdas have yet to add bounds, and only a raw one counts.
  bool must_decide_first(const Type* result, const Type* target, bool may_grow);
  /// Decides the inference variables in it.
  const Type* resolve(const Type* type);
  std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark);
  /// The bounds that were added since `mark` can no longer be taken back.
  void keep(std::size_t mark) { trail_.resize(mark); }

  // lattice.cpp
  /// The least upper bound of reference types.
  const Type* join(const Types& types, int depth = 0);

  // overriding.cpp
  /// The methods of this name that are members of the class, without those that are overridden.
  const std::vector<Method*>& overloads(Class* owner, std::string_view name);
  /// What a call of `method` runs on an instance of `owner`; null if that is abstract.
  Method* implementation(Class* owner, Method* method);
  /// A method that a user has marked @Override, though no library declares one for it to override.
  /// The real library might call it, so leaving it out could change a verdict.
  Method* unmodelled_override(Class* owner);
  /// The one abstract method of a functional interface; otherwise null.
  Method* functional_method(const Type* type);

  /// Set when is_subtype() has said yes only because a missing class might make it so.
  bool has_guessed = false;
  /// Set when it has taken a raw type for one with arguments.
  bool was_unchecked = false;
  Location at;  ///< For a limit that is met.

 private:
  struct Change {
    Bounds* bounds;
    Types* list;  ///< Null if `equal` was set.
  };

  /// Counts a step and a level of recursion.
  class Step : Descent {
   public:
    explicit Step(TypeSystem& types);
  };

  template <typename Replace>
  const Type* rewrite(const Type* type, const Replace& replace);
  template <typename Test>
  bool any_variable(const Type* type, const Test& test);
  bool is_class_subtype(const Type* left, const Type* right);
  bool contains(const Type* argument, const Type* value);
  bool is_identical(const Type* left, const Type* right);
  bool add_lower(const Type* variable, const Type* bound);
  bool add_upper(const Type* variable, const Type* bound);
  bool bind(const Type* variable, const Type* value);
  const Type* decide(const Type* variable);
  const Type* meet(const Types& types);
  const Type* join_arguments(Class* common, const Types& types, int depth);
  const Type* or_object(const Type* bound) const { return bound ? bound : classes_.object->raw; }
  /// Erased: as members of `view`, or as declared if that is null.
  bool has_same_parameters(Method* method, Method* inherited, Class* view);
  bool is_preferred(Method* method, Method* earlier, Class* site);
  bool overrides(Method* method, Method* inherited, Class* site);

  ClassTable& classes_;
  std::deque<Bounds> bounds_;
  std::vector<Change> trail_;
  Types deciding_;
  std::array<const Type*, 8> boxes_{};
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
  std::size_t subtype_depth_ = 0;
};

/// Whether a value of the primitive kind `from` needs no cast to become a `to`.
inline bool widens(Kind from, Kind to) {
  return from == to ||
         (from != Kind::Boolean && from < to && to != Kind::Char && to <= Kind::Double);
}

/// The same type with each variable in it replaced. Parts that do not change are shared.
template <typename Replace>
const Type* TypeSystem::rewrite(const Type* type, const Replace& replace) {
  if (type == nullptr) {
    return nullptr;
  }
  type = follow(type);
  if (type->shape == Type::Shape::Variable || type->shape == Type::Shape::Inferred) {
    return replace(type);
  }
  if (type->shape <= Type::Shape::Class && type->arguments.empty()) {
    return type;
  }
  const Step step(*this);
  Type copy = *type;
  for (const Type*& argument : copy.arguments) {
    argument = rewrite(argument, replace);
  }
  copy.element = rewrite(type->element, replace);
  copy.upper = rewrite(type->upper, replace);
  copy.lower = rewrite(type->lower, replace);
  // Only a type argument can be a wildcard.
  for (const Type** part : {&copy.element, &copy.upper, &copy.lower}) {
    if (*part != nullptr && (*part)->shape == Type::Shape::Wildcard) {
      *part = part == &copy.lower ? (*part)->lower : or_object((*part)->upper);
    }
  }
  const bool is_unchanged = copy.arguments == type->arguments && copy.element == type->element &&
                            copy.upper == type->upper && copy.lower == type->lower;
  return is_unchanged ? type : classes_.make(std::move(copy));
}

}  // namespace doxa::java
