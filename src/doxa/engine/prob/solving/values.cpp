#include "doxa/engine/prob/solving/values.hpp"

#include <cmath>

namespace doxa::prob_engine {
namespace {

mpz_class big_integer(std::uint64_t number) {
  return {static_cast<unsigned long>(number)};
}

mpq_class fraction(const mpz_class& numerator, const mpz_class& denominator) {
  mpq_class result(numerator, denominator);
  result.canonicalize();
  return result;
}

}  // namespace

Interval Exact::rounded() const {
  if (is_infinite) {
    return Interval::of(infinity);
  }
  constexpr double largest = std::numeric_limits<double>::max();
  if (value > largest) {
    return {largest, infinity};
  }
  const double below = value.get_d();  // It truncates.
  return {below, value == below ? below : std::nextafter(below, infinity)};
}

mpq_class exact_probability(const Distribution& distribution, std::size_t position) {
  if (distribution.weights.empty()) {
    return 1;
  }
  mpz_class total;
  for (const std::uint64_t weight : distribution.weights) {
    total += big_integer(weight);
  }
  return fraction(big_integer(distribution.weights[position]), total);
}

mpq_class exact_cost(const Distribution& distribution) {
  return fraction(big_integer(distribution.cost.numerator),
                  big_integer(distribution.cost.denominator));
}

Exact value_of(const Mdp& mdp, ChoiceId choice, const Exact* values, bool is_cost) {
  const Distribution& distribution = mdp.distribution(choice);
  const std::span<const StateId> outcomes = mdp.outcomes(choice);
  if (std::ranges::any_of(outcomes, [&](StateId target) { return values[target].is_infinite; })) {
    return Exact::of(infinity);
  }
  Exact mean;
  if (outcomes.size() == 1) {
    mean = values[outcomes.front()];
  } else {
    mpz_class total;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      mean.value += values[outcomes[i]].value * big_integer(distribution.weights[i]);
      total += big_integer(distribution.weights[i]);
    }
    mean.value /= total;
  }
  if (is_cost && distribution.cost.numerator != 0) {
    mean.value += exact_cost(distribution);
  }
  return mean;
}

}  // namespace doxa::prob_engine
