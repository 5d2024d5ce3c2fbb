#include "doxa/lang/bdi/terms/term_set.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

/// A term that doubles at each step is cheap to keep, but not to print.
constexpr Word max_element_size = 1U << 18;

struct Spelt {
  std::string text;
  Term term;
};

/// Different terms can print alike, and their order must still not depend on ids.
bool comes_before(const Terms& terms, const Spelt& left, const Spelt& right) {
  const int order = left.text.compare(right.text);
  return order != 0 ? order < 0 : compare_terms(terms, left.term, right.term) < 0;
}

}  // namespace

Term make_set(Terms& terms, std::span<const Term> elements) {
  std::vector<Spelt> spelt =
      transformed(elements, [&](Term element) { return Spelt{text_of(terms, element), element}; });
  std::ranges::sort(spelt,
                    [&](const Spelt& a, const Spelt& b) { return comes_before(terms, a, b); });
  std::vector<Term> sorted;
  for (const Spelt& element : spelt) {
    if (sorted.empty() || sorted.back() != element.term) {
      sorted.push_back(element.term);
    }
  }
  return terms.tuple(sorted);
}

bool set_contains(const Terms& terms, Term set, Term element) {
  return contains(terms.arguments(set), element);
}

Term set_with(Terms& terms, Term set, Term element) {
  if (set_contains(terms, set, element)) {
    return set;
  }
  if (terms.size(element) > max_element_size) {
    throw Fault::cutoff(fmt::format("a term has grown past {} symbols", max_element_size));
  }
  std::vector<Term> elements = terms.copy_arguments(set);
  const Spelt added{text_of(terms, element), element};
  const auto place = std::ranges::partition_point(elements, [&](Term other) {
    return comes_before(terms, {text_of(terms, other), other}, added);
  });
  elements.insert(place, element);
  return terms.tuple(elements);
}

Term set_without(Terms& terms, Term set, Term element) {
  std::vector<Term> elements = terms.copy_arguments(set);
  return std::erase(elements, element) > 0 ? terms.tuple(elements) : set;
}

}  // namespace doxa::bdi
