// The order of terms, by which Jason sorts and compares. Two pieces of code are equal wherever they
// were written, and annotations are a set.

#include "doxa/lang/bdi/agentspeak/term_order.hpp"

#include <tuple>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {

std::span<const Term> TermOrder::significant_parts(Term term) const {
  const std::span<const Term> parts = forms_.terms.arguments(term);
  if (forms_.is_deed(term)) {
    return parts.first(2);
  }
  return forms_.is_plan(term) ? parts.first(4) : parts;
}

int Forms::compare(Term left, Term right) const {
  return TermOrder(*this).compare(left, right);
}

int Forms::compare_predicates(Term left, Term right) const {
  const auto key = [&](Term literal) {
    const Term core = positive(literal);
    return std::tuple(name(core), terms.arguments(core).size(), core != terms.core(literal));
  };
  const int order = compare(terms.space(terms.head(left)), terms.space(terms.head(right)));
  return order != 0 ? order : three_way(key(terms.head(left)), key(terms.head(right)));
}

std::vector<Term> Forms::arranged_annotations(Term literal) const {
  std::vector<Term> all = annotations(literal);
  TermOrder(*this).arrange_annotations(all);
  return all;
}

std::vector<Term> Forms::sorted(std::vector<Term> all) const {
  return TermOrder(*this).sorted(std::move(all));
}

std::vector<Term> Forms::sorted_set(std::vector<Term> all) const {
  return TermOrder(*this).sorted_set(std::move(all));
}

}  // namespace doxa::bdi::agentspeak
