// A lambda is an instance of a class of its own, whose one method is the body. A method reference
// is a lambda whose body is a call.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {
namespace {

bool has_shape(const Node& body, bool is_void) {
  if (body.kind != Syntax::Block) {
    return !is_void || is_statement_expression(body);
  }
  const bool returns_value = has_statement(
      body, Syntax::Return, [](const Node& node) { return node.parts[0] != nullptr; });
  const bool returns_nothing = has_statement(
      body, Syntax::Return, [](const Node& node) { return node.parts[0] == nullptr; });
  return is_void ? !returns_value : !returns_nothing && (returns_value || !can_complete(body));
}

bool takes_arguments(const Method* method, std::size_t count) {
  return method->parameters.size() == count ||
         (method->has(flag::is_variadic) && count + 1 >= method->parameters.size());
}

}  // namespace

Argument* Checker::function_argument(const Node& node) {
  const bool is_lambda = node.kind == Syntax::Lambda;
  Argument* function =
      make_argument(is_lambda ? Argument::Shape::Lambda : Argument::Shape::Reference, nullptr);
  function->node = &node;
  function->scope = context_.scope;
  function->function = context_.function;
  if (is_lambda) {
    return function;
  }
  const Qualifier receiver = qualifier(node[0]);
  const Type* site = receiver.value != nullptr ? receiver.value->type : receiver.type;
  if (site == nullptr) {
    unsupported("the class " + receiver.package);
  }
  function->qualifier = site;
  if (node.name == constructor_name) {
    if (receiver.value != nullptr ||
        (site->shape != Type::Shape::Class && site->shape != Type::Shape::Array)) {
      refuse(Diag::Type, "this type cannot be instantiated");
    }
    for (Method* method : types_.overloads(types_.erasure(site), node.name)) {
      function->candidates.push_back({method, site});
    }
    return function;
  }
  if (function->candidates = methods_of(site, node.name);
      function->candidates.empty() && !is_inert(site)) {
    lacks(site, "method", node.name);
  }
  if (receiver.value != nullptr) {  // It is evaluated at once, and captured.
    Term* checked = sequence({receiver.value});
    checked->form = Form::NullCheck;
    function->term = let(checked, [&](Term* value) { return value; });
  }
  return function;
}

const Type* Checker::without_wildcards(const Type* type) {
  type = TypeSystem::follow(type);
  if (type->shape != Type::Shape::Class || type->arguments.empty()) {
    return type;
  }
  classes_.read_header(type->named);
  Type* ground = classes_.make(*type);
  for (std::size_t index = 0; index < type->arguments.size(); ++index) {
    if (const Type*& argument = ground->arguments[index];
        argument->shape == Type::Shape::Wildcard) {
      argument = argument->lower != nullptr   ? argument->lower
                 : argument->upper != nullptr ? argument->upper
                                              : types_.erased(type->named->parameters[index]);
    }
  }
  return ground;
}

std::optional<Signature> Checker::function_type(const Type* target) {
  Method* method = TypeSystem::follow(target)->shape == Type::Shape::Variable
                       ? nullptr
                       : types_.functional_method(target);
  if (method == nullptr) {
    return std::nullopt;
  }
  const Type* site = without_wildcards(types_.supertype(without_wildcards(target), method->owner));
  return signature_for({.type_arguments = method->type_parameters}, {method, site}, 0,
                       Phase::Strict);
}

bool Checker::is_explicit(const Argument* function) {
  if (function->shape == Argument::Shape::Lambda) {
    const auto& parameters = (*function->node)[0].parts;
    return parameters.empty() ||
           (parameters[0]->parts[0] != nullptr && (*parameters[0])[0].name != "var");
  }
  if (function->candidates.size() != 1) {
    return false;
  }
  const Method* method = function->candidates[0].method;
  const bool is_diamond = method->name == constructor_name && !method->owner->parameters.empty() &&
                          function->qualifier->arguments.empty();
  return !method->has(flag::is_variadic) && method->type_parameters.empty() && !is_diamond;
}

const Type* Checker::exact_result(const Argument* reference) {
  const auto& [method, site] = reference->candidates[0];
  return method->name == constructor_name
             ? site
             : result_of(method, site, types_.as_member(method->result, method->owner, site));
}

bool Checker::is_compatible_reference(Argument* reference, const Signature& type) {
  const std::size_t count = type.formals.size();
  const bool is_unbound = reference->term == nullptr && reference->node->name != constructor_name;
  const auto receivers = [&](const Method* method) -> std::size_t {
    return is_unbound && !method->has(flag::is_static) ? 1 : 0;
  };
  const auto may_apply = [&](const Candidate& one) {
    return count >= receivers(one.method) &&
           takes_arguments(one.method, count - receivers(one.method));
  };
  if (reference->candidates.empty() || !is_explicit(reference)) {
    return reference->candidates.empty() || std::ranges::any_of(reference->candidates, may_apply);
  }
  const auto& [method, site] = reference->candidates[0];
  const std::size_t skipped = receivers(method);
  if (!may_apply(reference->candidates[0]) ||
      (skipped == 1 && !types_.is_subtype(type.formals[0], reference->qualifier))) {
    return false;
  }
  // With a raw class before the "::", the rest depends on the receiver's type arguments.
  if (skipped == 1 && site->named != nullptr && site->arguments.empty() &&
      !site->named->parameters.empty() &&
      types_.as_member(method->result, method->owner, site->named->type)->kind == Kind::Reference) {
    return true;
  }
  const auto passes = [&](const Type* from, const Type* to) {
    const bool is_open = TypeSystem::follow(from)->shape == Type::Shape::Inferred;
    return is_open && to->is_primitive()
               ? true
               : is_compatible(plain(make(Form::Sequence, from)), to, true);
  };
  for (std::size_t index = skipped; index < count; ++index) {
    if (!passes(type.formals[index],
                types_.as_member(method->parameters[index - skipped], method->owner, site))) {
      return false;
    }
  }
  return type.result->kind == Kind::Void || passes(exact_result(reference), type.result);
}

bool Checker::is_compatible_function(Argument* function, const Type* formal) {
  formal = TypeSystem::follow(formal);
  const std::optional<Signature> type = function_type(formal);
  if (!type) {
    const bool is_missing = formal->named != nullptr && formal->named->is_missing;
    types_.has_guessed = types_.has_guessed || is_missing;
    return is_missing || formal->shape == Type::Shape::Inferred;
  }
  if (function->shape == Argument::Shape::Reference) {
    return is_compatible_reference(function, *type);
  }
  const Node& node = *function->node;
  const bool is_void = type->result->kind == Kind::Void;
  if (node[0].parts.size() != type->formals.size() || !has_shape(node[1], is_void)) {
    return false;
  }
  if (!is_explicit(function)) {
    return true;
  }
  const bool has_wildcards = std::ranges::any_of(
      formal->arguments, [](const Type* one) { return one->shape == Type::Shape::Wildcard; });
  const auto is_unbounded = [&](const Type* expected) {
    const auto is_bare = [](const Type* one) {
      return one->shape == Type::Shape::Wildcard && one->upper == nullptr && one->lower == nullptr;
    };
    return expected == classes_.object->raw && std::ranges::any_of(formal->arguments, is_bare);
  };
  Types declared;
  for (const Node* parameter : node[0].parts) {
    declared.push_back(classes_.resolve((*parameter)[0], function->scope));
    const Type* own = declared.back();
    const Type* expected = type->formals[declared.size() - 1];
    // Under a wildcard, the lambda's own types choose the instance (JLS 18.5.3).
    const bool agrees = has_wildcards && !expected->is_primitive() && !own->is_primitive()
                            ? is_unbounded(expected) || types_.is_subtype(expected, own)
                            : types_.is_same(expected, own);
    if (!agrees) {
      return false;
    }
  }
  // Unless the body can tell something, it waits, so that a trap in it can stay inside it.
  if (is_void ||
      (function->method == nullptr && !is_overloaded_ && types_.is_proper(type->result))) {
    return true;
  }
  if (function->method == nullptr) {
    const std::size_t start = types_.mark();
    const Restore guessed(types_.has_guessed, false);
    const Restore unchecked(types_.was_unchecked, false);
    check_function(function, declared, nullptr);
    types_.keep(start);  // What is inferred in the body outlasts this trial.
  }
  const Restore unchecked(types_.was_unchecked, false);
  return std::ranges::all_of(function->parts, [&](Argument* part) {
    return is_compatible(part, type->result, true) ||
           (part->shape == Argument::Shape::Plain &&
            fits(part->term, types_.unboxed(type->result)));
  });
}

void Checker::infer_function(Argument* function) {
  const Restore where(context_.where, function->location);
  if (function->target == nullptr) {
    refuse(Diag::Type, "nothing here says which interface this function has");
  }
  if (TypeSystem::follow(function->target)->shape == Type::Shape::Inferred) {
    function->target = types_.resolve(function->target);
  }
  const std::optional<Signature> type = function_type(function->target);
  if (!type || (function->shape == Argument::Shape::Lambda &&
                ((*function->node)[0].parts.size() != type->formals.size() ||
                 !has_shape((*function->node)[1], type->result->kind == Kind::Void)))) {
    const Class* named = types_.erasure(function->target);
    unsupported(named != nullptr && named->is_missing
                    ? "the class " + named->name
                    : "this function as a " + types_.describe(function->target));
  }
  function->signature = *type;
  const bool declares_types = function->shape == Argument::Shape::Lambda && is_explicit(function);
  for (std::size_t index = 0; index < type->formals.size(); ++index) {
    function->signature.formals[index] =
        declares_types ? classes_.resolve((*function->node)[0][index][0], function->scope)
                       : types_.resolve(type->formals[index]);
  }
  if (function->method == nullptr) {
    check_function(function, function->signature.formals,
                   types_.is_proper(type->result) ? types_.resolve(type->result) : nullptr);
  }
}

void Checker::check_function(Argument* function, const Types& parameters, const Type* result) {
  const Restore outer(context_, {.scope = function->scope,
                                 .where = function->location,
                                 .result = result,
                                 .lambda = result == nullptr ? function : nullptr});
  Class* owner = classes_.declare(nullptr, function->scope, current_class(), true);
  Method* method =
      classes_.make(Method{.owner = owner, .flags = flag::is_public, .origin = Origin::Lambda});
  context_.function = method;
  method->self = make_variable({}, owner->raw);
  const Node& node = *function->node;
  Terms values;
  for (const Type* type : parameters) {
    Variable* variable = node.kind == Syntax::Lambda ? declare(node[0][values.size()], type, true)
                                                     : make_variable({}, type);
    variable->verified = type->is_primitive() ? nullptr : classes_.object;
    values.push_back(load(variable));
  }
  const auto give = [&] {
    Argument* value =
        node.kind == Syntax::Lambda ? argument(node[1]) : referenced_call(function, values);
    if (result != nullptr) {
      return action(Form::Return, {finish(value, result->kind == Kind::Void ? nullptr : result)});
    }
    function->parts.emplace_back(value)->slot = action(Form::Sequence);
    return action(Form::Return, {value->slot});
  };
  method->body = node.kind == Syntax::Lambda && node[1].kind == Syntax::Block ? statement(node[1])
                 : result != nullptr                                          ? guarded(node, give)
                                                                              : give();
  if (function->loss) {
    throw CompileError(*function->loss);
  }
  owner->lambda = function->method = method;
  functions_.push_back(method);
}

Argument* Checker::referenced_call(Argument* reference, const Terms& values) {
  const Type* site = reference->qualifier;
  const std::string_view name = reference->node->name;
  Call call{name, reference->candidates, plain_arguments(values)};
  if (name == constructor_name && site->shape == Type::Shape::Array && values.size() == 1) {
    return plain(make(Form::NewArray, site, {convert(values[0], primitive(Kind::Int))}));
  }
  if (name == constructor_name) {
    if (site->shape == Type::Shape::Array || site->named->has(flag::is_enum)) {
      refuse(Diag::Type, "this type cannot be instantiated so");
    }
    return instantiate(site, nullptr,
                       {.arguments = call.arguments, .is_diamond = site->arguments.empty()},
                       nullptr);
  }
  if (reference->term != nullptr) {
    return call_on(load(reference->term->variable), site, std::move(call),
                   (*reference->node)[0].kind == Syntax::Super);
  }
  const auto chosen = choose(call);
  if (values.empty() || values[0]->type->is_primitive() ||
      (chosen && chosen->first.method->has(flag::is_static))) {
    return call_on(nullptr, site, std::move(call));
  }
  Term* receiver = convert(call.arguments[0]->term, site);
  const bool is_raw = site->shape == Type::Shape::Class && site->arguments.empty();
  const Type* instance = is_raw ? types_.supertype(receiver->type, site->named) : nullptr;
  site = instance != nullptr ? instance : site;
  call.candidates = methods_of(site, name);
  call.arguments.erase(call.arguments.begin());
  return call_on(receiver, site, std::move(call));
}

Term* Checker::build_function(Argument* function) {
  Method* method = function->method;
  const Type* result = types_.resolve(function->signature.result);
  {
    const Restore outer(
        context_, {.function = method, .scope = function->scope, .where = function->location});
    for (Argument* part : function->parts) {
      *part->slot = *build(part, result->kind == Kind::Void ? nullptr : result);
    }
  }
  const Type* target = without_wildcards(types_.resolve(function->target));
  const Method* abstract = types_.functional_method(target);
  method->name = abstract->name;
  method->result = types_.erased(result);
  for (const Type* declared : abstract->parameters) {
    method->parameters.push_back(types_.erased(declared));
    if (method->variables[method->parameters.size()]->type->kind != declared->kind) {
      unsupported("this function as a " + types_.describe(target));
    }
  }
  for (const Type* part : types_.components(target)) {
    if (part->named != nullptr &&
        (part->named->has(flag::is_interface) || part->named->is_missing)) {
      method->owner->interfaces.push_back(part);
    }
  }
  const Restore creator(context_.function, function->function);
  Term* created = allocate(method->owner);
  if (function->term == nullptr) {
    return retyped(created, target);
  }
  function->term->parts[1] = created;
  function->term->type = target;
  function->term->verified = method->owner;
  return function->term;
}

}  // namespace doxa::java
