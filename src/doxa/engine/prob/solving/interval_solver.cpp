// Interval iteration (Haddad and Monmege), one strongly connected component at a time and in place.
// A lower and an upper bound both close in on the one solution, so the error is known at all times;
// plain value iteration has only the first, and may stop far short. A first upper bound on costs
// comes from the idea of sound value iteration (Quatmann and Katoen). A component that converges
// too slowly is solved in rationals instead.

#include "doxa/engine/prob/solving/solvers.hpp"

namespace doxa::prob_engine {
namespace {

class IntervalSolver {
 public:
  IntervalSolver(const Equations& equations, double precision, Budget& budget)
      : equations_(equations),
        mdp_(equations.mdp()),
        objective_(equations.objective()),
        budget_(budget),
        values_(mdp_.size()),
        // Each cyclic component on a run may add this much to the width.
        tolerance_(precision / static_cast<double>(2 * equations.components().cyclic_count + 1)) {}

  std::vector<Interval> solve() && {
    const Components& components = equations_.components();
    for (std::size_t index = 0; index < components.size(); ++index) {
      check_budget(index, budget_);
      for (const StateId state : components[index]) {
        if (equations_.is_pinned(state)) {
          values_[state] = pinned_value<Interval>(equations_.is_won(state), objective_);
        } else if (components.is_cyclic[index]) {
          unknowns_.push_back(state);
        } else {
          values_[state] = best_value(mdp_, state, values_.data(), objective_);
        }
      }
      if (!unknowns_.empty()) {
        solve_component();
        unknowns_.clear();
      }
    }
    return std::move(values_);
  }

 private:
  void solve_component() {
    // The unknowns are still [0, 0], so this is the widest interval that they step out to.
    double inherited = 0;
    for (const StateId state : unknowns_) {
      for (const StateId target : mdp_.successors(state)) {
        const Interval& value = values_[target];
        inherited = std::max(inherited, value.lower == infinity ? 0 : value.upper - value.lower);
      }
    }
    // Elimination costs about as much as this many sweeps.
    sweeps_left_ = 1000 + 20 * unknowns_.size();
    const double ceiling = objective_.is_cost ? cost_ceiling() : 1;
    for (const StateId state : unknowns_) {
      values_[state] = {0, ceiling};
    }
    if (ceiling == infinity || !iterate(inherited + tolerance_)) {
      solve_in_rationals();
    }
  }

  bool iterate(double width) {
    for (bool changed = true; changed && sweeps_left_ > 0; --sweeps_left_) {
      changed = false;
      double widest = 0;
      for (const StateId state : unknowns_) {
        check_budget(++updates_, budget_);
        const Interval before = values_[state];
        const Interval best = best_value(mdp_, state, values_.data(), objective_);
        const Interval after{std::max(before.lower, best.lower),
                             std::min(before.upper, best.upper)};
        changed = changed || after != before;
        widest = std::max(widest, after.upper - after.lower);
        values_[state] = after;
      }
      if (widest <= width) {
        return true;
      }
    }
    return false;
  }

  /// A bound on the cost V of the dearest unknown. Each unknown's cost stays at most x + y V, where
  /// x, kept in its upper bound, is what was paid so far, and y is the chance of still being
  /// inside. For the dearest, V <= x / (1 - y). A least cost is bounded by that of the safe policy.
  double cost_ceiling() {
    inside_.resize(mdp_.size());
    for (const StateId state : unknowns_) {
      inside_[state] = Interval::of(1);
    }
    const Objective chance{.maximise = true};
    double ceiling = infinity;
    for (; ceiling == infinity && sweeps_left_ > 0; --sweeps_left_) {
      double most_paid = 0;
      double most_inside = 0;
      for (const StateId state : unknowns_) {
        check_budget(++updates_, budget_);
        if (objective_.maximise) {
          values_[state] = best_value(mdp_, state, values_.data(), objective_);
          inside_[state] = best_value(mdp_, state, inside_.data(), chance);
        } else {
          values_[state] = value_of(mdp_, equations_.safe_choice(state), values_.data(), true);
          inside_[state] = value_of(mdp_, equations_.safe_choice(state), inside_.data(), false);
        }
        most_paid = std::max(most_paid, values_[state].upper);
        most_inside = std::max(most_inside, inside_[state].upper);
      }
      ceiling = most_inside <= 0.5 ? 2 * most_paid : infinity;
    }
    for (const StateId state : unknowns_) {
      inside_[state] = {};
    }
    return ceiling;
  }

  /// Values grow with those outside, so solving for each end of their intervals gives each end
  /// here.
  void solve_in_rationals() {
    bool outside_is_exact = true;
    const auto solve_for = [&](double Interval::* end) {
      const auto known = [&](StateId state) {
        outside_is_exact = outside_is_exact && values_[state].lower == values_[state].upper;
        return Exact::of(values_[state].*end);
      };
      return solve_component_exactly(equations_, unknowns_, known, budget_);
    };
    const std::vector<Exact> lower = solve_for(&Interval::lower);
    const std::vector<Exact> upper = outside_is_exact ? lower : solve_for(&Interval::upper);
    for (std::size_t i = 0; i < unknowns_.size(); ++i) {
      values_[unknowns_[i]] = {lower[i].rounded().lower, upper[i].rounded().upper};
    }
  }

  const Equations& equations_;
  const Mdp& mdp_;
  Objective objective_;
  Budget& budget_;
  std::vector<Interval> values_;
  double tolerance_;
  std::vector<StateId> unknowns_;
  std::vector<Interval> inside_;
  std::size_t sweeps_left_ = 0;
  std::size_t updates_ = 0;
};

}  // namespace

std::vector<Interval> solve_within(const Equations& equations, double precision, Budget& budget) {
  return IntervalSolver(equations, precision, budget).solve();
}

}  // namespace doxa::prob_engine
