#pragma once

// No number is shown as 0 or 1, or as 0% or 100%, unless it is exactly that.

#include <string>

#include "doxa/evidence/data/report.hpp"

namespace doxa {

/// Rounded to the nearest, to as many digits as its bounds agree on; or else a bound.
std::string rounded_text(const Quantity& quantity);
/// One end of an interval, to nine digits.
std::string bound_text(double bound);
/// "45.9% [42.78%, 49.05%]", or "at most 49.05%".
std::string estimate_text(const Estimate& estimate);

}  // namespace doxa
