#pragma once

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {

/// Compiles what the entry points can reach, by rapid type analysis (Bacon and Sweeney, 1996): a
/// virtual call reaches its implementations in only those classes that reachable code instantiates.
class Linker {
 public:
  Linker(const LinkRequest& request, Sources& sources, Image& image);
  void link();

  // linker.cpp. Asking for a number makes the thing part of the program.
  MethodId method_id(Method* method);
  std::uint32_t selector(Method* method);
  void instantiate(Class* created);
  /// What must have run before the class is used. Those of its superclasses are left to its own.
  std::vector<Method*> initialisers(Class* owner, bool includes_own = true);
  /// The instruction that stands for a call of a native method.
  Instruction native_call(Method* method);
  std::uint32_t trap(std::string message);
  const LinkRequest& request() const { return request_; }
  std::span<Method* const> methods() const { return std::span(methods_).subspan(1); }
  const std::vector<Class*>& instantiated() const { return instantiated_; }
  /// What a virtual call runs on an instance of this class; null if no such call is compiled.
  Method* target(const Class* receiver, const Method* method) const;
  std::vector<Method*> targets(const Method* method) const;

  // layout.cpp
  ClassId class_id(Class* named);
  std::uint32_t offset(Field* field);
  Ref literal(std::u16string_view characters);
  Ref mirror(Class* named);
  /// The one instance of a lambda that captures nothing.
  Ref singleton(Class* lambda);

  Image& image;
  ClassTable classes;
  TypeSystem types;

 private:
  void check_main_class(const Unit& entry);
  void compile(Method* method);
  void bind(Class* receiver, Method* method);
  void prepare(Intrinsic intrinsic);
  void compile_reachable();
  void prune();
  void reach_all(Class* owner);

  Ref make_constant(ClassId id, std::initializer_list<Word> fields);
  void cache_boxes(Kind kind);
  FieldLayout describe(Field* field);
  void add_field(ClassLayout& layout, Field* field, std::uint32_t offset);
  void lay_out(Class* named);
  void finish_class(Class* named);
  void finish_users_fields(Class* named);
  void add_random_class();

  const LinkRequest& request_;
  Checker checker_;
  std::unordered_map<std::string_view, Native> natives_;
  std::vector<Method*> methods_;  ///< By their numbers, as are the next two.
  std::vector<Method*> selectors_;
  std::vector<Class*> numbered_;
  std::size_t compiled_ = 1;
  std::vector<Class*> instantiated_;
  /// Pairs of an instantiated class and a selector that are yet to be bound.
  std::vector<std::pair<Class*, Method*>> unbound_;
  std::map<std::pair<Method*, Method*>, Method*> bridges_;
  std::map<Class*, Ref> singletons_;
  bool needs_enum_constants_ = false;
  bool needs_users_fields_ = false;
};

}  // namespace doxa::java
