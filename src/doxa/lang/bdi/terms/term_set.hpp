#pragma once

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

// A set is a tuple whose elements are in the order of their text, which is the order in which
// Gwendolen tries its beliefs. Normalise an element that has variables before it goes in.

inline constexpr Term empty_set = known::tuple;

Term make_set(Terms& terms, std::span<const Term> elements);
bool set_contains(const Terms& terms, Term set, Term element);
Term set_with(Terms& terms, Term set, Term element);
Term set_without(Terms& terms, Term set, Term element);

template <typename Test>
Term set_without_if(Terms& terms, Term set, const Test& test) {
  return terms.tuple(filtered(terms.arguments(set), std::not_fn(test)));
}

}  // namespace doxa::bdi
