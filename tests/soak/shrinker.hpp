#pragma once

#include <functional>

#include "soak/sample.hpp"

namespace doxa::soak {

/// A smaller sample that still `fails`, found in a limited number of tries. It knows no language:
/// a cut that leaves bad input is one that does not fail.
Sample shrink(Sample sample, const std::function<bool(const Sample&)>& fails);

}  // namespace doxa::soak
