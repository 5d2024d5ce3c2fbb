// From the name of a type to the type (JLS 6.5.5).

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/class_table.hpp"

namespace doxa::java {
namespace {

bool imports_by_name(const Import& import, std::string_view name) {
  const std::string_view full = import.name;
  return !import.is_on_demand && full.substr(full.rfind('.') + 1) == name;
}

}  // namespace

Class* ClassTable::member_class(Class* owner, std::string_view name) {
  std::vector<Class*> seen{owner};
  for (std::size_t next = 0; next < seen.size(); ++next) {
    Class* current = seen[next];
    const auto found = current->member_classes.find(name);
    if (found != current->member_classes.end() &&
        (current == owner || found->second->has(flag::is_public | flag::is_protected) ||
         (!found->second->has(flag::is_private) &&
          current->unit->package == owner->unit->package))) {
      return found->second;
    }
    // Not ancestors(): the header that this name is in may be among them.
    read_header(current);
    const auto visit = [&](const Type* parent) {
      if (parent != nullptr && std::ranges::find(seen, parent->named) == seen.end()) {
        seen.push_back(parent->named);
      }
    };
    visit(current->superclass);
    std::ranges::for_each(current->interfaces, visit);
  }
  return nullptr;
}

Class* ClassTable::find_qualified(std::string_view name, const Unit& from) {
  Class* found = nullptr;
  for (std::size_t start = 0; start < name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    const std::string_view part = name.substr(start, end - start);
    if (found != nullptr) {
      found = member_class(found, part);
      if (found == nullptr) {
        return nullptr;
      }
    } else if (start > 0 || !from.is_users) {
      found = find(name.substr(0, start > 0 ? start - 1 : 0), part, from.is_users);
    }
    start = end + 1;
  }
  return found;
}

Class* ClassTable::find_imported(std::string_view name, Unit& unit) {
  for (const Import& import : unit.imports) {
    if (imports_by_name(import, name)) {
      Class* found = find_qualified(import.name, unit);
      if (found != nullptr || !import.is_static) {
        return found != nullptr ? found : missing(import.name);
      }
    }
  }
  if (Class* found = find(unit.package, name, unit.is_users)) {
    return found;
  }
  if (Class* found = unit.is_users ? find_secondary(unit.package, name) : nullptr) {
    return found;
  }
  for (const Import& import : unit.imports) {
    if (import.is_on_demand) {
      Class* owner = find_qualified(import.name, unit);
      Class* found =
          owner != nullptr ? member_class(owner, name) : find(import.name, name, unit.is_users);
      if (found != nullptr &&
          (found->has(flag::is_public) || found->unit->package == unit.package)) {
        return found;
      }
    }
  }
  if (Class* found = find("java.lang", name, false);
      found != nullptr && found->has(flag::is_public)) {
    return found;
  }
  return nullptr;
}

const Type* ClassTable::find_type(std::string_view name, const Scope* scope) {
  Unit& unit = *scope->unit;
  for (; scope != nullptr; scope = scope->parent) {
    if (scope->type != nullptr && scope->name == name) {
      return scope->type;
    }
    if (scope->members == nullptr) {
      continue;
    }
    // A class's type parameters hide the member classes that it inherits.
    const auto& declared = (*scope->members->node)[0].parts;
    if (std::ranges::find(declared, name, &Node::name) == declared.end()) {
      if (const Class* member = member_class(scope->members, name)) {
        return member->raw;
      }
    }
  }
  auto known = unit.named.find(name);
  if (known == unit.named.end()) {
    known = unit.named.emplace(name, find_imported(name, unit)).first;
  }
  return known->second == nullptr ? nullptr : known->second->raw;
}

const Type* ClassTable::outer_type(const Class* inner, const Type* written, const Scope* scope) {
  const auto as_outer = [&](const Type* type) {
    if (type->named == inner->enclosing) {
      return type;
    }
    const bool is_being_read = type->named->header == Class::Progress::Begun ||
                               type->named->hierarchy == Class::Progress::Begun;
    return is_being_read ? nullptr : supertype(type, inner->enclosing);
  };
  if (written != nullptr) {
    return as_outer(written);
  }
  for (; scope != nullptr; scope = scope->parent) {
    if (const Type* found = scope->members == nullptr ? nullptr : as_outer(scope->members->type)) {
      return found;
    }
  }
  return nullptr;
}

const Type* ClassTable::instantiate(Class* named, const Type* outer, const Node& node,
                                    const Scope* scope) {
  const std::size_t own = named->parameters.size() - named->outer_parameters;
  if (named->parameters.empty() || (node.parts.size() - 1 != own && !node.has(flag::is_diamond))) {
    return named->raw;
  }
  Types arguments(named->parameters.begin(), named->parameters.end() - static_cast<long>(own));
  if (named->outer_parameters > 0) {
    outer = outer_type(named, outer, scope);
    if (outer == nullptr || outer->arguments.empty()) {
      return named->raw;
    }
    arguments = outer->arguments;
  }
  for (const Node* argument : std::span(node.parts).subspan(1)) {
    arguments.push_back(resolve(*argument, scope));
    if (arguments.back()->is_primitive()) {
      throw InputError(Diag::Type, argument->location, "a type argument cannot be primitive");
    }
  }
  arguments.insert(arguments.end(), named->parameters.begin() + static_cast<long>(arguments.size()),
                   named->parameters.end());
  return make(Type{.named = named, .arguments = std::move(arguments)});
}

const Type* ClassTable::resolve_name(const Node& node, const Scope* scope, std::string& package) {
  if (node.parts[0] == nullptr) {
    const Type* found = find_type(node.name, scope);
    package = node.name;
    return found != nullptr && found->shape == Type::Shape::Class
               ? instantiate(found->named, nullptr, node, scope)
               : found;
  }
  const Type* outer = resolve_name(node[0], scope, package);
  if (outer == nullptr) {
    Class* found = find(package, node.name, scope->unit->is_users);
    package.append(".").append(node.name);
    return found == nullptr ? nullptr : instantiate(found, nullptr, node, scope);
  }
  if (outer->named == nullptr) {
    throw InputError(Diag::Type, node.location, "a type variable has no member classes");
  }
  Class* member = member_class(outer->named, node.name);
  return member != nullptr ? instantiate(member, outer, node, scope)
                           : missing(fmt::format("{}.{}", outer->named->name, node.name))->raw;
}

const Type* ClassTable::resolve(const Node& type, const Scope* scope) {
  switch (type.kind) {
    case Syntax::PrimitiveType:
      return primitive(
          static_cast<Kind>(std::ranges::find(kind_names, type.name) - kind_names.begin()));
    case Syntax::ArrayType: {
      const Type* element = resolve(type[0], scope);
      if (element->kind == Kind::Void) {
        throw InputError(Diag::Type, type.location, "there are no arrays of void");
      }
      return array_type(element);
    }
    case Syntax::Wildcard: {
      Type* wildcard = make(Type{.shape = Type::Shape::Wildcard});
      if (type.parts[0] != nullptr) {
        const Type* bound = resolve(type[0], scope);
        if (bound->is_primitive()) {
          throw InputError(Diag::Type, type.location, "a bound cannot be primitive");
        }
        (type.name == "super" ? wildcard->lower : wildcard->upper) = bound;
      }
      return wildcard;
    }
    default: {
      std::string name;
      const Type* found = resolve_name(type, scope, name);
      return found != nullptr ? found : missing(name)->raw;
    }
  }
}

}  // namespace doxa::java
