#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "doxa/java/compiler/symbols.hpp"

namespace doxa::java {

/// Finds classes by name, and reads their declarations.
class ClassTable {
 public:
  ClassTable(const LinkRequest& request, Sources& users, Sources& libraries);

  // class_table.cpp
  Unit& read_entry();
  /// A top-level class of a library or a root; null if there is none.
  Class* find(std::string_view package, std::string_view name, bool is_for_user);
  /// A library's class that the language itself needs, such as "java.lang.String".
  Class* require(std::string_view name);
  /// Unlisted instead, if it is a class that only draws.
  Class* missing(const std::string& name);
  Class* require_unknown();
  /// Whether it or a superclass is unlisted, or is a library's that is marked doxa.window.Inert.
  bool is_inert(Class* named);
  /// Whether a doxa.window.Unknown, which stops a run that looks into it, can be of this class.
  bool guards_itself(const Class* named) const;
  /// Also declares its member classes. `node` is null for a lambda.
  Class* declare(const Node* node, const Scope* scope, Class* enclosing, bool is_local);
  Class* array_of(const Type* erased);

  const Type* primitive(Kind kind) const { return &primitives_[static_cast<std::size_t>(kind)]; }
  const Type* null_type() const { return &null_; }
  Type* make(Type type) { return types_.add(std::move(type)); }
  const Type* array_type(const Type* element);
  const Scope* extend(const Scope* parent, Scope link);
  Field* make(Field field) { return fields_.add(field); }
  Method* make(Method method) { return methods_.add(std::move(method)); }

  // names.cpp
  /// A name that nothing declares gives a missing class.
  const Type* resolve(const Node& type, const Scope* scope);
  /// `named` with the type arguments in `node`. After a diamond its parameters stay as they are.
  const Type* instantiate(Class* named, const Type* outer, const Node& node, const Scope* scope);
  /// Null if no type has this simple name here.
  const Type* find_type(std::string_view name, const Scope* scope);
  Class* member_class(Class* owner, std::string_view name);
  /// The class that an import or another full name names; null if there is none.
  Class* find_qualified(std::string_view name, const Unit& from);

  // members.cpp
  void read_header(Class* owner);
  const std::vector<Class*>& ancestors(Class* owner);
  void read_members(Class* owner);
  const Type* type_of(Field* field);
  Method* signature(Method* method);

  Class* object = nullptr;
  Class* string = nullptr;
  Class* unknown = nullptr;  ///< Null until it is required.
  /// TypeSystem::supertype(), which the name of an inherited inner class needs.
  std::function<const Type*(const Type*, Class*)> supertype;

 private:
  Class* make_class(std::string name);
  const Node* with_added_members(const Node& declaration, Unit& unit);
  void read_unit(const Source& source, Unit& unit, bool defers_methods);
  bool may_read(std::string_view package) const;
  void read_users_file(const std::string& path);
  Class* find_secondary(std::string_view package, std::string_view name);

  Class* find_imported(std::string_view name, Unit& unit);
  /// `package` is set, and the result null, if the name can only be that of a package.
  const Type* resolve_name(const Node& node, const Scope* scope, std::string& package);
  /// The instance of its outer class that an inner class belongs to, where it is named.
  const Type* outer_type(const Class* inner, const Type* written, const Scope* scope);

  const Scope* declare_type_parameters(const Node& list, const Scope* scope, Types& into);
  void read_bounds(const Node& list, const Scope* scope, std::span<const Type* const> variables);
  void add_member(Class* owner, const Node& node);
  void add_implicit_members(Class* owner);
  void add_record_members(Class* owner);

  const LinkRequest& request_;
  Sources& users_;
  Sources& libraries_;
  std::unordered_map<std::string_view, std::string_view> library_files_;
  /// By full name, with null for what was looked for in vain.
  std::unordered_map<std::string, Class*> top_level_;
  std::unordered_map<std::string, Class*> missing_;
  std::set<std::string> read_paths_;
  /// For each package, the names that its files seem to declare, each with the file.
  std::map<std::string, std::set<std::pair<std::string, std::string>>> folders_;
  std::array<Class*, 8> primitive_arrays_{};
  std::size_t depth_ = 0;

  std::array<Type, 10> primitives_;
  Type null_{.shape = Type::Shape::Null};
  std::deque<Unit> units_;
  std::deque<Class> classes_;
  Pool<Type> types_;
  Pool<Scope> scopes_;
  Pool<Field> fields_;
  Pool<Method> methods_;
};

/// Counts a level of a recursion that the input controls. Throws InputError past the limit.
class Descent {
 public:
  Descent(std::size_t& depth, const Location& where, std::size_t limit);
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

 private:
  std::size_t& depth_;
};

inline constexpr std::array<std::string_view, 10> kind_names{
    "boolean", "byte", "short", "char", "int", "long", "float", "double", "", "void"};

}  // namespace doxa::java
