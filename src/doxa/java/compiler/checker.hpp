#pragma once

// Turns the syntax of a method into Terms. It trusts that javac would take the program: it finds
// what each name and operator means, and objects only to what it cannot give a meaning.

#include <functional>
#include <utility>

#include "doxa/java/compiler/term.hpp"
#include "doxa/java/compiler/types.hpp"

namespace doxa::java {

/// A method or a constructor, and the type that it is a member of.
struct Candidate {
  Method* method = nullptr;
  const Type* site = nullptr;
};

/// A candidate's signature for one call, with inference variables for its type parameters.
struct Signature {
  Types formals;               ///< One for each argument.
  const Type* rest = nullptr;  ///< The array that the last arguments go into, if they do.
  const Type* result = nullptr;
};

/// An expression whose meaning may depend on where it stands (a poly expression, JLS 15.2). It is
/// checked as far as it can be without that, once, and finished when its target is known.
struct Argument {
  enum class Shape { Plain, Call, Branches, Lambda, Reference };

  Shape shape = Shape::Plain;
  Term* term = nullptr;
  Location location;
  /// A call's arguments; or the values of the branches, or those that a lambda returns.
  std::vector<Argument*> parts;
  Term* slot = nullptr;  ///< Where such a value belongs when it is finished.
  /// In `term`, what takes a call's arguments, or holds the result of a switch.
  Term* inner = nullptr;
  Method* method = nullptr;   ///< What is called; or a lambda's own, once its body is checked.
  Signature signature;        ///< For a lambda, its function type.
  bool is_unchecked = false;  ///< A raw argument has erased the type of the call.
  /// Such a call with a lambda in it: javac gives it another type while it chooses among overloads.
  bool is_unsure = false;
  /// Why a branch or a return statement is missing from `parts`.
  std::optional<CompileError> loss;

  // For a lambda or a method reference.
  const Node* node = nullptr;
  const Scope* scope = nullptr;
  Method* function = nullptr;
  const Type* target = nullptr;
  const Type* qualifier = nullptr;
  std::vector<Candidate> candidates;
};

using Arguments = std::vector<Argument*>;

/// Whether a lambda or a method reference in it is still open.
bool has_function(const Argument* argument);

class Checker {
 public:
  Checker(ClassTable& classes, TypeSystem& types) : classes_(classes), types_(types) {}

  /// Gives the method its body, and every local class and lambda in it theirs and their captures.
  void check(Method* method);
  /// `method`, or else one that casts its arguments and its result so that it can stand for
  /// `inherited`.
  Method* bridge(Method* method, Method* inherited);
  /// Null unless the field is a constant variable (JLS 4.12.4).
  const Term* constant(Field* field);
  bool has_static_code(Class* owner);
  Term* keep(Term term) { return terms_.add(std::move(term)); }

  /// One that would be dispatched, if it were not left out.
  struct InertCall {
    const Term* term;
    Class* site;
    std::string_view name;
    std::size_t arguments;
  };
  std::vector<InertCall> inert_calls;
  bool has_unknown_values = false;

 private:
  using Terms = std::vector<Term*>;

  struct JumpTarget {
    std::string_view label;
    const Term* on_break = nullptr;
    const Term* on_continue = nullptr;
    Argument* yields = nullptr;  ///< A switch expression.
  };

  struct Context {
    Method* function = nullptr;
    const Scope* scope = nullptr;
    Location where;
    const Type* result = nullptr;
    Argument* lambda = nullptr;  ///< In place of `result`, while that is being inferred.
    std::vector<JumpTarget> targets;
  };

  /// Puts back what a variable held, when it goes out of scope.
  template <typename T>
  class Restore {
   public:
    Restore(T& variable, T value)
        : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    Restore(const Restore&) = delete;
    Restore& operator=(const Restore&) = delete;
    ~Restore() { variable_ = std::move(saved_); }

   private:
    T& variable_;
    T saved_;
  };

  /// What stands before a dot: a value, a type, or else a package.
  struct Qualifier {
    Term* value = nullptr;
    const Type* type = nullptr;
    std::string package;
  };

  struct Call {
    std::string_view name;
    std::vector<Candidate> candidates;
    Arguments arguments;
    Types type_arguments;
    bool is_diamond = false;
  };

  enum class Phase { Strict, Loose, Variadic };

  // conversions.cpp
  [[noreturn]] void unsupported(const std::string& what) const;
  [[noreturn]] void refuse(Diag kind, const std::string& message) const;
  [[noreturn]] void mismatch(const Type* found, const Type* wanted);
  const Type* primitive(Kind kind) const { return classes_.primitive(kind); }
  Term* make(Form form, const Type* type, Terms parts = {});
  Term* action(Form form, Terms parts = {}) {
    return make(form, primitive(Kind::Void), std::move(parts));
  }
  Term* number(Kind kind, Value value);
  Term* integer(std::int32_t value) { return number(Kind::Int, Value::of_int(value)); }
  Term* text(std::u16string characters);
  Term* null() { return make(Form::Constant, classes_.null_type()); }
  Term* mirror(Class* named);
  Term* sequence(Terms terms);
  Term* retyped(Term* value, const Type* type);
  /// Evaluates `value` once. `body` is given a term that reads it.
  Term* let(Term* value, const std::function<Term*(Term*)>& body);
  Term* assign(Term* target, Term* value);
  /// Makes sure, at run time if need be, that a reference is a `wanted`.
  Term* narrow(Term* value, Class* wanted);
  Term* convert_primitive(Term* value, Kind kind);
  Term* box(Term* value);
  Term* unbox(Term* value);
  /// As in an assignment.
  Term* convert(Term* value, const Type* target);
  Term* cast(Term* value, const Type* target);
  bool fits(const Term* value, Kind kind) const;

  // check_methods.cpp
  void check_body(Method* method);
  void begin_function(Method* method, const Scope* scope);
  Term* body_of(Method* method);
  Term* constructor_body(Method* method);
  Term* construct(const Node* node);
  Term* initialisers(Class* owner, bool is_static);
  Term* static_initialiser(Class* owner);
  Term* enum_constant(Field* field);
  void defer_members(Class* owner);
  void close_captures();

  // synthesis.cpp
  Term* synthesise(Method* method);
  Term* record_equals(Class* owner);
  Term* record_hash_code(Class* owner);
  Term* record_to_string(Class* owner);
  std::span<Field* const> record_components(Class* owner);
  Term* parameter(std::size_t index);

  // check_names.cpp
  Class* current_class() const;
  Variable* make_variable(std::string_view name, const Type* type);
  void bind(Variable* variable);
  Variable* declare(const Node& node, const Type* type, bool starts_with_value);
  Term* load(Variable* variable);
  void check_capture(const Variable* variable) const;
  Term* enclosing_instance(Class* wanted, bool takes_subclass, bool skips_own = false);
  bool is_accessible(std::uint32_t flags, Class* owner);
  Field* find_field(Class* owner, std::string_view name);
  Term* access(Term* object, Field* field);
  Term* find_variable(std::string_view name);
  std::vector<Class*> static_imports(std::string_view name);
  [[noreturn]] void undeclared(std::string_view what, std::string_view name);
  [[noreturn]] void lacks(const Type* type, std::string_view what, std::string_view name);
  Qualifier qualifier(const Node& node);
  Term* select(Term* object, std::string_view name);
  Term* variable_value(const Node& node);
  Term* super_instance(const Node& node);

  // check_expressions.cpp
  Term* expression(const Node& node, const Type* target = nullptr);
  Term* condition(const Node& node) { return expression(node, primitive(Kind::Boolean)); }
  Term* standalone(const Node& node);
  Term* literal(const Node& node);
  Term* initialiser(const Node& node, const Type* type);
  Term* new_array(const Node& node);
  Term* as_array(Term* value);
  Term* element(Term* array, Term* index);
  Term* cast_expression(const Node& node);
  Term* instance_test(const Node& node);
  Term* assignable(const Node& node);
  Term* assignment(const Node& node, bool is_used);

  // check_operators.cpp
  Kind promoted(const Term* left, const Term* right);
  Term* unary(const Node& node);
  Term* negate(Term* operand);
  Term* logical(const Node& node);
  Term* binary(std::string_view name, Term* left, Term* right);
  Term* arithmetic(Operator operation, Term* left, Term* right);
  Term* compare(std::string_view name, Term* left, Term* right);
  Term* as_string(Term* value);
  Term* concatenate(Term* left, Term* right);

  // check_statements.cpp
  /// What `check` gives, or else a trap.
  Term* guarded(const Node& node, const std::function<Term*()>& check);
  void poison_patterns(const Node& node, std::vector<Variable*>& into);
  void bind_all(const std::vector<Variable*>& variables);
  Term* statement(const Node& node);
  Term* scoped(const Node& node, const std::vector<Variable*>& bindings = {});
  Term* unguarded_statement(const Node& node);
  Term* local_variable(const Node& node);
  Term* if_statement(const Node& node);
  Term* labelled(const Node& node);
  Term* loop(const Node& node, const std::vector<std::string_view>& labels);
  Term* for_each(const Node& node, const std::function<Term*()>& body);
  Term* jump(const Node& node);
  Term* break_to(const Term* target);
  Term* return_value(const Node* value);

  // check_switch.cpp
  Term* switch_block(const Node& node, Argument* yields);
  Term* case_body(const Node& node, const Term* whole, bool yields);
  Term* switch_selector(Term* selector, const Node& node, Term* cases);
  Argument* switch_expression(const Node& node);
  /// Enough of it to tell a number. For a switch, that is its type without a target.
  const Type* standalone_type(const Argument* argument);
  Argument* conditional(const Node& node);
  const Type* type_of_branches(const Terms& values, bool is_switch);
  Argument* part_of(Argument* owner, const Node& value);

  // check_patterns.cpp
  /// Whether `value`, which is only read, fits. With `is_total` any does, even null.
  Term* match(Term* value, const Node& pattern, const Type* type, bool is_total);
  Term* match_components(Term* record, const Node& patterns);
  /// For a switch with a pattern or null among its labels.
  static bool needs_matching(const Node& node);
  Term* label_test(Term* selector, const Node& label);
  Term* matching_switch(const Node& node, Argument* yields);

  // check_try.cpp
  Term* try_statement(const Node& node);
  Term* with_resources(const Node& node, std::size_t index);
  Term* catch_clause(const Node& node);
  /// Runs the body with the monitor of `lock`.
  Term* holding(Term* lock, const std::function<Term*()>& body);
  Term* catch_all(Term* body, const std::function<Term*(Term*)>& handler);
  const Type* throwable() { return classes_.require("java.lang.Throwable")->raw; }

  // check_calls.cpp
  std::vector<Candidate> methods_of(const Type* site, std::string_view name);
  Arguments arguments(const Node& list);
  Arguments plain_arguments(const Terms& values);
  Argument* method_call(const Node& node);
  Argument* unqualified_call(Call call);
  /// `receiver` is null for a call through a type.
  Argument* call_on(Term* receiver, const Type* site, Call call, bool is_super = false);
  /// getClass() and an array's clone() have types that depend on their receiver.
  const Type* result_of(const Method* method, const Type* site, const Type* usual);
  Term* call_method(Term* receiver, std::string_view name, const Terms& values = {});
  Term* call_static(Class* owner, std::string_view name, const Terms& values);
  Argument* creation(const Node& node);
  Argument* instantiate(const Type* type, Term* outer, Call call, const Node* body);
  Argument* call_constructor(const Type* type, Call call, bool is_subclass);
  Term* set_outer_instance(Term* object, Class* owner, Term* outer, bool skips_own);
  Class* anonymous_class(const Node& body, const Type* parent);
  Term* allocate(Class* created);

  // inert_calls.cpp
  bool is_unknown(const Type* type);
  bool is_inert(const Type* type);
  /// Without a `type` it is a doxa.window.Unknown.
  Term* unknown(Terms operands, const Type* type, std::u16string origin);
  /// The result of an operation on an unknown value.
  Term* derived(Terms operands, const Type* type = nullptr);
  Term* inert_member(Term* object, const Type* site, std::string_view name, Terms operands = {},
                     const Type* type = nullptr);
  bool is_callback(const Argument* given, std::string_view method);
  Terms inert_operands(const Call& call, std::string_view callee);
  /// Null if the call is an ordinary one, among the candidates that are left.
  Term* inert_call(Term* receiver, const Type* site, Call& call, bool is_super);
  Term* inert_creation(const Type* type, const Call& call, const Node* body);
  /// The inert class, around here or imported, that must have a member which nothing declares.
  Class* inert_heir(std::string_view name);

  // overloads.cpp
  Signature signature_for(const Call& call, const Candidate& candidate, std::size_t count,
                          Phase phase);
  bool is_applicable(const Call& call, const Signature& signature, Phase phase);
  bool is_more_specific(const Call& call, const Candidate& one, const Candidate& other,
                        Phase phase);
  bool is_better_function(Argument* argument, const Type* one, const Type* other);
  std::optional<std::pair<Candidate, Phase>> choose(const Call& call);
  /// The call, still without its receiver.
  Argument* resolve(const Call& call, const Type* site);

  // arguments.cpp
  Argument* argument(const Node& node);
  Argument* plain(Term* value);
  Argument* make_argument(Argument::Shape shape, Term* term);
  /// Leaves open only a call whose type may depend on its target.
  Argument* settle(Argument* call);
  bool is_compatible(Argument* argument, const Type* formal, bool is_loose);
  void constrain(Argument* argument, const Type* target);
  void collect_functions(Argument* argument, const Type* target, Arguments& functions);
  void infer_functions(Arguments functions);
  Term* finish(Argument* argument, const Type* target);
  Term* finish_branches(Argument* branches, const Type* target, bool is_inferred);
  Term* build(Argument* argument, const Type* target);
  Term* build_call(Argument* call);

  // lambdas.cpp
  Argument* function_argument(const Node& node);
  const Type* without_wildcards(const Type* type);
  std::optional<Signature> function_type(const Type* target);
  static bool is_explicit(const Argument* function);
  bool is_compatible_function(Argument* function, const Type* formal);
  bool is_compatible_reference(Argument* reference, const Signature& type);
  const Type* exact_result(const Argument* reference);
  void infer_function(Argument* function);
  void check_function(Argument* function, const Types& parameters, const Type* result);
  Argument* referenced_call(Argument* reference, const Terms& values);
  Term* build_function(Argument* function);

  ClassTable& classes_;
  TypeSystem& types_;
  Context context_;
  bool is_overloaded_ = false;  ///< Whether a lambda's body may have to decide among candidates.
  std::size_t depth_ = 0;
  std::vector<Method*> deferred_;   ///< Of local classes, not yet checked.
  std::vector<Method*> functions_;  ///< All that check() has come to.
  Pool<Term> terms_;
  Pool<Variable> variables_;
  Pool<Argument> arguments_;
};

// flow.cpp: what the syntax alone says of a statement.
bool can_complete(const Node& statement);
bool has_break(const Node& body);
/// Whether it holds a node of this kind, outside lambdas and classes, that passes `test`.
bool has_statement(const Node& node, Syntax kind, bool (*test)(const Node&) = nullptr);

}  // namespace doxa::java
