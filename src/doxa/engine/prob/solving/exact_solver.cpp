// Howard's policy iteration in rationals, one strongly connected component at a time. It starts
// from a policy that leaves the component, and a strict improvement of such a policy leaves it too,
// so each linear system has one solution. That is found by eliminating states, sparsest first.

#include "doxa/engine/prob/solving/solvers.hpp"

#include <map>
#include <queue>
#include <set>
#include <unordered_map>

#include "doxa/base/diagnostics.hpp"

namespace doxa::prob_engine {
namespace {

/// The system x[i] = constant[i] + the sum over j of factor[i][j] * x[j].
class LinearSystem {
 public:
  explicit LinearSystem(std::size_t size) : rows_(size), users_(size) {}

  void add_constant(StateId row, const mpq_class& amount) { rows_[row].constant += amount; }
  void add_factor(StateId row, StateId column, const mpq_class& amount) {
    rows_[row].factors[column] += amount;
    users_[column].insert(row);
  }

  void solve(std::vector<Exact>& values, Budget& budget) {
    using Candidate = std::pair<std::size_t, StateId>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    for (StateId row = 0; row < rows_.size(); ++row) {
      candidates.emplace(fill_in(row), row);
    }
    std::vector<StateId> order;
    while (!candidates.empty()) {
      const auto [estimate, row] = candidates.top();
      candidates.pop();
      if (fill_in(row) > estimate) {
        candidates.emplace(fill_in(row), row);
      } else {
        eliminate(row, budget);
        order.push_back(row);
      }
    }
    std::ranges::reverse(order);
    for (const auto row : order) {
      budget.check();
      values[row] = {rows_[row].constant};
      for (const auto& [column, factor] : rows_[row].factors) {
        values[row].value += factor * values[column].value;
      }
    }
  }

 private:
  struct Row {
    mpq_class constant;
    std::map<StateId, mpq_class> factors;
  };

  std::size_t fill_in(StateId row) const { return rows_[row].factors.size() * users_[row].size(); }

  void eliminate(StateId pivot, Budget& budget) {
    Row& row = rows_[pivot];
    if (const auto loop = row.factors.extract(pivot)) {
      const mpq_class leaving = 1 - loop.mapped();
      if (leaving == 0) {
        throw InternalError("a policy never leaves its component");
      }
      row.constant /= leaving;
      for (auto& [column, factor] : row.factors) {
        factor /= leaving;
      }
      users_[pivot].erase(pivot);
    }
    for (const auto& [column, factor] : row.factors) {
      users_[column].erase(pivot);
    }
    for (const StateId user : users_[pivot]) {
      budget.check();
      const mpq_class share = rows_[user].factors.extract(pivot).mapped();
      add_constant(user, share * row.constant);
      for (const auto& [column, factor] : row.factors) {
        add_factor(user, column, share * factor);
      }
    }
  }

  std::vector<Row> rows_;
  std::vector<std::set<StateId>> users_;  ///< The remaining rows that have a factor for this one.
};

/// One component as a process of its own: the unknowns, then the states that they step to.
class ComponentSolver {
 public:
  ComponentSolver(const Equations& equations, std::span<const StateId> unknowns,
                  const std::function<Exact(StateId)>& known)
      : objective_(equations.objective()),
        part_(*equations.mdp().distributions),
        values_(unknowns.size()) {
    const Mdp& whole = equations.mdp();
    std::unordered_map<StateId, StateId> numbers;
    for (const StateId state : unknowns) {
      numbers.emplace(state, numbers.size());
    }
    for (const StateId state : unknowns) {
      policy_.push_back(part_.choice_count() + equations.safe_choice(state) -
                        whole.first_choice[state]);
      for (const ChoiceId choice : whole.choices(state)) {
        for (const StateId target : whole.outcomes(choice)) {
          const auto [entry, is_new] = numbers.emplace(target, numbers.size());
          if (is_new) {
            values_.push_back(known(target));
          }
          part_.targets.push_back(entry->second);
        }
        part_.end_choice(whole.choice_list[choice].distribution);
      }
      part_.end_state();
    }
  }

  std::vector<Exact> solve(Budget& budget) && {
    do {
      evaluate_policy(budget);
    } while (improve_policy(budget));
    values_.resize(part_.size());
    return std::move(values_);
  }

 private:
  void evaluate_policy(Budget& budget) {
    LinearSystem system(part_.size());
    for (StateId state = 0; state < part_.size(); ++state) {
      const Distribution& distribution = part_.distribution(policy_[state]);
      const std::span<const StateId> outcomes = part_.outcomes(policy_[state]);
      if (objective_.is_cost) {
        system.add_constant(state, exact_cost(distribution));
      }
      for (std::size_t i = 0; i < outcomes.size(); ++i) {
        if (outcomes[i] < part_.size()) {
          system.add_factor(state, outcomes[i], exact_probability(distribution, i));
        } else if (values_[outcomes[i]].is_infinite) {
          throw InternalError("a policy that should be safe has an infinite cost");
        } else {
          system.add_constant(state,
                              exact_probability(distribution, i) * values_[outcomes[i]].value);
        }
      }
    }
    system.solve(values_, budget);
  }

  bool improve_policy(Budget& budget) {
    bool improved = false;
    for (StateId state = 0; state < part_.size(); ++state) {
      budget.check();
      Exact best = values_[state];
      for (const ChoiceId choice : part_.choices(state)) {
        Exact value = value_of(part_, choice, values_.data(), objective_.is_cost);
        if (is_better(value, best, objective_.maximise)) {
          best = std::move(value);
          policy_[state] = choice;
          improved = true;
        }
      }
    }
    return improved;
  }

  const Objective& objective_;
  Mdp part_;
  std::vector<Exact> values_;
  Policy policy_;
};

}  // namespace

std::vector<Exact> solve_component_exactly(const Equations& equations,
                                           std::span<const StateId> unknowns,
                                           const std::function<Exact(StateId)>& known,
                                           Budget& budget) {
  return ComponentSolver(equations, unknowns, known).solve(budget);
}

std::vector<Exact> solve_exactly(const Equations& equations, Budget& budget) {
  const Components& components = equations.components();
  std::vector<Exact> values(equations.mdp().size());
  std::vector<StateId> unknowns;
  for (std::size_t index = 0; index < components.size(); ++index) {
    budget.check();
    unknowns.clear();
    for (const StateId state : components[index]) {
      if (equations.is_pinned(state)) {
        values[state] = pinned_value<Exact>(equations.is_won(state), equations.objective());
      } else if (components.is_cyclic[index]) {
        unknowns.push_back(state);
      } else {
        values[state] = best_value(equations.mdp(), state, values.data(), equations.objective());
      }
    }
    if (!unknowns.empty()) {
      const auto known = [&](StateId state) { return values[state]; };
      std::vector<Exact> solved = solve_component_exactly(equations, unknowns, known, budget);
      for (std::size_t i = 0; i < unknowns.size(); ++i) {
        values[unknowns[i]] = std::move(solved[i]);
      }
    }
  }
  return values;
}

}  // namespace doxa::prob_engine
