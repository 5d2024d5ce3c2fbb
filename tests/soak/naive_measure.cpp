#include "soak/naive_measure.hpp"

#include <cmath>
#include <numeric>

namespace doxa::soak {
namespace {

using testing::ListedSpace;
using testing::NaiveChecker;
using Values = std::vector<double>;

constexpr double infinite = std::numeric_limits<double>::infinity();

/// The best of the choices, each worth `of_outcome` on average. Outcomes that have no weights are
/// a further choice.
template <typename Worth>
double best_of(const ListedSpace::Choices& choices, bool greatest, bool pays, Worth of_outcome) {
  std::optional<double> best;
  const auto offer = [&](double value) {
    best = greatest ? std::max(best.value_or(value), value) : std::min(best.value_or(value), value);
  };
  for (const ListedSpace::Choice& choice : choices) {
    const double total = std::accumulate(choice.weights.begin(), choice.weights.end(), 0.0);
    const double cost = pays ? static_cast<double>(choice.cost.numerator) /
                                   static_cast<double>(choice.cost.denominator)
                             : 0;
    double mean = 0;
    for (std::size_t i = 0; i < choice.outcomes.size(); ++i) {
      if (total == 0) {
        offer(cost + of_outcome(choice.outcomes[i]));
      } else if (choice.weights[i] > 0) {
        mean += static_cast<double>(choice.weights[i]) / total * of_outcome(choice.outcomes[i]);
      }
    }
    if (total > 0) {
      offer(cost + mean);
    }
  }
  return best.value();
}

/// Reaching, through states of `way`, a step from `goal` to `after`.
class Reaching {
 public:
  Reaching(const ListedSpace& space, NaiveChecker::Set way, NaiveChecker::Set goal,
           NaiveChecker::Set after)
      : choices_(space.choices),
        way_(std::move(way)),
        goal_(std::move(goal)),
        after_(std::move(after)) {
    for (std::size_t state = 0; state < choices_.size(); ++state) {
      std::erase_if(choices_[state], [](const auto& choice) { return choice.outcomes.empty(); });
      if (choices_[state].empty()) {
        choices_[state] = {{{}, {state}, {1}}};
      }
    }
  }

  std::optional<Values> probability(bool greatest, std::optional<std::uint64_t> steps) const {
    const auto equation = [&](std::size_t from, const Values& values) {
      return best_of(choices_[from], greatest, false, [&](std::size_t to) {
        return goal_[from] && after_[to] ? 1 : (way_[from] ? values[to] : 0);
      });
    };
    Values values(choices_.size());
    if (!steps) {
      return settle(values, equation);
    }
    for (std::uint64_t step = 0; step <= *steps; ++step) {
      const Values later = values;
      for (std::size_t state = 0; state < values.size(); ++state) {
        values[state] = equation(state, later);
      }
    }
    return values;
  }

  /// A fair way of choosing misses the goal only by leaving the way, or by staying on it fairly.
  std::optional<Values> least_fair_probability(
      const std::vector<NaiveChecker::Set>& fairness) const {
    Reaching missing = *this;
    for (std::size_t state = 0; state < choices_.size(); ++state) {
      missing.way_[state] = way_[state] && !goal_[state];
    }
    const NaiveChecker::Set trap = fair_trap(missing.way_, fairness);
    for (std::size_t state = 0; state < choices_.size(); ++state) {
      missing.goal_[state] = trap[state] || (!way_[state] && !goal_[state]);
    }
    std::optional<Values> values = missing.probability(true, std::nullopt);
    if (values) {
      std::ranges::transform(*values, values->begin(), [](double value) { return 1 - value; });
    }
    return values;
  }

  /// The least cost comes down from above, since a loop that costs nothing never gets there.
  std::optional<Values> cost(bool greatest) const {
    const std::optional<Values> chance = probability(!greatest, std::nullopt);
    if (!chance) {
      return std::nullopt;
    }
    constexpr double above_any_cost = 1e7;
    Values values;
    for (const double sure : *chance) {
      values.push_back(sure < 1 - 1e-10 ? infinite : (greatest ? 0 : above_any_cost));
    }
    const std::optional<Values> costs = settle(values, [&](std::size_t from, const Values& now) {
      if (goal_[from] || now[from] == infinite) {
        return goal_[from] ? 0 : infinite;
      }
      const double next = best_of(choices_[from], greatest, true, [&](auto to) { return now[to]; });
      return greatest ? next : std::min(next, now[from]);
    });
    // Where it never came down, the goal was missed with too small a chance to be seen here.
    return costs && std::ranges::count(*costs, above_any_cost) == 0 ? costs : std::nullopt;
  }

 private:
  /// Whether some choice surely stays in `inside`, and may lead to `target`.
  bool can_approach(std::size_t state, const NaiveChecker::Set& inside,
                    const NaiveChecker::Set& target) const {
    return std::ranges::any_of(choices_[state], [&](const ListedSpace::Choice& choice) {
      const auto stays = [&](std::size_t to) { return inside[to] != 0; };
      const auto arrives = [&](std::size_t to) { return inside[to] && target[to]; };
      const bool by_chance = std::ranges::max(choice.weights) > 0;
      return (!by_chance || std::ranges::all_of(choice.outcomes, stays)) &&
             std::ranges::any_of(choice.outcomes, arrives);
    });
  }

  /// The largest part of `inside` in which each condition stays within reach for ever.
  NaiveChecker::Set fair_trap(NaiveChecker::Set inside,
                              const std::vector<NaiveChecker::Set>& fairness) const {
    for (NaiveChecker::Set before; before != inside;) {
      before = inside;
      for (NaiveChecker::Set target : fairness) {
        NaiveChecker::Set approaching(inside.size());
        for (NaiveChecker::Set fewer; fewer != approaching;) {
          fewer = approaching;
          for (std::size_t state = inside.size(); state-- > 0;) {
            approaching[state] = inside[state] && can_approach(state, inside, target);
            target[state] = target[state] || approaching[state];
          }
        }
        inside = approaching;
      }
    }
    return inside;
  }

  template <typename Equation>
  static std::optional<Values> settle(Values values, Equation equation) {
    constexpr int most_rounds = 3000;
    for (int round = 0; round < most_rounds; ++round) {
      bool has_changed = false;
      for (std::size_t state = values.size(); state-- > 0;) {
        const double next = equation(state, values);
        has_changed = has_changed || std::abs(next - values[state]) > 1e-14 * (1 + next);
        values[state] = next;
      }
      if (!has_changed) {
        return values;
      }
    }
    return std::nullopt;
  }

  std::vector<ListedSpace::Choices> choices_;
  NaiveChecker::Set way_;
  NaiveChecker::Set goal_;
  NaiveChecker::Set after_;
};

}  // namespace

std::optional<double> naive_measure(const Formula& formula, const ListedSpace& space,
                                    NaiveChecker& naive) {
  const Measure& measure = formula.measure();
  const Formula& path = formula.operand();
  const bool avoids = path.op() == Op::Globally;
  if (!avoids && path.op() != Op::Finally && path.op() != Op::Until) {
    return std::nullopt;
  }
  const Formula way = path.op() == Op::Until ? path.operand(0) : Formula();
  Formula goal = avoids ? Formula::make(Op::Not, {path.operand()}) : path.operands().back();
  Formula after;
  if (goal.op() == Op::And && goal.operands().size() == 2 && goal.operand(1).op() == Op::Next) {
    after = goal.operand(1).operand();
    goal = Formula(goal.operand(0));
  }
  if (!way.is_state_formula() || !goal.is_state_formula() || !after.is_state_formula()) {
    return std::nullopt;
  }

  const Reaching reaching(space, naive.label(way), naive.label(goal), naive.label(after));
  const bool greatest = (measure.extremum == Measure::Extremum::Max) != avoids;
  const bool is_cost = measure.quantity == Measure::Quantity::Cost;
  // Fairness binds only a way of choosing that gains by putting the goal off.
  const bool is_bound = !naive.fairness().empty() && !measure.steps && greatest == is_cost;
  std::optional<Values> values;
  if (!is_bound) {
    values = is_cost ? reaching.cost(greatest) : reaching.probability(greatest, measure.steps);
  } else if (!is_cost && after.op() == Op::True) {
    values = reaching.least_fair_probability(naive.fairness());
  }
  if (!values) {
    return std::nullopt;
  }
  // A bound must hold in every initial state, so it takes the worst.
  using enum Measure::Relation;
  const bool is_cap = measure.relation == Less || measure.relation == AtMost;
  const bool greatest_start = measure.relation == Query ? greatest : is_cap != avoids;
  const double value = best_of(space.starts, greatest_start, false,
                               [&](std::size_t state) { return (*values)[state]; });
  return avoids ? 1 - value : value;
}

}  // namespace doxa::soak
