#include "doxa/report/numbers.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "doxa/base/rounding.hpp"

namespace doxa {
namespace {

std::string percent_text(double share, int decimals) {
  const double margin = 100 * std::min(share, 1 - share);
  while (margin > 0 && margin <= 0.5 * std::pow(10.0, -decimals) &&
         decimals < std::numeric_limits<double>::digits10) {
    ++decimals;
  }
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

}  // namespace

std::string rounded_text(const Quantity& quantity) {
  // One more digit settles a value that lies just between two roundings.
  for (const int change : {0, 1, -1, -2, -3, -4}) {
    if (auto text = nearest_decimal(quantity.lower, quantity.upper, significant_digits + change)) {
      return *text;
    }
  }
  if (quantity.lower == 0) {
    return "at most " + bound_text(quantity.upper);
  }
  if (quantity.upper == 1) {
    return "at least " + bound_text(quantity.lower);
  }
  return fmt::format("{} to {}", bound_text(quantity.lower), bound_text(quantity.upper));
}

std::string bound_text(double bound) {
  constexpr int digits = 9;
  return nearest_decimal(bound, bound, digits).value();
}

std::string estimate_text(const Estimate& estimate) {
  if (estimate.kind == Estimate::Kind::Least) {
    return "at most " + percent_text(estimate.upper, 2);
  }
  if (estimate.kind == Estimate::Kind::Greatest) {
    return "at least " + percent_text(estimate.lower, 2);
  }
  return fmt::format("{:>6} [{}, {}]", percent_text(estimate.share(), 1),
                     percent_text(estimate.lower, 2), percent_text(estimate.upper, 2));
}

}  // namespace doxa
