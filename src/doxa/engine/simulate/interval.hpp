#pragma once

#include <cstdint>

namespace doxa::simulate {

struct Interval {
  double lower = 0;
  double upper = 1;
};

/// The interval of Clopper and Pearson for a probability, after `successes` in `trials`. It holds
/// the true value at least as often as `confidence` says, also near 0 and 1 and after few trials.
Interval confidence_interval(std::uint64_t successes, std::uint64_t trials, double confidence);

}  // namespace doxa::simulate
