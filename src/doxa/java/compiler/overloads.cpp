// Which of several methods a call means (JLS 15.12.2).

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {
namespace {

bool is_unsure(const Argument* argument) {
  return argument->is_unsure || std::ranges::any_of(argument->parts, is_unsure);
}

/// With a bound such as Comparable<T> on a type that only a nested lambda decides, javac can find a
/// method inapplicable where the JLS does not.
bool may_be_passed_over(const Method* method, const Arguments& arguments) {
  const auto has_generic_bound = [](const Type* variable) {
    return variable->upper != nullptr && !variable->upper->arguments.empty();
  };
  const auto waits_for_lambda = [](const Argument* given) {
    return given->shape < Argument::Shape::Lambda && has_function(given);
  };
  return std::ranges::any_of(method->type_parameters, has_generic_bound) &&
         std::ranges::any_of(arguments, waits_for_lambda);
}

}  // namespace

Signature Checker::signature_for(const Call& call, const Candidate& candidate, std::size_t count,
                                 Phase phase) {
  const Method* method = candidate.method;
  const Type* site = candidate.site;
  if (call.is_diamond) {
    Types values = types_.fresh(method->owner->parameters);
    const Types& known = site->arguments.empty() ? method->owner->parameters : site->arguments;
    std::copy_n(known.begin(), method->owner->outer_parameters, values.begin());
    site = classes_.make(Type{.named = method->owner, .arguments = std::move(values)});
  }
  const Types& variables = method->type_parameters;
  const Types values = call.type_arguments.size() == variables.size()
                           ? call.type_arguments
                           : types_.fresh(variables, method->owner, site);
  const auto instance = [&](const Type* declared) {
    return types_.substitute(types_.as_member(declared, method->owner, site), variables, values);
  };
  Signature signature{.result = call.is_diamond ? site : instance(method->result)};
  for (const Type* parameter : method->parameters) {
    signature.formals.push_back(instance(parameter));
  }
  if (phase == Phase::Variadic) {
    signature.rest = signature.formals.back();
    signature.formals.pop_back();
    signature.formals.resize(count, signature.rest->element);
  }
  return signature;
}

bool Checker::is_applicable(const Call& call, const Signature& signature, Phase phase) {
  return std::ranges::equal(call.arguments, signature.formals,
                            [&](Argument* given, const Type* formal) {
                              return is_compatible(given, formal, phase != Phase::Strict);
                            });
}

bool Checker::is_better_function(Argument* argument, const Type* one, const Type* other) {
  const std::optional<Signature> first = function_type(one);
  const std::optional<Signature> second = function_type(other);
  if (!first || !second || !is_explicit(argument) || first->result->kind == Kind::Void) {
    return first && second && is_explicit(argument) && second->result->kind == Kind::Void;
  }
  if (second->result->kind == Kind::Void) {
    return true;
  }
  const bool is_primitive = first->result->is_primitive();
  if (is_primitive == second->result->is_primitive()) {
    return types_.is_subtype(first->result, second->result);
  }
  if (argument->shape == Argument::Shape::Reference) {
    return exact_result(argument)->is_primitive() == is_primitive;
  }
  return !argument->parts.empty() &&
         std::ranges::all_of(argument->parts, [&](const Argument* part) {
           return (part->shape == Argument::Shape::Plain && part->term->type->is_primitive()) ==
                  is_primitive;
         });
}

bool Checker::is_more_specific(const Call& call, const Candidate& one, const Candidate& other,
                               Phase phase) {
  const std::size_t count = phase == Phase::Variadic
                                ? std::max({call.arguments.size(), one.method->parameters.size(),
                                            other.method->parameters.size()})
                                : call.arguments.size();
  const std::size_t start = types_.mark();
  // The type parameters of the first stay as they are; those of the second are inferred.
  const Candidate rigid{one.method, call.is_diamond ? one.method->owner->type : one.site};
  const Types own =
      signature_for({.type_arguments = one.method->type_parameters}, rigid, count, phase).formals;
  const Types others = signature_for({.is_diamond = call.is_diamond}, other, count, phase).formals;
  bool holds = true;
  for (std::size_t index = 0; holds && index < count; ++index) {
    Argument* given = index < call.arguments.size() ? call.arguments[index] : nullptr;
    Class* first = types_.erasure(own[index]);
    Class* second = types_.erasure(others[index]);
    holds = given != nullptr && given->shape >= Argument::Shape::Lambda && first != nullptr &&
                    second != nullptr && !types_.is_subclass(first, second) &&
                    !types_.is_subclass(second, first)
                ? is_better_function(given, own[index], others[index])
                : types_.is_subtype(own[index], others[index]);
  }
  types_.undo(start);
  return holds;
}

std::optional<std::pair<Candidate, Checker::Phase>> Checker::choose(const Call& call) {
  const std::size_t count = call.arguments.size();
  const auto takes = [&](const Candidate& candidate, Phase phase) {
    const std::size_t declared = candidate.method->parameters.size();
    return phase == Phase::Variadic
               ? candidate.method->has(flag::is_variadic) && count + 1 >= declared
               : count == declared;
  };
  const auto rivals = std::ranges::count_if(call.candidates, [&](const Candidate& candidate) {
    return takes(candidate, Phase::Strict) || takes(candidate, Phase::Variadic);
  });
  if (rivals > 1 && std::ranges::any_of(call.arguments, is_unsure)) {
    unsupported("a choice among overloads by a generic call with both a raw argument and a lambda");
  }
  const Restore overloaded(is_overloaded_, rivals > 1);
  const Restore guessed(types_.has_guessed, false);
  for (const Phase phase : {Phase::Strict, Phase::Loose, Phase::Variadic}) {
    std::vector<Candidate> applicable;
    bool is_doubtful = false;
    for (const Candidate& candidate : call.candidates) {
      if (!takes(candidate, phase)) {
        continue;
      }
      const std::size_t start = types_.mark();
      types_.has_guessed = false;
      const bool applies = is_applicable(call, signature_for(call, candidate, count, phase), phase);
      types_.undo(start);
      const auto is_exact = [&](const Argument* given, const Type* declared) {
        return given->shape == Argument::Shape::Plain && declared->shape != Type::Shape::Variable &&
               declared->arguments.empty() && declared->element == nullptr &&
               types_.erased(given->term->type) == types_.erased(declared) &&
               given->term->type->shape != Type::Shape::Variable;
      };
      if (applies && phase == Phase::Strict &&
          std::ranges::equal(call.arguments, candidate.method->parameters, is_exact)) {
        return std::pair(candidate, phase);
      }
      if (applies) {
        applicable.push_back(candidate);
        is_doubtful = is_doubtful || types_.has_guessed ||
                      may_be_passed_over(candidate.method, call.arguments);
      }
    }
    if (applicable.empty()) {
      continue;
    }
    types_.has_guessed = false;
    const auto best = std::ranges::find_if(applicable, [&](const Candidate& one) {
      return std::ranges::all_of(applicable, [&](const Candidate& other) {
        return &one == &other || is_more_specific(call, one, other, phase);
      });
    });
    // Where a window's value decides among a library's overloads, it decides nothing else.
    const auto is_from_window = [&](const Argument* given) {
      const Class* named =
          given->shape == Argument::Shape::Plain ? types_.erasure(given->term->type) : nullptr;
      return named != nullptr && (named->is_unlisted || named == classes_.unknown);
    };
    if (std::ranges::any_of(call.arguments, is_from_window) &&
        std::ranges::none_of(applicable,
                             [](const Candidate& one) { return one.method->owner->is_users(); })) {
      return std::pair(best != applicable.end() ? *best : applicable[0], phase);
    }
    if (best == applicable.end() || (rivals > 1 && (is_doubtful || types_.has_guessed))) {
      unsupported(fmt::format(
          "a choice among the overloads of {}.{}", applicable[0].method->owner->name,
          call.name == constructor_name ? applicable[0].method->owner->simple_name : call.name));
    }
    return std::pair(*best, phase);
  }
  return std::nullopt;
}

Argument* Checker::resolve(const Call& call, const Type* site) {
  const auto chosen = choose(call);
  if (!chosen) {
    std::string given;
    for (const Argument* one : call.arguments) {
      given += given.empty() ? "" : ", ";
      given += one->shape == Argument::Shape::Plain  ? types_.describe(one->term->type)
               : one->shape == Argument::Shape::Call ? types_.describe(one->signature.result)
                                                     : "...";
    }
    const bool is_named = call.candidates.empty() && call.name != constructor_name;
    lacks(site, "method",
          is_named ? std::string(call.name) : fmt::format("{}({})", call.name, given));
  }
  const auto& [candidate, phase] = *chosen;
  Argument* result =
      make_argument(Argument::Shape::Call, make(Form::Call, candidate.method->result));
  result->inner = result->term;
  result->inner->method = result->method = candidate.method;
  result->parts = call.arguments;
  result->signature = signature_for(call, candidate, call.arguments.size(), phase);
  const Restore overloaded(is_overloaded_, false);
  const Restore guessed(types_.has_guessed, false);
  const Restore unchecked(types_.was_unchecked, false);
  is_applicable(call, result->signature, phase);
  result->is_unchecked = types_.was_unchecked;
  return result;
}

}  // namespace doxa::java
