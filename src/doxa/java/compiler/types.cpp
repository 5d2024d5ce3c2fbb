#include "doxa/java/compiler/types.hpp"

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/java/compiler/window_classes.hpp"
#include "doxa/java/limits.hpp"

namespace doxa::java {
namespace {

constexpr std::array<std::string_view, 8> box_names{
    "java.lang.Boolean", "java.lang.Byte", "java.lang.Short", "java.lang.Character",
    "java.lang.Integer", "java.lang.Long", "java.lang.Float", "java.lang.Double"};

}  // namespace

TypeSystem::Step::Step(TypeSystem& types) : Descent(types.depth_, types.at, max_nesting) {
  if (++types.steps_ > max_type_steps) {
    check_count(types.steps_, max_type_steps, "steps in checking Java types", types.at);
  }
}

const Type* TypeSystem::follow(const Type* type) {
  while (type->shape == Type::Shape::Inferred && type->bounds->equal != nullptr) {
    type = type->bounds->equal;
  }
  return type;
}

Class* TypeSystem::erasure(const Type* type) {
  type = follow(type);
  if (type->named != nullptr || type->shape <= Type::Shape::Null) {
    return type->named;
  }
  const Step step(*this);
  switch (type->shape) {
    case Type::Shape::Array:
      return classes_.array_of(erased(type->element));
    case Type::Shape::Intersection:
      return erasure(type->arguments[0]);
    default:
      return erasure(or_object(type->upper));
  }
}

const Type* TypeSystem::erased(const Type* type) {
  const Class* named = erasure(type);
  return named == nullptr ? follow(type) : named->raw;
}

bool TypeSystem::has_same_erasure(const Type* left, const Type* right) {
  left = erased(left);
  right = erased(right);
  for (; left->element != nullptr && right->element != nullptr; left = left->element) {
    right = right->element;
  }
  return left == right ||
         (left->named != nullptr && right->named != nullptr && left->named->is_missing &&
          right->named->is_missing && left->named->simple_name == right->named->simple_name);
}

Types TypeSystem::components(const Type* type) {
  type = follow(type);
  if (type->shape <= Type::Shape::Array) {
    return type->shape <= Type::Shape::Null ? Types() : Types{type};
  }
  const Step step(*this);
  if (type->shape != Type::Shape::Intersection) {
    return components(or_object(type->upper));
  }
  Types all;
  for (const Type* part : type->arguments) {
    std::ranges::copy(components(part), std::back_inserter(all));
  }
  return all;
}

const Type* TypeSystem::substitute(const Type* type, const Types& variables, const Types& values) {
  if (variables.empty()) {
    return type;
  }
  return rewrite(type, [&](const Type* variable) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(variables, variable) - variables.begin());
    return index < values.size() ? values[index] : variable;
  });
}

const Type* TypeSystem::supertype(const Type* type, Class* ancestor) {
  type = follow(type);
  if (type->shape != Type::Shape::Class) {
    for (const Type* part : components(type)) {
      if (is_subclass(erasure(part), ancestor)) {
        return part->shape == Type::Shape::Array ? ancestor->raw : supertype(part, ancestor);
      }
    }
    return nullptr;
  }
  Class* named = type->named;
  if (named == ancestor) {
    return type;
  }
  if (!is_subclass(named, ancestor)) {
    return nullptr;
  }
  if (ancestor->parameters.empty() || (type->arguments.empty() && !named->parameters.empty())) {
    return ancestor->raw;
  }
  const auto leads_there = [&](const Type* parent) { return is_subclass(parent->named, ancestor); };
  const Type* parent = leads_there(named->superclass)
                           ? named->superclass
                           : *std::ranges::find_if(named->interfaces, leads_there);
  return supertype(substitute(parent, named->parameters, type->arguments), ancestor);
}

const Type* TypeSystem::as_member(const Type* declared, Class* owner, const Type* site) {
  if (owner->parameters.empty() || site == nullptr) {
    return declared;
  }
  const Type* instance = supertype(site, owner);
  if (instance == nullptr || instance->arguments.empty()) {
    return erased(declared);
  }
  const Type* type = substitute(declared, owner->parameters, instance->arguments);
  return type->shape == Type::Shape::Wildcard ? or_object(type->upper) : type;
}

const Type* TypeSystem::capture(const Type* type) {
  type = follow(type);
  const auto is_wildcard = [](const Type* argument) {
    return argument->shape == Type::Shape::Wildcard;
  };
  if (type->shape != Type::Shape::Class || std::ranges::none_of(type->arguments, is_wildcard)) {
    return type;
  }
  classes_.read_header(type->named);
  Type* captured = classes_.make(*type);
  std::vector<std::pair<std::size_t, Type*>> variables;
  for (std::size_t index = 0; index < type->arguments.size(); ++index) {
    if (const Type* argument = type->arguments[index]; is_wildcard(argument)) {
      variables.emplace_back(index, classes_.make(*argument)).second->shape = Type::Shape::Variable;
      captured->arguments[index] = variables.back().second;
    }
  }
  for (const auto& [index, variable] : variables) {
    variable->is_captured = true;
    const Types& parameters = type->named->parameters;
    const Type* declared = substitute(parameters[index]->upper, parameters, captured->arguments);
    if (declared != nullptr && variable->upper == nullptr) {
      variable->upper = declared;
    } else if (declared != nullptr && !is_subclass(erasure(variable->upper), erasure(declared))) {
      variable->upper = meet({variable->upper, declared});
    }
  }
  return captured;
}

bool TypeSystem::is_subclass(Class* left, Class* right) {
  if (left == right || right == classes_.object) {
    return true;
  }
  if (left->element != nullptr && right->element != nullptr) {
    return !left->element->is_primitive() && !right->element->is_primitive() &&
           is_subclass(left->element->named, right->element->named);
  }
  const std::vector<Class*>& all = classes_.ancestors(left);
  return std::ranges::find(all, right) != all.end();
}

bool TypeSystem::may_be_subclass(Class* left, Class* right) {
  if (left->element != nullptr || right->element != nullptr) {
    return left->element != nullptr && right->element != nullptr &&
           !left->element->is_primitive() && !right->element->is_primitive() &&
           may_be_subclass(left->element->named, right->element->named);
  }
  classes_.ancestors(left);
  if (right->is_unlisted) {
    const auto draws = [](const Class* ancestor) { return only_draws(ancestor->name); };
    return classes_.guards_itself(right) ? std::ranges::any_of(left->ancestors, draws)
                                         : is_subclass(left, right->superclass->named);
  }
  if (right->is_missing) {
    return left->missing_ancestor != nullptr || left->has_library_ancestor;
  }
  return left->missing_ancestor != nullptr && !right->has(flag::is_final) && !right->is_users() &&
         (left->is_missing || left->missing_superclass != nullptr ||
          right->has(flag::is_interface));
}

const Type* TypeSystem::boxed(const Type* type) {
  if (!type->is_primitive() || type->kind == Kind::Void) {
    return type;
  }
  const auto index = static_cast<std::size_t>(type->kind);
  if (boxes_[index] == nullptr) {
    boxes_[index] = classes_.require(box_names[index])->raw;
  }
  return boxes_[index];
}

Kind TypeSystem::unboxed(const Type* type) {
  if (type->is_primitive()) {
    return type->kind;
  }
  for (const Type* part : components(type)) {
    if (part->named != nullptr && !part->named->is_missing && !part->named->is_users()) {
      const auto index = std::ranges::find(box_names, part->named->name) - box_names.begin();
      if (static_cast<Kind>(index) != Kind::Reference) {
        return static_cast<Kind>(index);
      }
    }
  }
  return Kind::Reference;
}

std::string TypeSystem::describe(const Type* type) {
  type = erased(type);
  if (type->element != nullptr) {
    return describe(type->element) + "[]";
  }
  return type->named != nullptr ? type->named->name
         : type->is_primitive() ? std::string(kind_names[static_cast<int>(type->kind)])
                                : "null";
}

}  // namespace doxa::java
