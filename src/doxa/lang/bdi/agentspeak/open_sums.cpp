#include "doxa/lang/bdi/agentspeak/open_sums.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

std::vector<Term> sums_in(const Terms& terms, Term term) {
  const auto is_sum = [&](Term each) { return terms.kind(each) == TermKind::Arithmetic; };
  return terms.has_arithmetic(term) ? subterms_if(terms, term, is_sum) : std::vector<Term>();
}

}  // namespace

bool has_half_bound_sum(Terms& terms, const Unifier& unifier, Term written) {
  const auto is_bound = [&](Term variable) {
    return !terms.is_variable(unifier.applied(terms, variable));
  };
  return std::ranges::any_of(sums_in(terms, written), [&](Term sum) {
    return !terms.is_ground(unifier.applied(terms, sum)) &&
           std::ranges::any_of(variables_in(terms, sum), is_bound);
  });
}

bool has_sum_of_variables(const Terms& terms, Term written) {
  return std::ranges::any_of(sums_in(terms, written),
                             [&](Term sum) { return variables_in(terms, sum).size() > 1; });
}

bool has_sum_outside_code(const Forms& forms, Term value) {
  const Terms& terms = forms.terms;
  for (std::vector<Term> unseen{value}; !unseen.empty();) {
    const Term term = unseen.back();
    unseen.pop_back();
    if (terms.is_ground(term) || !terms.has_arithmetic(term)) {
      continue;
    }
    if (terms.kind(term) == TermKind::Arithmetic) {
      return true;
    }
    if (!is_made_up(terms, term) && !forms.is_rule(term)) {
      append_all(unseen, terms.arguments(term));
    }
  }
  return false;
}

}  // namespace doxa::bdi::agentspeak
