#include "doxa/engine/simulate/interval.hpp"

#include <cmath>

namespace doxa::simulate {
namespace {

/// The chance of `least` successes or more, for a probability `p` of at most least / trials. The
/// terms then fall from the first on, so the sum ends after a few standard deviations.
double upper_tail(std::uint64_t least, std::uint64_t trials, double p) {
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(least);
  double term = std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) +
                         k * std::log(p) + (n - k) * std::log1p(-p));
  double sum = 0;
  for (std::uint64_t count = least; count <= trials && term > sum * 1e-16; ++count) {
    sum += term;
    term *= static_cast<double>(trials - count) / static_cast<double>(count + 1) * p / (1 - p);
  }
  return sum;
}

/// The least probability under which so many successes have the chance `risk`, by bisection.
double lower_end(std::uint64_t successes, std::uint64_t trials, double risk) {
  if (successes == 0) {
    return 0;
  }
  double low = 0;
  double high = static_cast<double>(successes) / static_cast<double>(trials);
  for (int round = 0; round < 48; ++round) {
    const double middle = (low + high) / 2;
    (upper_tail(successes, trials, middle) < risk ? low : high) = middle;
  }
  return low;
}

}  // namespace

Interval confidence_interval(std::uint64_t successes, std::uint64_t trials, double confidence) {
  const double risk = (1 - confidence) / 2;
  return {lower_end(successes, trials, risk), 1 - lower_end(trials - successes, trials, risk)};
}

}  // namespace doxa::simulate
