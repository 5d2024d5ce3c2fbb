// A class's supertypes, its fields and methods, and their types.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/java/compiler/class_table.hpp"
#include "doxa/java/limits.hpp"

namespace doxa::java {
namespace {

Location location_of(const Class& owner) {
  return owner.node == nullptr ? Location{} : owner.node->location;
}

void require_value_type(const Type* type, const Node& node) {
  if (type->kind == Kind::Void) {
    throw InputError(Diag::Type, node.location, "a variable cannot be void");
  }
}

}  // namespace

const Scope* ClassTable::declare_type_parameters(const Node& list, const Scope* scope,
                                                 Types& into) {
  for (const Node* parameter : list.parts) {
    into.push_back(make(Type{.shape = Type::Shape::Variable}));
    scope = extend(scope, {.name = parameter->name, .type = into.back()});
  }
  return scope;
}

void ClassTable::read_bounds(const Node& list, const Scope* scope,
                             std::span<const Type* const> variables) {
  for (std::size_t index = 0; index < variables.size(); ++index) {
    Types parts;
    for (const Node* node : list[index].parts) {
      const Type* bound = parts.emplace_back(resolve(*node, scope));
      while (bound != nullptr && bound->shape == Type::Shape::Variable &&
             bound != variables[index]) {
        bound = bound->upper;
      }
      if (bound == variables[index] || parts.back()->is_primitive() ||
          (list[index].parts.size() > 1 && parts.back()->shape != Type::Shape::Class)) {
        throw InputError(Diag::Type, node->location, "this cannot be a bound");
      }
    }
    if (!parts.empty()) {
      const_cast<Type*>(variables[index])->upper =
          parts.size() == 1 ? parts[0]
                            : make(Type{.shape = Type::Shape::Intersection, .arguments = parts});
    }
  }
}

void ClassTable::read_header(Class* owner) {
  if (owner->header != Class::Progress::NotBegun) {
    return;
  }
  owner->header = Class::Progress::Begun;
  const Descent descent(depth_, location_of(*owner), max_inheritance_depth);
  if (owner->element != nullptr) {
    owner->interfaces = {require("java.lang.Cloneable")->raw, require("java.io.Serializable")->raw};
  }
  if (const Node* node = owner->node) {
    const Scope* scope = owner->scope->parent;
    const auto parent = [&](const Node& name, bool is_interface) {
      const Type* type = resolve(name, scope);
      if (type->shape != Type::Shape::Class || type->named->has(flag::is_final | flag::is_enum) ||
          (!type->named->is_missing && !type->named->is_unlisted &&
           type->named->has(flag::is_interface) != is_interface)) {
        // What a library declares final or an interface need not be so in a JVM.
        if (type->shape == Type::Shape::Class && !type->named->is_users()) {
          return missing(type->named->name)->raw;
        }
        throw InputError(Diag::Type, name.location,
                         is_interface ? "this is not an interface" : "this cannot be extended");
      }
      return type;
    };
    if (node->parts[1] != nullptr) {
      owner->superclass = parent((*node)[1], false);
    } else if (node->has(flag::is_enum)) {
      owner->superclass = make(Type{.named = require("java.lang.Enum"), .arguments = {owner->raw}});
    } else if (node->has(flag::is_record)) {
      owner->superclass = require("java.lang.Record")->raw;
    }
    for (const Node* name : (*node)[2].parts) {
      owner->interfaces.push_back(parent(*name, true));
    }
    read_bounds((*node)[0], owner->scope,
                std::span(owner->parameters).subspan(owner->outer_parameters));
  }
  if (owner->superclass == nullptr && owner != object) {
    owner->superclass = object->raw;
  }
  owner->header = Class::Progress::Done;
  if (owner->enclosing != nullptr) {
    read_header(owner->enclosing);  // For the bounds of its type parameters.
  }
}

const std::vector<Class*>& ClassTable::ancestors(Class* owner) {
  if (owner->hierarchy == Class::Progress::Done) {
    return owner->ancestors;
  }
  if (owner->hierarchy == Class::Progress::Begun) {
    throw InputError(Diag::Type, location_of(*owner), "this class inherits from itself");
  }
  owner->hierarchy = Class::Progress::Begun;
  read_header(owner);
  const Descent descent(depth_, location_of(*owner), max_inheritance_depth);
  std::vector<Class*> all{owner};
  if (owner->superclass != nullptr) {
    Class* parent = owner->superclass->named;
    std::ranges::copy(ancestors(parent), std::back_inserter(all));
    owner->missing_superclass = parent->is_missing ? parent : parent->missing_superclass;
  }
  for (const Type* parent : owner->interfaces) {
    for (Class* ancestor : ancestors(parent->named)) {
      if (std::ranges::find(all, ancestor) == all.end()) {
        all.push_back(ancestor);
      }
    }
  }
  check_count(all.size(), max_inheritance_depth, "ancestors of a class", location_of(*owner));
  for (Class* ancestor : all) {
    owner->missing_ancestor = ancestor->is_missing ? ancestor : owner->missing_ancestor;
    owner->has_library_ancestor |= ancestor != object && !ancestor->is_users();
  }
  owner->hierarchy = Class::Progress::Done;
  return owner->ancestors = std::move(all);
}

void ClassTable::add_member(Class* owner, const Node& node) {
  const bool in_interface = owner->has(flag::is_interface);
  std::uint32_t flags = node.flags;
  flags |= in_interface && !node.has(flag::is_private) ? flag::is_public : 0;
  if (node.kind == Syntax::Method || node.kind == Syntax::Unparsed) {
    flags |= node.has(flag::is_compact) ? owner->flags & flag::is_variadic : 0;
    flags &= node.name == constructor_name ? ~flag::is_static : ~0U;
    owner->methods.push_back(make(Method{node.name, owner, &node, flags}));
    return;
  }
  if (node.kind == Syntax::Class) {
    return;
  }
  if (node.kind == Syntax::EnumConstant || in_interface) {
    flags |= flag::is_public | flag::is_static | flag::is_final;
  }
  if (node.kind != Syntax::Block) {
    if (std::ranges::find(owner->fields, node.name, &Field::name) != owner->fields.end()) {
      throw InputError(Diag::Duplicate, node.location,
                       fmt::format("the field {} is declared twice", node.name));
    }
    Field* field = owner->fields.emplace_back(make(Field{node.name, owner, &node, flags}));
    if (node.kind == Syntax::EnumConstant) {
      field->type = owner->raw;
      field->ordinal = static_cast<std::int32_t>(owner->fields.size()) - 1;
    }
  }
  const bool is_static = (flags & flag::is_static) != 0;
  Method*& initialiser = is_static ? owner->static_initialiser : owner->field_initialiser;
  if (initialiser == nullptr && (node.kind != Syntax::Variable || node.parts[1] != nullptr)) {
    initialiser =
        make(Method{.name = is_static ? "<clinit>" : "<fields>",
                    .owner = owner,
                    .flags = (flags & flag::is_static) | flag::is_private | flag::is_synthetic,
                    .origin = is_static ? Origin::Statics : Origin::Fields,
                    .scope = owner->scope,
                    .result = primitive(Kind::Void)});
  }
}

void ClassTable::add_record_members(Class* owner) {
  const auto add = [&](std::string_view name, Origin origin, const Types& parameters,
                       const Type* result) {
    const auto is_same = [&](const Type* left, const Type* right) {
      for (; left->element != nullptr && right->element != nullptr; left = left->element) {
        right = right->element;
      }
      return left->shape == right->shape && left->kind == right->kind &&
             left->named == right->named;
    };
    const auto is_declared = [&](Method* method) {
      return method->name == name &&
             std::ranges::equal(signature(method)->parameters, parameters, is_same);
    };
    if (std::ranges::none_of(owner->methods, is_declared)) {
      const std::uint32_t variadic =
          origin == Origin::Constructor ? owner->flags & flag::is_variadic : 0;
      owner->methods.push_back(make(Method{name,
                                           owner,
                                           nullptr,
                                           flag::is_public | variadic,
                                           origin,
                                           owner->scope,
                                           {},
                                           parameters,
                                           result}));
    }
  };
  Types components;
  for (const Node* node : (*owner->node)[3].parts) {
    Field* field = make(Field{node->name, owner, node, flag::is_private | flag::is_final});
    owner->fields.insert(owner->fields.begin() + static_cast<long>(components.size()), field);
    add(node->name, Origin::Accessor, {}, components.emplace_back(type_of(field)));
  }
  add(constructor_name, Origin::Constructor, components, primitive(Kind::Void));
  add("equals", Origin::RecordEquals, {object->raw}, primitive(Kind::Boolean));
  add("hashCode", Origin::RecordHashCode, {}, primitive(Kind::Int));
  add("toString", Origin::RecordToString, {}, string->raw);
}

void ClassTable::add_implicit_members(Class* owner) {
  const auto add = [&](std::string_view name, std::uint32_t flags, Origin origin, Types parameters,
                       const Type* result) {
    owner->methods.push_back(make(Method{name,
                                         owner,
                                         nullptr,
                                         flags | flag::is_public,
                                         origin,
                                         owner->scope,
                                         {},
                                         std::move(parameters),
                                         result}));
  };
  if (owner->has(flag::is_record)) {
    add_record_members(owner);
  }
  if (owner->has(flag::is_enum)) {
    add("values", flag::is_static, Origin::EnumValues, {}, array_type(owner->raw));
    add("valueOf", flag::is_static, Origin::EnumValueOf, {string->raw}, owner->raw);
  }
  // An anonymous class has no constructor: its creator calls that of its superclass.
  if (!owner->has(flag::is_interface) && !owner->simple_name.empty() &&
      std::ranges::find(owner->methods, constructor_name, &Method::name) == owner->methods.end()) {
    add(constructor_name, 0, Origin::Constructor, {}, primitive(Kind::Void));
  }
  if (owner->is_inner) {
    owner->outer_instance = make(Field{.name = "this$0",
                                       .owner = owner,
                                       .flags = flag::is_synthetic,
                                       .type = owner->enclosing->type});
  }
}

void ClassTable::read_members(Class* owner) {
  if (owner->has_members || owner->node == nullptr) {
    return;
  }
  owner->has_members = true;
  ancestors(owner);
  for (const Node* node : (*owner->node)[4].parts) {
    add_member(owner, *node);
  }
  add_implicit_members(owner);
}

const Type* ClassTable::type_of(Field* field) {
  if (field->type == nullptr) {
    field->type = resolve((*field->node)[0], field->owner->scope);
    require_value_type(field->type, *field->node);
  }
  return field->type;
}

Method* ClassTable::signature(Method* method) {
  if (method->result != nullptr) {
    return method;
  }
  if (method->node->kind == Syntax::Unparsed) {
    method->node = &parse_deferred(*method->node, *method->owner->unit);
    method->flags |= method->node->flags & flag::is_variadic;
  }
  const Node& node = *method->node;
  method->scope = declare_type_parameters(node[0], method->owner->scope, method->type_parameters);
  read_bounds(node[0], method->scope, method->type_parameters);
  for (const Node* parameter :
       (node.has(flag::is_compact) ? (*method->owner->node)[3] : node[2]).parts) {
    require_value_type(method->parameters.emplace_back(resolve((*parameter)[0], method->scope)),
                       *parameter);
  }
  check_count(method->parameters.size(), max_parameters, "parameters of a method", node.location);
  method->result =
      node.parts[1] == nullptr ? primitive(Kind::Void) : resolve(node[1], method->scope);
  return method;
}

}  // namespace doxa::java
