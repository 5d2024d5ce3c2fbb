#include <fmt/core.h>

#include "doxa/java/compiler/checker.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {

Term* Checker::expression(const Node& node, const Type* target) {
  const Restore where(context_.where, node.location);
  return finish(argument(node), target);
}

Term* Checker::standalone(const Node& node) {
  switch (node.kind) {
    case Syntax::Literal:
      return literal(node);
    case Syntax::Name:
    case Syntax::Select:
      return variable_value(node);
    case Syntax::This: {
      const Type* named = node.parts[0] == nullptr ? current_class()->raw
                                                   : classes_.resolve(node[0], context_.scope);
      return enclosing_instance(types_.erasure(named), false);
    }
    case Syntax::ClassLiteral: {
      Class* named = types_.erasure(classes_.resolve(node[0], context_.scope));
      if (named == nullptr || named->is_missing) {
        unsupported(named == nullptr ? "the Class of a primitive type"
                                     : "the class " + named->name);
      }
      return mirror(named);
    }
    case Syntax::NewArray:
      return new_array(node);
    case Syntax::Index: {
      Term* array = expression(node[0]);
      return element(array, expression(node[1], primitive(Kind::Int)));
    }
    case Syntax::Unary:
      return unary(node);
    case Syntax::Prefix:
    case Syntax::Postfix:
    case Syntax::Assign:
      return assignment(node, true);
    case Syntax::Binary: {
      if (node.name == "&&" || node.name == "||") {
        return logical(node);
      }
      Term* left = expression(node[0]);
      return binary(node.name, left, expression(node[1]));
    }
    case Syntax::Cast:
      return cast_expression(node);
    case Syntax::InstanceOf:
      return instance_test(node);
    default:
      refuse(Diag::Syntax, "expected a value here");
  }
}

Term* Checker::literal(const Node& node) {
  if (node.name == "null") {
    return null();
  }
  if (node.name == "true" || node.name == "false") {
    return number(Kind::Boolean, Value::of_bool(node.name == "true"));
  }
  if (node.name[0] == '"') {
    return text(decode_text(node.location));
  }
  if (node.name[0] == '\'') {
    return number(Kind::Char, Value::of_int(decode_text(node.location)[0]));
  }
  const Number value = decode_number(node.location, node.has(flag::is_negated));
  switch (value.type) {
    case 'I':
      return integer(static_cast<std::int32_t>(value.whole));
    case 'L':
      return number(Kind::Long, Value::of_long(value.whole));
    case 'F':
      return number(Kind::Float, Value::of_float(static_cast<float>(value.real)));
    default:
      return number(Kind::Double, Value::of_double(value.real));
  }
}

Term* Checker::initialiser(const Node& node, const Type* type) {
  if (node.kind != Syntax::ArrayInitialiser) {
    return expression(node, type);
  }
  const Restore where(context_.where, node.location);
  if (type->shape != Type::Shape::Array) {
    refuse(Diag::Type, "only an array can be initialised with braces");
  }
  Term* array = make(Form::ArrayOf, type);
  for (const Node* part : node.parts) {
    array->parts.push_back(initialiser(*part, type->element));
  }
  return array;
}

Term* Checker::new_array(const Node& node) {
  const Type* type = classes_.resolve(node[0], context_.scope);
  if (node.parts[2] != nullptr) {
    return initialiser(node[2], type);
  }
  Term* array = make(Form::NewArray, type);
  for (const Node* length : node[1].parts) {
    array->parts.push_back(expression(*length, primitive(Kind::Int)));
  }
  return array;
}

Term* Checker::as_array(Term* value) {
  for (const Type* part : types_.components(value->type)) {
    if (part->shape == Type::Shape::Array && value->verified != nullptr) {
      const Type* element = value->verified->element;
      const bool is_verified = element != nullptr && element->kind == part->element->kind;
      return retyped(is_verified ? value : narrow(value, types_.erasure(part)), part);
    }
  }
  mismatch(value->type, classes_.array_type(classes_.object->raw));
}

Term* Checker::element(Term* array, Term* index) {
  array = as_array(array);
  Term* term = make(Form::Element, array->type->element, {array, index});
  term->verified = array->verified->element->named;
  return term;
}

Term* Checker::cast_expression(const Node& node) {
  Types parts;
  for (const Node* part : node[0].parts) {
    parts.push_back(classes_.resolve(*part, context_.scope));
    if (node[0].parts.size() > 1 && parts.back()->shape != Type::Shape::Class) {
      refuse(Diag::Type, "only classes and interfaces can be joined by '&'");
    }
  }
  const Type* target =
      parts.size() == 1
          ? parts[0]
          : classes_.make(Type{.shape = Type::Shape::Intersection, .arguments = parts});
  const bool is_function =
      node[1].kind == Syntax::Lambda || node[1].kind == Syntax::MethodReference;
  return cast(expression(node[1], is_function ? target : nullptr), target);
}

Term* Checker::instance_test(const Node& node) {
  Term* operand = expression(node[0]);
  const Type* type = classes_.resolve(node[1], context_.scope);
  if (operand->type->is_primitive() || type->is_primitive()) {
    refuse(Diag::Type, "'instanceof' takes no primitive type");
  }
  if (const Class* named = types_.erasure(type); named->is_unlisted || is_unknown(operand->type)) {
    if (!node.name.empty() || node.parts[2] != nullptr) {
      unsupported("a pattern on an object that comes from a window");
    }
    return derived({operand}, primitive(Kind::Boolean));
  }
  if (node.name.empty() && node.parts[2] == nullptr) {
    return match(operand, node, type, false);
  }
  Term* term = let(operand, [&](Term* value) { return match(value, node, type, false); });
  term->bindings[1] = term->parts[1]->bindings[1];
  return term;
}

Term* Checker::assignable(const Node& node) {
  const Restore where(context_.where, node.location);
  Term* target =
      node.kind == Syntax::Name || node.kind == Syntax::Select || node.kind == Syntax::Index
          ? standalone(node)
          : null();
  // A static field that is named through an object comes after that object.
  const Term* place = target->form == Form::Sequence ? target->parts.back() : target;
  if (place->form == Form::Local) {
    Variable* variable = place->variable;
    variable->is_reassigned = true;
    variable->starts_with_value =
        variable->starts_with_value || variable->function != context_.function;
    check_capture(variable);
    if (!variable->is_final) {
      return target;
    }
  } else if (place->form == Form::Field) {
    const Method* function = context_.function;
    if (!place->field->has(flag::is_final) ||
        (function->owner == place->field->owner && function->name.starts_with('<'))) {
      return target;
    }
  } else if (place->form == Form::Element || place->form == Form::Unknown) {
    return target;
  }
  refuse(Diag::Invalid, "this cannot be assigned to");
}

Term* Checker::assignment(const Node& node, bool is_used) {
  Term* whole = assignable(node[0]);
  if (whole->form == Form::Unknown) {
    return derived({whole, node.kind == Syntax::Assign ? expression(node[1]) : null()});
  }
  Term* target = whole->form == Form::Sequence ? whole->parts.back() : whole;
  const auto update = [&](Term* old) {
    Term* result =
        binary(node.name, old, node.kind == Syntax::Assign ? expression(node[1]) : integer(1));
    const Kind kind = types_.unboxed(target->type);
    return assign(target, kind == Kind::Reference ? result : cast(result, primitive(kind)));
  };
  // The object, or the array and the index, are evaluated once.
  const std::function<Term*(std::size_t)> with_operands = [&](std::size_t index) {
    if (index < target->parts.size() && target->parts[index] != nullptr) {
      return let(target->parts[index], [&](Term* operand) {
        target->parts[index] = operand;
        return with_operands(index + 1);
      });
    }
    return node.kind == Syntax::Postfix && is_used
               ? let(target, [&](Term* old) { return sequence({update(old), old}); })
               : update(target);
  };
  Term* term =
      node.name.empty() ? assign(target, expression(node[1], target->type)) : with_operands(0);
  return whole == target ? term : sequence({whole->parts[0], term});
}

}  // namespace doxa::java
