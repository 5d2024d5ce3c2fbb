#pragma once

#include <optional>

#include "support/naive_checker.hpp"

namespace doxa::soak {

/// A probability or a cost, by repeating the equation that defines it until nothing changes. It
/// looks at no component of the graph. Nothing if the path formula has none of the shapes `G a`,
/// `F b`, `a U b` and `F (b & X c)`, or if the numbers do not settle.
std::optional<double> naive_measure(const Formula& formula, const testing::ListedSpace& space,
                                    testing::NaiveChecker& naive);

}  // namespace doxa::soak
