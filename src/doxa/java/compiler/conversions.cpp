// The making of terms, and Java's conversions (JLS 5).

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {

void Checker::unsupported(const std::string& what) const {
  throw CompileError(context_.where, what);
}

void Checker::refuse(Diag kind, const std::string& message) const {
  throw CompileError(context_.where, message, kind);
}

void Checker::mismatch(const Type* found, const Type* wanted) {
  const std::string what = fmt::format("a value of type {} where {} is needed",
                                       types_.describe(found), types_.describe(wanted));
  // With any other type, the fault could be that of inference or of a library.
  const auto is_simple = [&](const Type* type) {
    return type->is_primitive() || type == classes_.string->raw || type == classes_.string->type;
  };
  if (is_simple(found) && is_simple(wanted)) {
    refuse(Diag::Type, "this is " + what);
  }
  const Class* named = types_.erasure(found);
  unsupported(named != nullptr && named->is_missing ? "the class " + named->name : what);
}

Term* Checker::make(Form form, const Type* type, Terms parts) {
  return terms_.add(Term{form, type, types_.erasure(type), context_.where, std::move(parts)});
}

Term* Checker::number(Kind kind, Value value) {
  Term* term = make(Form::Constant, primitive(kind));
  term->value = value;
  return term;
}

Term* Checker::text(std::u16string characters) {
  Term* term = make(Form::Text, classes_.string->raw);
  term->text = std::move(characters);
  return term;
}

Term* Checker::mirror(Class* named) {
  Class* meta = classes_.require("java.lang.Class");
  Term* term = make(Form::Mirror, classes_.make(Type{.named = meta, .arguments = {named->raw}}));
  term->named = named;
  return term;
}

Term* Checker::sequence(Terms terms) {
  const Term* last = terms.back();
  Term* term = make(Form::Sequence, last->type, std::move(terms));
  term->verified = last->verified;
  return term;
}

Term* Checker::retyped(Term* value, const Type* type) {
  Term* term = sequence({value});
  term->type = type;
  return term;
}

Term* Checker::let(Term* value, const std::function<Term*(Term*)>& body) {
  Variable* temporary = variables_.add(
      Variable{.type = value->type, .verified = value->verified, .function = context_.function});
  Term* term = sequence({value, body(load(temporary))});
  term->form = Form::Let;
  term->variable = temporary;
  return term;
}

Term* Checker::assign(Term* target, Term* value) {
  value = convert(value, target->type);
  // The machine checks each store into an array.
  value = target->form == Form::Element ? value : narrow(value, target->verified);
  Term* term = make(Form::Assign, target->type, {target, value});
  term->verified = value->verified;
  return term;
}

Term* Checker::narrow(Term* value, Class* wanted) {
  if (wanted == nullptr || value->verified == nullptr ||
      types_.is_subclass(value->verified, wanted)) {
    return value;
  }
  Term* term = make(Form::Cast, value->type, {value});
  term->verified = wanted;
  term->is_implicit = true;
  return term;
}

Term* Checker::convert_primitive(Term* value, Kind kind) {
  if (value->kind() == kind) {
    return value;
  }
  const auto is_numeric = [](Kind one) { return one >= Kind::Byte && one <= Kind::Double; };
  if (!is_numeric(value->kind()) || !is_numeric(kind)) {
    mismatch(value->type, primitive(kind));
  }
  if (value->rounds_branch) {  // The JLS rounds first; javac converts the branch straight away.
    unsupported("a conversion of a switch that mixes whole and real numbers");
  }
  if (value->is_constant()) {
    return number(kind, convert_number(value->value, value->kind(), kind));
  }
  return kind <= Kind::Int && widens(value->kind(), kind)
             ? retyped(value, primitive(kind))
             : make(Form::Convert, primitive(kind), {value});
}

Term* Checker::box(Term* value) {
  if (value->kind() == Kind::Void) {
    refuse(Diag::Type, "this has no value");
  }
  return value->type->is_primitive()
             ? call_static(types_.boxed(value->type)->named, "valueOf", {value})
             : value;
}

Term* Checker::unbox(Term* value) {
  const Kind kind = types_.unboxed(value->type);
  if (value->type->is_primitive() || kind == Kind::Reference) {
    return value;
  }
  static constexpr std::array<std::string_view, 8> names{"booleanValue", "byteValue",  "shortValue",
                                                         "charValue",    "intValue",   "longValue",
                                                         "floatValue",   "doubleValue"};
  return call_method(retyped(value, types_.boxed(primitive(kind))), names[static_cast<int>(kind)]);
}

bool Checker::fits(const Term* value, Kind kind) const {
  const auto is_small = [](Kind one) { return one >= Kind::Byte && one <= Kind::Int; };
  return value->is_constant() && is_small(value->kind()) && is_small(kind) &&
         convert_number(value->value, value->kind(), kind).bits == value->value.bits;
}

Term* Checker::convert(Term* value, const Type* target) {
  if (is_unknown(value->type) && !is_unknown(target)) {
    return derived({value}, target);
  }
  const Kind kind = types_.unboxed(target);
  if (target->is_primitive()) {
    Term* unboxed = unbox(value);
    if (!unboxed->type->is_primitive() || (!widens(unboxed->kind(), kind) && !fits(value, kind))) {
      mismatch(value->type, target);
    }
    return convert_primitive(unboxed, kind);
  }
  Term* boxed = box(kind < Kind::Int && fits(value, kind) ? convert_primitive(value, kind) : value);
  Class* wanted = types_.erasure(target);
  if (boxed->type->shape == Type::Shape::Null) {
    return boxed;
  }
  const auto is_wanted = [&](const Type* part) {
    return types_.is_subclass(types_.erasure(part), wanted) ||
           types_.may_be_subclass(types_.erasure(part), wanted);
  };
  if (wanted == nullptr || std::ranges::none_of(types_.components(boxed->type), is_wanted)) {
    mismatch(value->type, target);
  }
  return narrow(boxed, wanted);
}

Term* Checker::cast(Term* value, const Type* target) {
  if (target->kind == Kind::Void) {
    mismatch(value->type, target);
  }
  if (is_unknown(value->type)) {
    return convert(value, target);
  }
  if (target->is_primitive()) {
    if (types_.unboxed(value->type) == Kind::Reference) {
      value = cast(value, types_.boxed(target));
    }
    return convert_primitive(unbox(value), target->kind);
  }
  if (value->form == Form::Text && target->named == classes_.string) {
    return value;
  }
  Term* term = value->type->is_primitive() ? convert(box(value), target) : value;
  const Types parts =
      target->shape == Type::Shape::Intersection ? target->arguments : Types{target};
  for (const Type* part : std::views::reverse(parts)) {
    if (Term* checked = narrow(term, types_.erasure(part)); checked != term) {
      checked->is_implicit = false;
      term = checked;
    }
  }
  term = retyped(term, target);
  term->verified = term->verified == nullptr ? types_.erasure(target) : term->verified;
  return term;
}

}  // namespace doxa::java
