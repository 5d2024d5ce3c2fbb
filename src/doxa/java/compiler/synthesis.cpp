// The methods that nobody wrote: those of enums and records, and bridges.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {

Term* Checker::parameter(std::size_t index) {
  const Method* method = context_.function;
  return load(method->variables[index + (method->self != nullptr ? 1 : 0)]);
}

std::span<Field* const> Checker::record_components(Class* owner) {
  return std::span(owner->fields).first((*owner->node)[3].parts.size());
}

Term* Checker::synthesise(Method* method) {
  Class* owner = method->owner;
  Term* result = nullptr;
  switch (method->origin) {
    case Origin::Fields:
      return initialisers(owner, false);
    case Origin::Statics:
      return static_initialiser(owner);
    case Origin::Accessor:
      result = select(load(method->self), method->name);
      break;
    case Origin::RecordEquals:
      result = record_equals(owner);
      break;
    case Origin::RecordHashCode:
      result = record_hash_code(owner);
      break;
    case Origin::RecordToString:
      result = record_to_string(owner);
      break;
    case Origin::EnumValues:
      result = make(Form::ArrayOf, method->result);
      for (Field* field : owner->fields) {
        if (field->ordinal >= 0) {
          result->parts.push_back(access(nullptr, field));
        }
      }
      break;
    default:
      result = call_static(owner->superclass->named, "valueOf", {mirror(owner), parameter(0)});
  }
  return action(Form::Return, {convert(result, method->result)});
}

Term* Checker::record_equals(Class* owner) {
  const auto differs = [&](Term* test) {
    return action(Form::Conditional,
                  {negate(test), action(Form::Return, {number(Kind::Boolean, {0})}), nullptr});
  };
  Term* is_record = make(Form::InstanceOf, primitive(Kind::Boolean), {parameter(0)});
  is_record->named = owner;
  Terms steps{differs(is_record)};
  for (Field* field : record_components(owner)) {
    Term* own = access(load(context_.function->self), field);
    Term* other = access(cast(parameter(0), owner->type), field);
    steps.push_back(differs(
        own->kind() == Kind::Reference
            ? call_static(classes_.require("java.util.Objects"), "equals", {own, other})
        : own->kind() < Kind::Float
            ? compare("==", own, other)
            : compare("==", call_static(types_.boxed(own->type)->named, "compare", {own, other}),
                      integer(0))));
  }
  steps.push_back(number(Kind::Boolean, Value::of_bool(true)));
  return sequence(std::move(steps));
}

// The language leaves this function open; it is the one that OpenJDK is observed to compute.
Term* Checker::record_hash_code(Class* owner) {
  Term* hash = integer(0);
  for (Field* field : record_components(owner)) {
    Term* part = call_static(classes_.require("java.util.Objects"), "hashCode",
                             {access(load(context_.function->self), field)});
    hash = arithmetic(Operator::Add, arithmetic(Operator::Mul, hash, integer(31)), part);
  }
  return hash;
}

Term* Checker::record_to_string(Class* owner) {
  Term* result = text(to_utf16(fmt::format("{}[", owner->simple_name)));
  std::string_view separator;
  for (Field* field : record_components(owner)) {
    result = concatenate(
        result, text(to_utf16(fmt::format("{}{}=", std::exchange(separator, ", "), field->name))));
    result = concatenate(result, access(load(context_.function->self), field));
  }
  return concatenate(result, text(u"]"));
}

Method* Checker::bridge(Method* method, Method* inherited) {
  const auto is_safe = [&](const Type* from, const Type* to) {
    return from->kind == to->kind && (from->is_primitive() || types_.erasure(from) == nullptr ||
                                      types_.is_subclass(types_.erasure(from), types_.erasure(to)));
  };
  if (is_safe(method->result, inherited->result) &&
      std::ranges::equal(inherited->parameters, method->parameters, is_safe)) {
    return method;
  }
  Method* made = classes_.make(Method{.name = method->name,
                                      .owner = method->owner,
                                      .flags = flag::is_synthetic,
                                      .origin = Origin::Bridge,
                                      .parameters = inherited->parameters,
                                      .result = inherited->result});
  const Restore outer(context_, {});
  begin_function(
      made, (method->owner->scope != nullptr ? method->owner : method->owner->enclosing)->scope);
  Term* call = make(Form::Call, method->result, {load(made->self)});
  call->method = method;
  call->is_direct = true;
  bool has_same_kinds = method->result->kind == inherited->result->kind;
  for (const Type* type : inherited->parameters) {
    const Type* wanted = method->parameters[call->parts.size() - 1];
    has_same_kinds = has_same_kinds && type->kind == wanted->kind;
    Term* given = load(make_variable({}, type));
    call->parts.push_back(
        has_same_kinds && !type->is_primitive() ? cast(given, types_.erased(wanted)) : given);
  }
  made->body = action(Form::Return, {narrow(call, types_.erasure(inherited->result))});
  if (!has_same_kinds) {
    made->body = action(Form::Trap);
    made->body->text =
        to_utf16(fmt::format("the method {}.{}, which does not fit the one that it overrides",
                             method->owner->name, method->name));
  }
  return made;
}

}  // namespace doxa::java
