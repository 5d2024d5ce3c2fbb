// From the name of a variable or a field to its value (JLS 6.5.6), and the instances that code can
// reach: its own, and those of the classes around it.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/compiler/window_classes.hpp"

namespace doxa::java {
namespace {

Class* outermost(Class* named) {
  while (named->enclosing != nullptr) {
    named = named->enclosing;
  }
  return named;
}

bool looks_constant(const Node& node) {
  switch (node.kind) {
    case Syntax::Literal:
    case Syntax::Name:
      return true;
    case Syntax::Cast:
      return looks_constant(node[1]);
    case Syntax::Select:
    case Syntax::Unary:
    case Syntax::Binary:
    case Syntax::Conditional:
      return std::ranges::all_of(node.parts,
                                 [](const Node* part) { return looks_constant(*part); });
    default:
      return false;
  }
}

}  // namespace

Class* Checker::current_class() const {
  const Scope* scope = context_.scope;
  while (scope->members == nullptr) {
    scope = scope->parent;
  }
  return scope->members;
}

Variable* Checker::make_variable(std::string_view name, const Type* type) {
  std::vector<Variable*>& all = context_.function->variables;
  return all.emplace_back(
      variables_.add(Variable{name, type, type == nullptr ? nullptr : types_.erasure(type),
                              context_.function, static_cast<std::uint32_t>(all.size())}));
}

void Checker::bind(Variable* variable) {
  context_.scope = classes_.extend(context_.scope, {.name = variable->name, .variable = variable});
}

Variable* Checker::declare(const Node& node, const Type* type, bool starts_with_value) {
  for (const Scope* scope = context_.scope; scope->members == nullptr; scope = scope->parent) {
    if (scope->variable != nullptr && scope->name == node.name &&
        scope->variable->type != nullptr && !scope->variable->is_pattern) {
      throw CompileError(node.location, fmt::format("the variable {} is declared twice", node.name),
                         Diag::Duplicate);
    }
  }
  if (type->kind == Kind::Void || type->shape == Type::Shape::Null) {
    throw CompileError(node.location, "a variable cannot have this type", Diag::Type);
  }
  Variable* variable = make_variable(node.name, type);
  variable->starts_with_value = starts_with_value;
  variable->is_final = starts_with_value && node.has(flag::is_final);
  bind(variable);
  return variable;
}

void Checker::check_capture(const Variable* variable) const {
  if (variable->is_captured && variable->is_reassigned && variable->starts_with_value) {
    refuse(Diag::Invalid, fmt::format("a lambda or an inner class uses {}, so it must not change",
                                      variable->name));
  }
}

Term* Checker::load(Variable* variable) {
  if (variable->type == nullptr) {
    unsupported(fmt::format("the declaration of {}", variable->name));
  }
  if (variable->constant != nullptr) {
    return terms_.add(*variable->constant);
  }
  if (variable->function != context_.function) {
    variable->is_captured = true;
    check_capture(variable);
    context_.function->foreign.push_back(variable);
  }
  Term* term = make(Form::Local, variable->type);
  term->verified = variable->verified;
  term->variable = variable;
  return term;
}

Term* Checker::enclosing_instance(Class* wanted, bool takes_subclass, bool skips_own) {
  Variable* start = nullptr;
  std::vector<Field*> path;
  bool needs_start = true;
  for (const Scope* scope = context_.scope; scope != nullptr; scope = scope->parent) {
    if (needs_start && scope->function != nullptr) {
      start = scope->function->self;
      path.clear();
      needs_start = false;
    }
    Class* owner = scope->members;
    if (owner == nullptr) {
      continue;
    }
    if (start == nullptr) {
      break;
    }
    if (!std::exchange(skips_own, false) &&
        (owner == wanted || (takes_subclass && types_.is_subclass(owner, wanted)))) {
      Term* instance = load(start);
      for (Field* field : path) {
        instance = access(instance, field);
      }
      return instance;
    }
    classes_.read_members(owner);
    path.push_back(owner->outer_instance);
    needs_start = owner->is_local && !owner->has(flag::is_static);
    start = owner->is_inner ? start : nullptr;
  }
  refuse(Diag::Invalid, fmt::format("there is no instance of {} here", wanted->name));
}

bool Checker::is_accessible(std::uint32_t flags, Class* owner) {
  if ((flags & flag::is_public) != 0) {
    return true;
  }
  Class* from = current_class();
  if ((flags & flag::is_private) != 0) {
    return outermost(from) == outermost(owner);
  }
  if (from->unit->package == owner->unit->package) {
    return true;
  }
  while ((flags & flag::is_protected) != 0 && from != nullptr && !types_.is_subclass(from, owner)) {
    from = from->enclosing;
  }
  return (flags & flag::is_protected) != 0 && from != nullptr;
}

Field* Checker::find_field(Class* owner, std::string_view name) {
  for (Class* ancestor : classes_.ancestors(owner)) {
    classes_.read_members(ancestor);
    const auto found = std::ranges::find(ancestor->fields, name, &Field::name);
    if (found != ancestor->fields.end() &&
        (ancestor == owner || !(*found)->has(flag::is_private)) &&
        is_accessible((*found)->flags, ancestor)) {
      return *found;
    }
  }
  return nullptr;
}

const Term* Checker::constant(Field* field) {
  if (field->constant) {
    return *field->constant;
  }
  field->constant = nullptr;
  const Node* node = field->node;
  if (!field->has(flag::is_final) || node == nullptr || node->kind != Syntax::Variable ||
      node->parts[1] == nullptr || !looks_constant((*node)[1])) {
    return nullptr;
  }
  const Type* type = classes_.type_of(field);
  Method* evaluator = classes_.make(Method{.owner = field->owner, .flags = flag::is_static});
  const Restore outer(context_, {});
  begin_function(evaluator, field->owner->scope);
  try {
    const Term* value = expression((*node)[1], type);
    field->constant =
        value->is_constant() && value->verified == types_.erasure(type) ? value : nullptr;
  } catch (const CompileError&) {
    return nullptr;  // The class's initialiser will meet it again.
  }
  return *field->constant;
}

Term* Checker::access(Term* object, Field* field) {
  if (const Term* known = constant(field)) {
    Term* value = terms_.add(*known);
    return object == nullptr ? value
           : field->has(flag::is_static)
               ? sequence({object, value})
               : sequence({make(Form::NullCheck, object->type, {object}), value});
  }
  const Type* declared = classes_.type_of(field);
  Term* term = make(Form::Field, declared, {nullptr});
  term->field = field;
  if (field->has(flag::is_static)) {
    return object == nullptr ? term : sequence({object, term});
  }
  if (object == nullptr) {
    refuse(Diag::Invalid, fmt::format("the field {} is not static", field->name));
  }
  term->type = types_.as_member(declared, field->owner, types_.capture(object->type));
  term->parts[0] = narrow(object, field->owner);
  return term;
}

std::vector<Class*> Checker::static_imports(std::string_view name) {
  std::vector<Class*> owners;
  const Unit& unit = *context_.scope->unit;
  for (const bool on_demand : {false, true}) {
    for (const Import& import : unit.imports) {
      const std::string_view full = import.name;
      const std::size_t dot = on_demand ? full.size() : full.rfind('.');
      if (import.is_static && import.is_on_demand == on_demand && dot != std::string_view::npos &&
          (on_demand || full.substr(dot + 1) == name)) {
        Class* owner = classes_.find_qualified(full.substr(0, dot), unit);
        owners.push_back(owner != nullptr ? owner
                                          : classes_.missing(std::string(full.substr(0, dot))));
        if (owners.back()->is_missing && !on_demand) {
          unsupported("the class " + owners.back()->name);
        }
      }
    }
  }
  return owners;
}

Term* Checker::find_variable(std::string_view name) {
  bool is_static = false;  // Whether code that cannot capture lies between here and there.
  bool is_in_static_method = false;
  for (const Scope* scope = context_.scope; scope != nullptr; scope = scope->parent) {
    if (scope->variable != nullptr && scope->name == name) {
      if (is_static && scope->variable->constant == nullptr) {
        refuse(Diag::Invalid, fmt::format("static code cannot use the variable {}", name));
      }
      return load(scope->variable);
    }
    is_in_static_method =
        scope->function != nullptr ? scope->function->self == nullptr : is_in_static_method;
    if (Class* owner = scope->members) {
      if (Field* field = find_field(owner, name)) {
        const bool needs_instance = !field->has(flag::is_static) && constant(field) == nullptr;
        return access(needs_instance ? enclosing_instance(owner, false) : nullptr, field);
      }
      is_static = is_static || is_in_static_method || owner->has(flag::is_static);
    }
  }
  for (Class* owner : static_imports(name)) {
    if (Field* field = find_field(owner, name); field != nullptr && field->has(flag::is_static)) {
      return access(nullptr, field);
    }
  }
  return nullptr;
}

void Checker::undeclared(std::string_view what, std::string_view name) {
  // It may be inherited or imported from a class that is not all here.
  std::vector<Class*> sources = static_imports(name);
  for (Class* owner = current_class(); owner != nullptr; owner = owner->enclosing) {
    sources.push_back(owner);
  }
  for (Class* source : sources) {
    for (const Class* ancestor : classes_.ancestors(source)) {
      const Class* blamed =
          source->missing_ancestor != nullptr ? source->missing_ancestor : ancestor;
      const bool is_objects = name == "wait" || name.starts_with("notify") || name == "finalize";
      if (!ancestor->is_users() && (ancestor != classes_.object || is_objects)) {
        unsupported(fmt::format("the {} {}.{}", what, blamed->name, name));
      }
    }
  }
  refuse(Diag::UnknownName,
         fmt::format("the {} {} is not declared", what == "field" ? "variable" : what, name));
}

void Checker::lacks(const Type* type, std::string_view what, std::string_view name) {
  Class* named = types_.erasure(type);
  if (named == nullptr) {
    refuse(Diag::Type, fmt::format("{} has no {} {}", types_.describe(type), what, name));
  }
  classes_.ancestors(named);
  if (named->is_missing) {
    unsupported("the class " + named->name);
  }
  const std::string owner =
      types_.describe(named->missing_ancestor != nullptr ? named->missing_ancestor->raw : type);
  unsupported(name.starts_with(constructor_name)
                  ? fmt::format("the constructor {}{}", owner, name.substr(constructor_name.size()))
                  : fmt::format("the {} {}.{}", what, owner, name));
}

Term* Checker::select(Term* object, std::string_view name) {
  for (const Type* part : types_.components(object->type)) {
    if (part->shape == Type::Shape::Array && name == "length") {
      return make(Form::Length, primitive(Kind::Int), {as_array(object)});
    }
    if (Field* field = find_field(types_.erasure(part), name)) {
      return access(object, field);
    }
  }
  if (is_inert(object->type)) {
    return inert_member(object, object->type, name);
  }
  lacks(object->type, "field", name);
}

Checker::Qualifier Checker::qualifier(const Node& node) {
  const Restore where(context_.where, node.location);
  if (node.kind <= Syntax::ArrayType) {
    return {.type = classes_.resolve(node, context_.scope)};
  }
  if (node.kind == Syntax::Name) {
    Term* value = find_variable(node.name);
    return {value, value != nullptr ? nullptr : classes_.find_type(node.name, context_.scope),
            std::string(node.name)};
  }
  if (node.kind == Syntax::Super) {
    return {super_instance(node)};
  }
  if (node.kind != Syntax::Select) {
    return {expression(node)};
  }
  const Qualifier outer = qualifier(node[0]);
  if (outer.value != nullptr) {
    return {select(outer.value, node.name)};
  }
  if (outer.type == nullptr) {
    const Class* named = classes_.find(outer.package, node.name, context_.scope->unit->is_users);
    const std::string name = fmt::format("{}.{}", outer.package, node.name);
    if (named == nullptr && node.name[0] <= 'Z' && only_draws(name)) {
      named = classes_.missing(name);
    }
    return {nullptr, named == nullptr ? nullptr : named->raw, name};
  }
  if (Class* owner = outer.type->named) {
    if (Field* field = find_field(owner, node.name)) {
      return {access(nullptr, field)};
    }
    if (const Class* member = classes_.member_class(owner, node.name)) {
      return {.type = member->raw};
    }
    if (classes_.is_inert(owner)) {
      return {inert_member(nullptr, outer.type, node.name)};
    }
  }
  lacks(outer.type, "field", node.name);
}

Term* Checker::variable_value(const Node& node) {
  const Qualifier meaning = qualifier(node);
  if (meaning.value != nullptr) {
    return meaning.value;
  }
  if (node.kind == Syntax::Name) {
    if (const Class* heir = inert_heir(node.name)) {
      return inert_member(nullptr, heir->raw, node.name);
    }
    undeclared("field", node.name);
  }
  unsupported(meaning.type != nullptr
                  ? "a class in place of a value"
                  : "the class " + meaning.package.substr(0, meaning.package.rfind('.')));
}

Term* Checker::super_instance(const Node& node) {
  Class* owner = current_class();
  if (node.parts[0] != nullptr) {
    const Type* named = classes_.resolve(node[0], context_.scope);
    if (named->named == nullptr || named->named->is_missing) {
      unsupported("the class " + types_.describe(named));
    }
    if (named->named->has(flag::is_interface) && types_.is_subclass(owner, named->named)) {
      return retyped(enclosing_instance(owner, false), types_.supertype(owner->type, named->named));
    }
    owner = named->named;
  }
  Term* instance = enclosing_instance(owner, false);
  return retyped(instance, owner->superclass != nullptr ? owner->superclass : owner->type);
}

}  // namespace doxa::java
