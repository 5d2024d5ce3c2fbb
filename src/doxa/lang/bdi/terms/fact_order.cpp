// Gwendolen tries facts in the order of their text, so a program's first solution can hang on how a
// name is spelt. To cover every spelling, the solver may pass over a solution wherever it would
// commit to one. It then backtracks only to facts that a renaming could have put before the one
// that was used. All else comes later under any spelling: rules, other branches, greater numbers.

#include <algorithm>

#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi {

bool is_order_free_of_names(const Terms& terms, Term left, Term right) {
  while (left != right && terms.is_compound(left) &&
         terms.is(right, terms.name(left), terms.arguments(left).size())) {
    const auto [one, other] = std::ranges::mismatch(terms.arguments(left), terms.arguments(right));
    if (one == terms.arguments(left).end()) {
      return false;
    }
    left = *one;
    right = *other;
  }
  return terms.is_number(left) && terms.is_number(right);
}

std::size_t first_of(const Terms& terms, std::span<const Term> sorted, Choices* order) {
  std::vector<std::size_t> candidates = {0};
  for (std::size_t i = 1; order != nullptr && i < sorted.size(); ++i) {
    const Term rival = sorted[candidates.back()];
    if (sorted[i] != rival && !is_order_free_of_names(terms, rival, sorted[i])) {
      candidates.push_back(i);
    }
  }
  return order == nullptr ? 0 : candidates[order->choose(candidates.size())];
}

bool Solver::solve_first(Ref goal) {
  bool is_solved = solve(goal);
  while (is_solved && !terms_.is_ground(goal.term) && passes_over_solution(0)) {
    is_solved = next();
  }
  return is_solved;
}

bool Solver::has_rival(const Choice& choice) const {
  if (choice.is_spent || choice.asked == no_term || terms_.is_ground(choice.asked)) {
    return false;
  }
  const std::span<const Term> facts =
      choice.rest.term != no_term ? terms_.arguments(choice.rest.term) : database_.facts;
  return std::ranges::any_of(facts.subspan(std::min<std::size_t>(choice.alternative, facts.size())),
                             [&](Term fact) {
                               return (terms_.is_variable(choice.asked) ||
                                       terms_.name(fact) == terms_.name(choice.asked)) &&
                                      !is_order_free_of_names(terms_, choice.used, fact) &&
                                      unifiable(terms_, choice.asked, fact);
                             });
}

bool Solver::passes_over_solution(std::size_t barrier) {
  if (database_.order == nullptr || barrier >= choices_.size()) {
    return false;
  }
  const std::span<Choice> open = std::span(choices_).subspan(barrier);
  const auto lowest =
      std::ranges::find_if(open, [&](const Choice& choice) { return has_rival(choice); });
  if (lowest == open.end() || database_.order->choose(2) == 0) {
    return false;
  }
  for (Choice& choice : open) {
    choice.is_spent = !has_rival(choice);
    choice.passed_over = choice.used;
  }
  lowest->is_last_resort = true;
  return true;
}

}  // namespace doxa::bdi
