// Expressions that take their meaning from their target. One is finished in three steps: its type
// is constrained by the target; the lambdas anywhere inside it are checked, each as soon as its
// parameters' types can be decided; and then its terms are built, with every type known.

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {

bool has_function(const Argument* argument) {
  return argument->shape >= Argument::Shape::Lambda ||
         std::ranges::any_of(argument->parts, has_function);
}

Argument* Checker::make_argument(Argument::Shape shape, Term* term) {
  return arguments_.add(Argument{shape, term, context_.where});
}

Argument* Checker::plain(Term* value) {
  const Type* captured = types_.capture(value->type);
  return make_argument(Argument::Shape::Plain,
                       captured == value->type ? value : retyped(value, captured));
}

Argument* Checker::argument(const Node& node) {
  const Restore where(context_.where, node.location);
  const Descent descent(depth_, node.location, max_nesting + max_nesting / 2);
  types_.at = node.location;
  switch (node.kind) {
    case Syntax::Call:
      return method_call(node);
    case Syntax::New:
      return creation(node);
    case Syntax::Conditional:
      return conditional(node);
    case Syntax::SwitchExpression:
      return switch_expression(node);
    case Syntax::Lambda:
    case Syntax::MethodReference:
      return function_argument(node);
    default:
      return plain(standalone(node));
  }
}

Argument* Checker::settle(Argument* call) {
  if (call->is_unchecked) {
    const bool is_unsure = has_function(call) && !types_.is_proper(call->signature.result);
    Argument* value = plain(finish(call, nullptr));
    value->is_unsure = is_unsure;
    return value;
  }

  // The declared type counts: one that its arguments have decided is still no standalone number.
  const Method* method = call->method;
  const bool is_generic = types_.substitute(method->result, method->type_parameters,
                                            Types(method->type_parameters.size(),
                                                  classes_.object->raw)) != method->result;
  if (!is_generic && types_.is_proper(call->signature.result)) {
    return plain(finish(call, nullptr));
  }
  call->signature.result = types_.capture(call->signature.result);
  return call;
}

bool Checker::is_compatible(Argument* argument, const Type* formal, bool is_loose) {
  switch (argument->shape) {
    case Argument::Shape::Plain: {
      const Type* type = argument->term->type;
      if (is_unknown(type)) {
        types_.has_guessed = true;
        return true;
      }
      if (type->kind == Kind::Void ||
          (type->is_primitive() != formal->is_primitive() && !is_loose)) {
        return false;
      }
      // javac infers from the bound of an argument's captured type, though the JLS does not.
      while (argument->slot == nullptr && type->is_captured &&
             TypeSystem::follow(formal)->shape == Type::Shape::Inferred) {
        type = type->upper != nullptr ? type->upper : classes_.object->raw;
      }
      return formal->is_primitive() ? widens(types_.unboxed(type), formal->kind)
                                    : types_.is_subtype(types_.boxed(type), formal);
    }
    case Argument::Shape::Call: {
      const Type* result = argument->signature.result;
      if (!formal->is_primitive() || !is_loose) {
        const bool is_eager = types_.must_decide_first(result, formal, has_function(argument));
        return types_.is_subtype(is_eager ? types_.capture(types_.resolve(result)) : result,
                                 formal);
      }
      const std::size_t start = types_.mark();
      const Kind kind = types_.unboxed(types_.resolve(result));
      types_.undo(start);
      if (kind != Kind::Reference) {
        return widens(kind, formal->kind);
      }
      const bool takes_box = types_.is_subtype(result, types_.boxed(formal));
      if (has_function(argument)) {
        types_.undo(start);  // What a lambda returns may yet make it a narrower number.
      }
      return takes_box;
    }
    case Argument::Shape::Branches:
      return std::ranges::all_of(
          argument->parts, [&](Argument* part) { return is_compatible(part, formal, is_loose); });
    default:
      return is_compatible_function(argument, formal);
  }
}

void Checker::constrain(Argument* argument, const Type* target) {
  if (target == nullptr || target->kind == Kind::Void) {
    return;
  }
  // If this fails, building the terms will say why, or else find that erasure allows it.
  const std::size_t start = types_.mark();
  const Restore overloaded(is_overloaded_, false);
  const Restore guessed(types_.has_guessed, false);
  if (!is_compatible(argument, target, true)) {
    types_.undo(start);
  }
}

void Checker::collect_functions(Argument* argument, const Type* target, Arguments& functions) {
  if (argument->shape >= Argument::Shape::Lambda) {
    argument->target = target;
    functions.push_back(argument);
    return;
  }
  for (std::size_t index = 0; index < argument->parts.size(); ++index) {
    const bool is_call = argument->shape == Argument::Shape::Call;
    collect_functions(argument->parts[index], is_call ? argument->signature.formals[index] : target,
                      functions);
  }
}

void Checker::infer_functions(Arguments functions) {
  // 0 if its parameters' types are known, 1 if they can be decided, 2 if that would be blind.
  const auto doubt = [&](const Argument* function) {
    const std::optional<Signature> type =
        function->target == nullptr ? std::nullopt : function_type(function->target);
    if (!type) {
      return 2;
    }
    const auto any = [&](const auto& test) { return std::ranges::any_of(type->formals, test); };
    const bool declares_types = function->shape == Argument::Shape::Lambda && is_explicit(function);
    return declares_types || !any([&](const Type* one) { return !types_.is_proper(one); }) ? 0
           : any([&](const Type* one) { return types_.is_unconstrained(one); })            ? 2
                                                                                           : 1;
  };
  while (!functions.empty()) {
    const auto next =
        functions.size() == 1 ? functions.begin() : std::ranges::min_element(functions, {}, doubt);
    Argument* function = *next;
    const auto position = functions.erase(next) - functions.begin();
    infer_function(function);
    Arguments inner;
    for (Argument* part : function->parts) {
      constrain(part, function->signature.result);
      collect_functions(part, function->signature.result, inner);
    }
    functions.insert(functions.begin() + position, inner.begin(), inner.end());
  }
}

Term* Checker::finish(Argument* argument, const Type* target) {
  if (argument->shape == Argument::Shape::Branches) {
    return finish_branches(argument, target, false);
  }
  if (argument->shape != Argument::Shape::Plain) {
    constrain(argument, target);
    Arguments functions;
    collect_functions(argument, target, functions);
    infer_functions(std::move(functions));
  }
  return build(argument, target);
}

Term* Checker::finish_branches(Argument* branches, const Type* target, bool is_inferred) {
  Terms values;
  for (Argument* part : branches->parts) {
    values.push_back(is_inferred ? build(part, target) : finish(part, target));
  }
  if (target == nullptr && branches->loss) {
    throw CompileError(*branches->loss);
  }
  const Type* type =
      target != nullptr ? target : type_of_branches(values, branches->inner != nullptr);
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Term* value = values[index];
    const Kind own = types_.unboxed(value->type);
    if (branches->inner != nullptr && (type->kind == Kind::Float || type->kind == Kind::Double) &&
        (own == Kind::Long || (own == Kind::Int && type->kind == Kind::Float))) {
      const Value there = convert_number(value->value, own, type->kind);
      const Value back =
          convert_number(convert_number(there, type->kind, Kind::Int), Kind::Int, own);
      branches->term->rounds_branch |= !value->is_constant() || back.bits != value->value.bits;
    }
    *branches->parts[index]->slot =
        *(target != nullptr ? values[index] : convert(values[index], type));
  }
  for (Term* term : {branches->term, branches->inner}) {
    if (term != nullptr) {
      term->type = type;
      term->verified = types_.erasure(type);
    }
  }
  if (branches->inner != nullptr) {
    branches->inner->variable->type = type;
  }
  const Terms& parts = branches->term->parts;
  if (branches->inner == nullptr && std::ranges::all_of(parts, &Term::is_constant) &&
      target == nullptr) {
    return parts[parts[0]->value.as_bool() ? 1 : 2];
  }
  return branches->term;
}

Term* Checker::build(Argument* argument, const Type* target) {
  const Restore where(context_.where, argument->location);
  if (argument->shape == Argument::Shape::Branches) {
    return finish_branches(argument, target, true);
  }
  if (argument->shape == Argument::Shape::Call && target != nullptr && target->is_primitive()) {
    const Restore overloaded(is_overloaded_, false);
    is_compatible(argument, target, true);
  }
  Term* term = argument->shape == Argument::Shape::Plain  ? argument->term
               : argument->shape == Argument::Shape::Call ? build_call(argument)
                                                          : build_function(argument);
  return target == nullptr ? term : convert(term, target);
}

Term* Checker::build_call(Argument* call) {
  const Signature& signature = call->signature;
  const Types& declared = call->method->parameters;
  const std::size_t fixed = declared.size() - (signature.rest != nullptr ? 1 : 0);
  // The result first: a variable in it that only the arguments bound is then decided by them.
  const Type* result = types_.resolve(signature.result);
  // JLS 15.12.2.6 erases the declared type, but javac erases the one that it has inferred.
  call->term->type = call->is_unchecked ? types_.erased(result) : types_.capture(result);
  for (std::size_t index = 0; index < fixed; ++index) {
    call->inner->parts.push_back(build(call->parts[index], types_.erased(declared[index])));
  }
  if (signature.rest != nullptr) {
    const Type* array = types_.erased(types_.resolve(signature.rest));
    array = types_.is_subclass(array->named, types_.erasure(declared.back()))
                ? array
                : types_.erased(declared.back());
    Term* rest = call->inner->parts.emplace_back(make(Form::ArrayOf, array));
    for (std::size_t index = fixed; index < call->parts.size(); ++index) {
      rest->parts.push_back(build(call->parts[index], array->element));
    }
  }
  return call->term;
}

}  // namespace doxa::java
