// The order of terms, by which Jason sorts and compares. Two pieces of code are equal wherever they
// were written, and annotations are a set.

#include <algorithm>
#include <tuple>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

enum class Rank { Number, String, List, Literal, Variable };

Rank rank_in_jason(const Forms& forms, Term term) {
  switch (forms.terms.kind(forms.terms.core(term))) {
    case TermKind::Number:
      return Rank::Number;
    case TermKind::String:
      return Rank::String;
    case TermKind::Variable:
      return Rank::Variable;
    default:
      return forms.is_list(term) ? Rank::List : Rank::Literal;
  }
}

int compare_sequences(const Forms& forms, const std::vector<Term>& lefts,
                      const std::vector<Term>& rights) {
  for (std::size_t i = 0; i < lefts.size() && i < rights.size(); ++i) {
    if (const int order = forms.compare(lefts[i], rights[i])) {
      return order;
    }
  }
  return three_way(lefts.size(), rights.size());
}

bool is_negative(const Forms& forms, Term literal) {
  return forms.positive(literal) != forms.terms.core(literal);
}

std::vector<Term> significant_parts(const Forms& forms, Term term) {
  std::vector<Term> parts = forms.parts(term);
  if (forms.is_deed(term) || forms.is_plan(term)) {
    parts.resize(forms.is_deed(term) ? 2 : 4);
  }
  return parts;
}

int compare_literals(const Forms& forms, Term left, Term right) {
  if (const int order = forms.compare(forms.terms.space(left), forms.terms.space(right))) {
    return order;
  }
  const auto key = [&](Term literal) {
    return std::tuple(forms.name(forms.positive(literal)), is_negative(forms, literal));
  };
  if (const int order = three_way(key(left), key(right))) {
    return order;
  }
  if (const int order = compare_sequences(forms, significant_parts(forms, forms.positive(left)),
                                          significant_parts(forms, forms.positive(right)))) {
    return order;
  }
  return compare_sequences(forms, forms.sorted_set(forms.annotations(left)),
                           forms.sorted_set(forms.annotations(right)));
}

}  // namespace

int Forms::compare(Term left, Term right) const {
  for (; left != right && terms.is_cons(left) && terms.is_cons(right);
       left = part(left, 1), right = part(right, 1)) {
    if (const int order = compare(part(left, 0), part(right, 0))) {
      return order;
    }
  }
  if (left == right) {
    return 0;
  }
  const Rank rank = rank_in_jason(*this, left);
  if (const int order = three_way(rank, rank_in_jason(*this, right))) {
    return order;
  }
  return rank == Rank::Literal ? compare_literals(*this, left, right)
                               : compare_terms(terms, left, right);
}

int Forms::compare_predicates(Term left, Term right) const {
  const auto key = [&](Term literal) {
    const Term core = positive(literal);
    return std::tuple(name(core), terms.arguments(core).size(), is_negative(*this, literal));
  };
  const int order = compare(terms.space(terms.head(left)), terms.space(terms.head(right)));
  return order != 0 ? order : three_way(key(terms.head(left)), key(terms.head(right)));
}

std::vector<Term> Forms::sorted(std::vector<Term> all) const {
  std::ranges::stable_sort(all, [&](Term a, Term b) { return compare(a, b) < 0; });
  return all;
}

std::vector<Term> Forms::sorted_set(std::vector<Term> all) const {
  all = sorted(std::move(all));
  const auto repeats = std::ranges::unique(all, [&](Term a, Term b) { return compare(a, b) == 0; });
  all.erase(repeats.begin(), repeats.end());
  return all;
}

}  // namespace doxa::bdi::agentspeak
