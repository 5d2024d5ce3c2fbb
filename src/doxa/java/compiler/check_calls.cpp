// Calls of methods, and the creation of objects.
//
// An object's creator, not its constructor, gives it its outer instance, what it captures and, for
// an enum, its name. So constructors have no hidden parameters, and anonymous classes need none.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {

std::vector<Candidate> Checker::methods_of(const Type* site, std::string_view name) {
  std::vector<Candidate> found;
  for (const Type* part : types_.components(site)) {
    part = types_.capture(part);
    for (Method* method : types_.overloads(types_.erasure(part), name)) {
      if (is_accessible(method->flags, method->owner) &&
          std::ranges::find(found, method, &Candidate::method) == found.end()) {
        found.push_back({method, method->has(flag::is_static) ? nullptr : part});
      }
    }
  }
  return found;
}

Arguments Checker::arguments(const Node& list) {
  Arguments all;
  for (const Node* part : list.parts) {
    all.push_back(argument(*part));
  }
  return all;
}

Arguments Checker::plain_arguments(const Terms& values) {
  Arguments all;
  for (Term* value : values) {
    all.push_back(plain(value));
  }
  return all;
}

Argument* Checker::method_call(const Node& node) {
  Call call{.name = node.name};
  if (node.parts[0] == nullptr) {
    call.arguments = arguments(node[2]);
    return unqualified_call(std::move(call));
  }
  const Qualifier receiver = qualifier(node[0]);
  if (receiver.value == nullptr && receiver.type == nullptr) {
    // By convention a name in lower case before a call is a variable's.
    if (node[0].kind == Syntax::Name && node[0].name[0] >= 'a' && node[0].name[0] <= 'z') {
      context_.where = node[0].location;
      undeclared("field", node[0].name);
    }
    unsupported("the class " + receiver.package);
  }
  const Type* site = receiver.value != nullptr ? receiver.value->type : receiver.type;
  if (call.candidates = methods_of(site, node.name); call.candidates.empty() && !is_inert(site)) {
    lacks(site, "method", node.name);
  }
  for (const Node* type : node.parts[1] == nullptr ? std::vector<const Node*>() : node[1].parts) {
    call.type_arguments.push_back(classes_.resolve(*type, context_.scope));
    if (call.type_arguments.back()->is_primitive() || type->kind == Syntax::Wildcard) {
      refuse(Diag::Type, "this cannot be a type argument of a method");
    }
  }
  call.arguments = arguments(node[2]);
  return call_on(receiver.value, site, std::move(call), node[0].kind == Syntax::Super);
}

Argument* Checker::unqualified_call(Call call) {
  for (Class* owner = current_class(); owner != nullptr; owner = owner->enclosing) {
    call.candidates = methods_of(owner->type, call.name);
    if (call.candidates.empty()) {
      continue;
    }
    if (Term* inert = inert_call(nullptr, owner->type, call, false)) {
      return plain(inert);
    }
    Argument* result = resolve(call, owner->type);
    if (!result->method->has(flag::is_static)) {
      result->inner->parts = {enclosing_instance(owner, false)};
      result->signature.result = result_of(result->method, owner->type, result->signature.result);
    }
    return settle(result);
  }
  const std::vector<Class*> owners = static_imports(call.name);
  for (Class* owner : owners) {
    for (const Candidate& candidate : methods_of(owner->raw, call.name)) {
      if (candidate.method->has(flag::is_static) &&
          std::ranges::find(call.candidates, candidate.method, &Candidate::method) ==
              call.candidates.end()) {
        call.candidates.push_back(candidate);
      }
    }
  }
  if (call.candidates.empty()) {
    if (const Class* heir = inert_heir(call.name)) {
      return plain(inert_call(nullptr, heir->raw, call, false));
    }
    undeclared("method", call.name);
  }
  if (Term* inert = inert_call(nullptr, call.candidates[0].method->owner->raw, call, false)) {
    return plain(inert);
  }
  return settle(resolve(call, call.candidates[0].method->owner->raw));
}

Argument* Checker::call_on(Term* receiver, const Type* site, Call call, bool is_super) {
  if (Term* inert = inert_call(receiver, site, call, is_super)) {
    return plain(inert);
  }
  Argument* result = resolve(call, site);
  Method* method = result->method;
  if (method->has(flag::is_static)) {
    result->term = receiver == nullptr ? result->term : sequence({receiver, result->term});
    return settle(result);
  }
  if (receiver == nullptr) {
    refuse(Diag::Invalid, fmt::format("the method {} is not static", call.name));
  }
  result->inner->parts = {narrow(receiver, method->owner)};
  result->inner->is_direct = is_super;
  // A JVM goes by erasures, so an inherited method can stand in for a default one.
  if (Method* actual = is_super ? types_.implementation(types_.erasure(site), method) : nullptr) {
    result->inner->method = bridge(classes_.signature(actual), method);
  }
  result->signature.result = result_of(method, site, result->signature.result);
  return settle(result);
}

const Type* Checker::result_of(const Method* method, const Type* site, const Type* usual) {
  if (method->owner == classes_.object && method->name == "getClass") {
    const Type* bound =
        classes_.make(Type{.shape = Type::Shape::Wildcard, .upper = types_.erased(site)});
    return classes_.make(Type{.named = types_.erasure(method->result), .arguments = {bound}});
  }
  return method->name == "clone" && types_.erasure(site)->element != nullptr ? site : usual;
}

Term* Checker::call_method(Term* receiver, std::string_view name, const Terms& values) {
  Call call{name, methods_of(receiver->type, name), plain_arguments(values)};
  return finish(call_on(receiver, receiver->type, std::move(call)), nullptr);
}

Term* Checker::call_static(Class* owner, std::string_view name, const Terms& values) {
  return finish(
      call_on(nullptr, owner->raw, {name, methods_of(owner->raw, name), plain_arguments(values)}),
      nullptr);
}

Argument* Checker::creation(const Node& node) {
  Term* outer = node.parts[0] == nullptr ? nullptr : expression(node[0]);
  const Type* type = nullptr;
  if (outer == nullptr) {
    type = classes_.resolve(node[1], context_.scope);
  } else {
    Class* owner = types_.erasure(outer->type);
    Class* member = owner == nullptr ? nullptr : classes_.member_class(owner, node[1].name);
    if (member == nullptr || !member->is_inner) {
      lacks(outer->type, "inner class", node[1].name);
    }
    type = classes_.instantiate(member,
                                types_.supertype(types_.capture(outer->type), member->enclosing),
                                node[1], context_.scope);
  }
  if (type->shape != Type::Shape::Class || type->named->has(flag::is_enum)) {
    refuse(Diag::Type, "this type cannot be instantiated");
  }

  if (type->named->is_missing) {
    unsupported("the class " + type->named->name);
  }
  return instantiate(type, outer,
                     {.arguments = arguments(node[2]), .is_diamond = node[1].has(flag::is_diamond)},
                     node.parts[3]);
}

Argument* Checker::call_constructor(const Type* type, Call call, bool is_subclass) {
  Class* owner = type->named;
  classes_.ancestors(owner);
  if (const Class* absent = owner->is_missing ? owner : owner->missing_superclass) {
    unsupported("the class " + absent->name);
  }
  call.name = constructor_name;
  for (Method* method : types_.overloads(owner, constructor_name)) {
    if (is_accessible(method->flags, owner) || (is_subclass && method->has(flag::is_protected))) {
      call.candidates.push_back({method, type});
    }
  }
  Argument* result = resolve(call, type);
  result->inner->is_direct = true;
  return result;
}

Term* Checker::set_outer_instance(Term* object, Class* owner, Term* outer, bool skips_own) {
  if (!owner->is_inner) {
    return action(Form::Sequence);
  }
  classes_.read_members(owner);
  Term* field = access(object, owner->outer_instance);
  field->type = owner->enclosing->raw;
  return assign(field,
                outer != nullptr ? outer : enclosing_instance(owner->enclosing, true, skips_own));
}

Class* Checker::anonymous_class(const Node& body, const Type* parent) {
  Class* created = classes_.declare(&body, context_.scope, current_class(), true);
  if (parent->named->has(flag::is_interface)) {
    created->interfaces = {parent};
  } else {
    created->superclass = parent;
  }
  classes_.read_members(created);
  defer_members(created);
  return created;
}

Term* Checker::allocate(Class* created) {
  if (const Method* method =
          created->node == nullptr ? nullptr : types_.unmodelled_override(created)) {
    unsupported(fmt::format("the method {}.{}, which overrides one that is not modelled",
                            method->owner->name, method->name));
  }
  Term* term = make(Form::Allocate, created->type);
  term->named = created;
  context_.function->created.push_back(created);
  return term;
}

Argument* Checker::instantiate(const Type* type, Term* outer, Call call, const Node* body) {
  Class* owner = type->named;
  if (owner->is_unlisted) {
    return plain(inert_creation(type, call, body));
  }
  if (owner == classes_.string && body == nullptr) {
    // A string cannot be filled in once it is made, so static methods stand for its constructors.
    for (Method* method : types_.overloads(owner, "construct")) {
      call.candidates.push_back({method});
    }
    return settle(resolve({constructor_name, call.candidates, call.arguments}, type));
  }
  if (body != nullptr ? owner->has(flag::is_final)
                      : owner->has(flag::is_abstract | flag::is_interface)) {
    throw CompileError(
        context_.where,
        owner->is_users() ? "this class cannot be instantiated so" : "this use of " + owner->name,
        owner->is_users() ? Diag::Type : Diag::Unsupported);
  }
  const bool is_diamond = call.is_diamond && !owner->parameters.empty();
  call.is_diamond = is_diamond && !owner->has(flag::is_interface);
  const bool is_interface = owner->has(flag::is_interface);
  Argument* result = call_constructor(is_interface ? classes_.object->raw : type, std::move(call),
                                      body != nullptr);
  if (!is_diamond) {
    result->signature.result = type;
  } else if (is_interface) {
    result->signature.result =
        classes_.make(Type{.named = owner, .arguments = types_.fresh(owner->parameters)});
  }
  // The members of an anonymous class are checked last, when a diamond has been inferred.
  Class* created = body == nullptr ? owner : anonymous_class(*body, result->signature.result);
  if (body != nullptr && !is_diamond) {
    result->signature.result = created->type;
  }
  const auto construct_in = [&](Term* checked_outer) {
    return let(allocate(created), [&](Term* object) {
      result->inner->parts = {object};
      Terms steps{set_outer_instance(object, owner, checked_outer, false), result->inner};
      if (body != nullptr && created->field_initialiser != nullptr) {
        steps.emplace_back(action(Form::Call, {object}))->method = created->field_initialiser;
      }
      steps.push_back(object);
      return sequence(std::move(steps));
    });
  };
  if (outer != nullptr) {
    Term* checked = sequence({outer});
    checked->form = Form::NullCheck;
    result->term = let(checked, construct_in);
  } else {
    result->term = construct_in(nullptr);
  }
  return settle(result);
}

}  // namespace doxa::java
