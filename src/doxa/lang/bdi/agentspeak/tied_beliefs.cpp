// A solver tries tied beliefs in the order in which they are stored. To find the solutions that
// another order would put first, it is made to go on through the tied ones. Two solutions part at
// one choice of the search; if that is between tied beliefs, either may come first, and otherwise
// they keep their order. Nothing is settled between solutions that have the same gist.

#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/belief_order.hpp"

namespace doxa::bdi::agentspeak {
namespace {

struct Solution {
  Term result = no_term;
  Term gist = no_term;
  std::vector<Solver::Step> path;
};

std::size_t first_tied(Reasoner& reasoner, const std::vector<Term>& tied) {
  const auto keys = transformed(tied, [&](Term belief) { return reasoner.terms.bare(belief); });
  return keys.size() == 1 ? 0
                          : reasoner.hashes.first(reasoner.state.percept_order, known::none, keys);
}

/// Appends the results of solutions whose paths agree before `depth`.
void take_in_order(Reasoner& reasoner, std::span<const Solution> solutions, std::size_t depth,
                   std::size_t limit, std::vector<Term>& results) {
  const auto is_like_first = [&](const Solution& each) { return each.gist == solutions[0].gist; };
  if (std::ranges::all_of(solutions, is_like_first)) {
    results.insert(results.end(), std::min(solutions.size(), limit - results.size()),
                   solutions[0].result);
    return;
  }
  const auto step_of = [&](const Solution& each) {
    return depth < each.path.size() ? each.path[depth] : Solver::Step();
  };
  while (step_of(solutions.front()) == step_of(solutions.back()) &&
         depth < solutions.front().path.size()) {
    ++depth;
  }
  std::vector<std::span<const Solution>> branches;
  for (std::size_t first = 0, end = 1; first < solutions.size(); ++end) {
    if (end == solutions.size() || step_of(solutions[end]) != step_of(solutions[first]) ||
        depth >= solutions[first].path.size()) {
      branches.push_back(solutions.subspan(first, end - first));
      first = end;
    }
  }
  const auto tie_of = [&](std::span<const Solution> branch) {
    const Term fact = step_of(branch.front()).fact;
    return fact == no_term ? no_term : reasoner.state.tie_of(reasoner.terms, fact);
  };
  while (!branches.empty() && results.size() < limit) {
    std::vector<Term> rivals;
    for (const std::span<const Solution> branch : branches) {
      if (tie_of(branch) == no_term || tie_of(branch) != tie_of(branches.front())) {
        break;
      }
      rivals.push_back(step_of(branch.front()).fact);
    }
    const auto next = branches.begin() + static_cast<std::ptrdiff_t>(
                                             rivals.empty() ? 0 : first_tied(reasoner, rivals));
    take_in_order(reasoner, *next, depth + 1, limit, results);
    branches.erase(next);
  }
}

}  // namespace

Term first_belief(Reasoner& reasoner, const std::vector<Term>& beliefs) {
  const Term tie = reasoner.state.tie_of(reasoner.terms, beliefs.front());
  if (tie == no_term) {
    return beliefs.front();
  }
  const std::vector<Term> tied = filtered(
      beliefs, [&](Term each) { return reasoner.state.tie_of(reasoner.terms, each) == tie; });
  return tied[first_tied(reasoner, tied)];
}

void settle_ties(Reasoner& reasoner, Term literal) {
  std::vector<Term>& beliefs = reasoner.state.beliefs;
  for (const Term tie : reasoner.state.ties) {
    const std::vector<std::size_t> places =
        filtered(indices_below<std::size_t>(beliefs.size()), [&](std::size_t index) {
          return contains(reasoner.terms.arguments(tie), reasoner.terms.bare(beliefs[index])) &&
                 could_match(reasoner.terms, literal, beliefs[index]);
        });
    std::vector<Term> left = transformed(places, [&](std::size_t index) { return beliefs[index]; });
    for (const std::size_t place : places) {
      beliefs[place] = left[first_tied(reasoner, left)];
      std::erase(left, beliefs[place]);
    }
  }
}

std::vector<Term> beliefs_in_order(Reasoner& reasoner, Term literal) {
  const Terms& terms = reasoner.terms;
  settle_ties(reasoner, literal);
  if (terms.is_variable(reasoner.positive(literal)) || terms.is_variable(terms.space(literal))) {
    return beliefs_in_hash_order(reasoner, reasoner.state.beliefs, literal, reasoner.choices);
  }
  const std::span<const Term> group = reasoner.state.group_of(reasoner, literal);
  return {group.begin(), group.end()};
}

void forget_tie(const Forms& forms, MentalState& state, Term belief) {
  Terms& terms = forms.terms;
  const auto tie = std::ranges::find(state.ties, state.tie_of(terms, belief));
  if (tie == state.ties.end()) {
    return;
  }
  std::vector<Term> members = forms.parts(*tie);
  std::erase(members, terms.bare(belief));
  HashOrder::forget(terms, state.percept_order, known::none, terms.bare(belief));
  if (members.size() > 1) {
    *tie = terms.tuple(members);
  } else {
    state.ties.erase(tie);
  }
}

std::vector<Term> solve_in_order(Reasoner& reasoner, Solver& solver, Ref goal, std::size_t limit,
                                 const std::function<Term()>& result, const Gist& gist) {
  std::vector<Term> results;
  if (reasoner.state.ties.empty() || reasoner.hashes.demand == HashOrder::Demand::None) {
    for (bool solved = solver.solve(goal); solved;
         solved = results.size() < limit && solver.next()) {
      results.push_back(result());
    }
    return results;
  }
  const auto is_tied = [&](Term fact) {
    return reasoner.state.tie_of(reasoner.terms, fact) != no_term;
  };
  std::vector<Solution> solutions;
  for (bool solved = solver.solve(goal); solved;) {
    const Term found = result();
    solutions.push_back({found, gist ? gist(found) : found, solver.path()});
    if (limit == 1) {
      solver.retry_only(is_tied);
      reasoner.quietly([&] { solved = solver.next(); });
    } else {
      solved = solver.next();
    }
  }
  if (!solutions.empty()) {
    take_in_order(reasoner, solutions, 0, limit, results);
  }
  return results;
}

}  // namespace doxa::bdi::agentspeak
