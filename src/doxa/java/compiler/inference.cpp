// Subtyping, and type inference after JLS chapter 18. A bound is checked against the others of its
// variable as it is added, so there is no separate set of constraints, and a nested generic call
// simply keeps its variables open until the outermost one is decided.

#include <algorithm>
#include <utility>

#include "doxa/java/compiler/types.hpp"

namespace doxa::java {
namespace {

/// Subtyping with wildcards need not end (Grigore, "Java generics are Turing complete").
constexpr std::size_t max_subtype_depth = 48;

bool is_open(const Type* type) {
  return TypeSystem::follow(type)->shape == Type::Shape::Inferred;
}

}  // namespace

template <typename Test>
bool TypeSystem::any_variable(const Type* type, const Test& test) {
  bool found = false;
  rewrite(type, [&](const Type* variable) {
    found = found || (variable->shape == Type::Shape::Inferred && test(variable));
    return variable;
  });
  return found;
}

bool TypeSystem::is_proper(const Type* type) {
  return !any_variable(type, [](const Type*) { return true; });
}

bool TypeSystem::is_unconstrained(const Type* type) {
  const auto decides = [&](const Type* bound) {
    return !is_open(bound) && erasure(bound) != classes_.object;
  };
  return any_variable(type, [&](const Type* variable) {
    return std::ranges::none_of(variable->bounds->lower, decides) &&
           std::ranges::none_of(variable->bounds->upper, decides);
  });
}

bool TypeSystem::is_subtype(const Type* left, const Type* right) {
  left = follow(left);
  right = follow(right);
  if (left->is_primitive() || right->is_primitive()) {
    return left->is_primitive() && right->is_primitive() && widens(left->kind, right->kind);
  }
  if (left == right || left->shape == Type::Shape::Null || right->named == classes_.object) {
    return true;
  }
  if (subtype_depth_ >= max_subtype_depth) {
    return false;
  }
  const Step step(*this);
  const Descent descent(subtype_depth_, at, max_subtype_depth);
  if (is_open(left) || is_open(right)) {
    return (!is_open(left) || add_upper(left, right)) &&
           (!is_open(right) || add_lower(right, left));
  }
  switch (right->shape) {
    case Type::Shape::Intersection:
      return std::ranges::all_of(right->arguments,
                                 [&](const Type* part) { return is_subtype(left, part); });
    case Type::Shape::Class:
    case Type::Shape::Array:
      return is_class_subtype(left, right);
    default:
      if (left->shape == Type::Shape::Intersection) {
        return std::ranges::any_of(left->arguments,
                                   [&](const Type* part) { return is_subtype(part, right); });
      }
      return (left->shape == Type::Shape::Variable && left->upper != nullptr &&
              is_subtype(left->upper, right)) ||
             (right->lower != nullptr && is_subtype(left, right->lower));
  }
}

bool TypeSystem::is_class_subtype(const Type* left, const Type* right) {
  if (left->shape == Type::Shape::Variable && left->upper != nullptr) {
    return is_subtype(left->upper, right);
  }
  const Types parts = components(left);
  for (const Type* part : parts) {
    if (right->shape == Type::Shape::Array) {
      if (part->shape == Type::Shape::Array) {
        return part->element->is_primitive() ? part->element == right->element
                                             : is_subtype(part->element, right->element);
      }
    } else if (is_subclass(erasure(part), right->named)) {
      if (right->arguments.empty()) {
        return true;
      }
      // A raw type converts to any instance of its class, unchecked.
      const Types& values = supertype(capture(part), right->named)->arguments;
      const auto says_more = [](const Type* argument) {
        return argument->shape != Type::Shape::Wildcard || argument->upper != nullptr ||
               argument->lower != nullptr;
      };
      was_unchecked =
          was_unchecked || (values.empty() && std::ranges::any_of(right->arguments, says_more));
      return values.empty() || std::ranges::equal(right->arguments, values,
                                                  [&](const Type* argument, const Type* value) {
                                                    return contains(argument, value);
                                                  });
    }
  }
  const bool may_be = std::ranges::any_of(
      parts, [&](const Type* part) { return may_be_subclass(erasure(part), erasure(right)); });
  has_guessed = has_guessed || may_be;
  return may_be;
}

bool TypeSystem::contains(const Type* argument, const Type* value) {
  if (argument->shape != Type::Shape::Wildcard) {
    return is_same(argument, value);
  }
  const bool is_wildcard = value->shape == Type::Shape::Wildcard;
  if (argument->lower != nullptr) {
    const Type* lower = is_wildcard ? value->lower : value;
    return lower != nullptr && is_subtype(argument->lower, lower);
  }
  return argument->upper == nullptr ||
         is_subtype(is_wildcard ? or_object(value->upper) : value, argument->upper);
}

bool TypeSystem::is_same(const Type* left, const Type* right) {
  left = follow(left);
  right = follow(right);
  if (left == right) {
    return true;
  }
  const Step step(*this);
  if (is_open(left) || is_open(right)) {
    return is_open(left) ? bind(left, right) : bind(right, left);
  }
  if (left->shape != right->shape) {
    return false;
  }
  switch (left->shape) {
    case Type::Shape::Array:
      return is_same(left->element, right->element);
    case Type::Shape::Wildcard:
      return left->lower != nullptr && right->lower != nullptr
                 ? is_same(left->lower, right->lower)
                 : left->lower == right->lower &&
                       is_same(or_object(left->upper), or_object(right->upper));
    case Type::Shape::Class:
    case Type::Shape::Intersection:
      return has_same_erasure(left, right) &&
             std::ranges::equal(
                 left->arguments, right->arguments,
                 [&](const Type* one, const Type* other) { return is_same(one, other); });
    default:
      return false;
  }
}

bool TypeSystem::is_identical(const Type* left, const Type* right) {
  const std::size_t start = mark();
  const std::size_t depth = std::exchange(subtype_depth_, max_subtype_depth);
  const bool is_equal = is_same(left, right) && mark() == start;
  subtype_depth_ = depth;
  undo(start);
  return is_equal;
}

bool TypeSystem::add_lower(const Type* variable, const Type* bound) {
  Bounds& bounds = *follow(variable)->bounds;
  if (std::ranges::any_of(bounds.lower,
                          [&](const Type* known) { return is_identical(known, bound); })) {
    return true;
  }
  bounds.lower.push_back(bound);
  trail_.push_back({&bounds, &bounds.lower});
  return std::ranges::all_of(Types(bounds.upper),
                             [&](const Type* upper) { return is_subtype(bound, upper); });
}

bool TypeSystem::add_upper(const Type* variable, const Type* bound) {
  Bounds& bounds = *follow(variable)->bounds;
  const Types before = bounds.upper;
  if (std::ranges::any_of(before, [&](const Type* known) { return is_identical(known, bound); })) {
    return true;
  }
  bounds.upper.push_back(bound);
  trail_.push_back({&bounds, &bounds.upper});
  // Two bounds that are instances of one generic class have the same arguments.
  const auto agree = [&](const Type* one, const Type* other) {
    const Type* instance = one->shape == Type::Shape::Class && other->shape == Type::Shape::Class
                               ? supertype(one, other->named)
                               : nullptr;
    for (std::size_t index = 0; instance != nullptr && index < instance->arguments.size() &&
                                index < other->arguments.size();
         ++index) {
      if (instance->arguments[index]->shape != Type::Shape::Wildcard &&
          other->arguments[index]->shape != Type::Shape::Wildcard &&
          !is_same(instance->arguments[index], other->arguments[index])) {
        return false;
      }
    }
    return true;
  };
  return std::ranges::all_of(before,
                             [&](const Type* known) {
                               return agree(follow(known), bound) && agree(bound, follow(known));
                             }) &&
         std::ranges::all_of(Types(bounds.lower),
                             [&](const Type* lower) { return is_subtype(lower, bound); });
}

bool TypeSystem::bind(const Type* variable, const Type* value) {
  if (value->shape == Type::Shape::Wildcard || value->shape <= Type::Shape::Null ||
      any_variable(value, [&](const Type* inner) { return inner == variable; })) {
    return false;
  }
  Bounds& bounds = *variable->bounds;
  bounds.equal = value;
  trail_.push_back({&bounds, nullptr});
  return std::ranges::all_of(bounds.lower,
                             [&](const Type* lower) { return is_subtype(lower, value); }) &&
         std::ranges::all_of(bounds.upper,
                             [&](const Type* upper) { return is_subtype(value, upper); });
}

void TypeSystem::undo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    if (trail_.back().list != nullptr) {
      trail_.back().list->pop_back();
    } else {
      trail_.back().bounds->equal = nullptr;
    }
  }
}

Types TypeSystem::fresh(const Types& variables, Class* owner, const Type* site) {
  Types made;
  for (std::size_t left = variables.size(); left > 0; --left) {
    made.push_back(
        classes_.make(Type{.shape = Type::Shape::Inferred, .bounds = &bounds_.emplace_back()}));
  }
  for (std::size_t index = 0; index < made.size(); ++index) {
    if (const Type* bound = variables[index]->upper) {
      bound = owner == nullptr ? bound : as_member(bound, owner, site);
      is_subtype(made[index], substitute(bound, variables, made));
    }
  }
  return made;
}

bool TypeSystem::must_decide_first(const Type* result, const Type* target, bool may_grow) {
  if (!is_open(result) || target->is_primitive()) {
    return false;
  }
  target = follow(target);
  const auto is_wildcard = [](const Type* type) { return type->shape == Type::Shape::Wildcard; };
  Types lower = follow(result)->bounds->lower;
  std::erase_if(lower, is_open);
  for (const Type*& bound : lower) {
    bound = follow(bound);
    const Type* instance = target->shape == Type::Shape::Class && !target->arguments.empty()
                               ? supertype(bound, target->named)
                               : nullptr;
    if (instance != nullptr && instance->arguments.empty()) {
      return true;
    }
  }
  if (may_grow || std::ranges::any_of(target->arguments, is_wildcard)) {
    return false;
  }
  const auto differs_in = [&](const Type* one, Class* generic) {
    return std::ranges::any_of(lower, [&](const Type* other) {
      const Type* instance =
          generic->parameters.empty() || other == one ? nullptr : supertype(other, generic);
      return instance != nullptr && is_proper(one) && is_proper(other) &&
             !instance->arguments.empty() && !supertype(one, generic)->arguments.empty() &&
             !is_identical(instance, supertype(one, generic));
    });
  };
  return std::ranges::any_of(lower, [&](const Type* bound) {
    return bound->shape == Type::Shape::Class &&
           (std::ranges::any_of(bound->arguments, is_wildcard) ||
            std::ranges::any_of(classes_.ancestors(bound->named),
                                [&](Class* generic) { return differs_in(bound, generic); }));
  });
}

const Type* TypeSystem::resolve(const Type* type) {
  return rewrite(type, [&](const Type* variable) {
    return variable->shape == Type::Shape::Inferred ? decide(variable) : variable;
  });
}

const Type* TypeSystem::decide(const Type* variable) {
  const Step step(*this);
  const auto is_being_decided = [&](const Type* inner) {
    return std::ranges::find(deciding_, inner) != deciding_.end();
  };
  // A bound such as Comparable<itself> can only count without its arguments.
  const auto resolved = [&](const Types bounds) {  // NOLINT(performance-*): the list may grow.
    Types proper;
    for (const Type* bound : bounds) {
      if (!is_open(bound)) {
        proper.push_back(any_variable(bound, is_being_decided) ? erased(bound) : resolve(bound));
      }
    }
    return proper;
  };
  deciding_.push_back(variable);
  const Types lower = resolved(variable->bounds->lower);
  const Type* value = lower.empty() ? meet(resolved(variable->bounds->upper)) : join(lower);
  deciding_.pop_back();
  if (variable->bounds->equal == nullptr) {
    bind(variable, value);
  }
  return variable->bounds->equal == nullptr ? value : resolve(variable);
}

}  // namespace doxa::java
