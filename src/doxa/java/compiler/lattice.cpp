// The greatest lower bound and the least upper bound of types (JLS 5.1.10 and 4.10.4).

#include <algorithm>
#include <utility>

#include "doxa/java/compiler/types.hpp"

namespace doxa::java {

const Type* TypeSystem::meet(const Types& types) {
  Types least;
  for (const Type* type : types) {
    const auto is_below = [&](const Type* one, const Type* other) {
      return one == other ||
             (other->shape <= Type::Shape::Array && supertype(one, erasure(other)) != nullptr);
    };
    if (std::ranges::none_of(least, [&](const Type* kept) { return is_below(kept, type); })) {
      std::erase_if(least, [&](const Type* kept) { return is_below(type, kept); });
      least.push_back(type);
    }
  }
  std::ranges::stable_partition(
      least, [&](const Type* type) { return !erasure(type)->has(flag::is_interface); });
  return least.empty() ? classes_.object->raw
         : least.size() == 1
             ? least[0]
             : classes_.make(Type{.shape = Type::Shape::Intersection, .arguments = least});
}

const Type* TypeSystem::join_arguments(Class* common, const Types& types, int depth) {
  Type joined{.named = common};
  for (std::size_t index = 0; index < common->parameters.size(); ++index) {
    Types values;
    for (const Type* type : types) {
      const Types& arguments = supertype(type, common)->arguments;
      if (arguments.empty()) {
        return common->raw;
      }
      values.push_back(arguments[index]);
    }
    if (std::ranges::all_of(values,
                            [&](const Type* value) { return is_identical(value, values[0]); })) {
      joined.arguments.push_back(values[0]);
      continue;
    }
    for (const Type*& value : values) {
      value = value->shape == Type::Shape::Wildcard ? or_object(value->upper) : value;
    }
    joined.arguments.push_back(classes_.make(Type{
        .shape = Type::Shape::Wildcard, .upper = depth < 2 ? join(values, depth + 1) : nullptr}));
  }
  return classes_.make(std::move(joined));
}

const Type* TypeSystem::join(const Types& types, int depth) {
  const Step step(*this);
  for (const Type* candidate : types) {
    const bool guessed = std::exchange(has_guessed, false);
    const bool unchecked = std::exchange(was_unchecked, false);
    const bool is_above =
        std::ranges::all_of(types, [&](const Type* type) { return is_subtype(type, candidate); });
    const bool is_sure = !has_guessed && !was_unchecked;
    has_guessed = guessed;
    was_unchecked = unchecked;
    if (is_sure && is_above) {
      return candidate;
    }
  }
  Types values;
  Types elements;
  for (const Type* type : types) {
    if (type = follow(type); type->shape != Type::Shape::Null) {
      values.push_back(type);
      if (type->element != nullptr && !type->element->is_primitive()) {
        elements.push_back(type->element);
      }
    }
  }
  if (elements.size() == values.size()) {
    return classes_.array_type(join(elements, depth));
  }
  Types common;
  for (const Type* part : components(values[0])) {
    for (Class* ancestor : classes_.ancestors(erasure(part))) {
      if (std::ranges::all_of(values,
                              [&](const Type* type) { return supertype(type, ancestor); })) {
        common.push_back(ancestor->raw);
      }
    }
  }
  Types parts;
  for (const Type* part : components(meet(common))) {
    parts.push_back(part->named->parameters.empty() ? part
                                                    : join_arguments(part->named, values, depth));
  }
  return meet(parts);
}

}  // namespace doxa::java
