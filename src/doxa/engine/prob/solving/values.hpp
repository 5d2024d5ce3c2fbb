#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <limits>

#include "doxa/engine/prob/mdp/mdp.hpp"

/// The two kinds of number in which equations are solved, with the same operations on each.
namespace doxa::prob_engine {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Holds a true value that is not negative. Every operation rounds outwards.
struct Interval {
  double lower = 0;
  double upper = 0;

  static Interval of(double value) { return {value, value}; }
  bool operator==(const Interval&) const = default;
};

struct Exact {
  mpq_class value;
  bool is_infinite = false;

  static Exact of(double value) { return value == infinity ? Exact{0, true} : Exact{value}; }
  bool operator==(const Exact& other) const {
    return is_infinite == other.is_infinite && value == other.value;
  }
  bool operator<(const Exact& other) const {
    return !is_infinite && (other.is_infinite || value < other.value);
  }
  Interval rounded() const;
};

template <typename Value>
Value pinned_value(bool is_won, const Objective& objective) {
  return Value::of(objective.is_cost ? (is_won ? 0 : infinity) : (is_won ? 1 : 0));
}

/// The value of taking `choice`. A mean lies between its extremes, so 0 and 1 come out exactly.
inline Interval value_of(const Mdp& mdp, ChoiceId choice, const Interval* values, bool is_cost) {
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  constexpr double underflow = std::numeric_limits<double>::min();
  const std::span<const StateId> outcomes = mdp.outcomes(choice);
  Interval mean = values[outcomes.front()];
  if (outcomes.size() > 1) {
    const double* probability = mdp.distribution(choice).probabilities.data();
    Interval hull = mean;
    mean = {};
    for (const StateId target : outcomes) {
      const Interval& value = values[target];
      hull = {std::min(hull.lower, value.lower), std::max(hull.upper, value.upper)};
      mean.lower += *probability * value.lower;
      mean.upper += *probability++ * value.upper;
    }
    const double slack = static_cast<double>(outcomes.size() + 4) * epsilon;
    mean = {std::max(hull.lower, mean.lower * (1 - slack) - underflow),
            std::min(hull.upper, mean.upper * (1 + slack) + underflow)};
  }
  if (const double cost = is_cost ? mdp.distribution(choice).rounded_cost : 0; cost > 0) {
    mean = {(mean.lower + cost) * (1 - 4 * epsilon), (mean.upper + cost) * (1 + 4 * epsilon)};
  }
  return mean;
}

Exact value_of(const Mdp& mdp, ChoiceId choice, const Exact* values, bool is_cost);

/// The probability of the outcome at `position`.
mpq_class exact_probability(const Distribution& distribution, std::size_t position);
mpq_class exact_cost(const Distribution& distribution);

/// Intervals are compared by what they guarantee.
inline bool is_better(const Interval& left, const Interval& right, bool maximise) {
  return maximise ? left.lower > right.lower : left.upper < right.upper;
}
inline bool is_better(const Exact& left, const Exact& right, bool maximise) {
  return maximise ? right < left : left < right;
}

inline void keep_best(Interval& best, const Interval& other, bool maximise) {
  best = maximise ? Interval{std::max(best.lower, other.lower), std::max(best.upper, other.upper)}
                  : Interval{std::min(best.lower, other.lower), std::min(best.upper, other.upper)};
}
inline void keep_best(Exact& best, const Exact& other, bool maximise) {
  if (is_better(other, best, maximise)) {
    best = other;
  }
}

/// The right-hand side of the state's Bellman equation.
template <typename Value>
Value best_value(const Mdp& mdp, StateId state, const Value* values, const Objective& objective) {
  ChoiceId choice = mdp.first_choice[state];
  Value best = value_of(mdp, choice, values, objective.is_cost);
  while (++choice < mdp.first_choice[state + 1]) {
    keep_best(best, value_of(mdp, choice, values, objective.is_cost), objective.maximise);
  }
  return best;
}

/// For each state, the first of its choices that is best under `values`.
template <typename Value>
Policy best_policy(const Mdp& mdp, const std::vector<Value>& values, const Objective& objective,
                   Budget& budget) {
  Policy policy(mdp.size(), no_choice);
  for (StateId state = sink_count; state < mdp.size(); ++state) {
    check_budget(state, budget);
    Value best;
    for (const ChoiceId choice : mdp.choices(state)) {
      const Value value = value_of(mdp, choice, values.data(), objective.is_cost);
      if (policy[state] == no_choice || is_better(value, best, objective.maximise)) {
        policy[state] = choice;
        best = value;
      }
    }
  }
  return policy;
}

/// The probabilities of reaching a goal within `steps` steps, by backward induction.
template <typename Value>
std::vector<Value> solve_bounded(const Mdp& mdp, const Objective& objective, std::uint64_t steps,
                                 Budget& budget) {
  std::vector<Value> values(mdp.size());
  for (StateId sink = 0; sink < sink_count; ++sink) {
    values[sink] = pinned_value<Value>(objective.is_goal(sink), objective);
  }
  std::vector<Value> next = values;
  for (bool changed = true; steps > 0 && changed; --steps) {
    for (StateId state = sink_count; state < mdp.size(); ++state) {
      check_budget(state - sink_count, budget);
      next[state] = best_value(mdp, state, values.data(), objective);
    }
    changed = next != values;
    values.swap(next);
  }
  return values;
}

}  // namespace doxa::prob_engine
