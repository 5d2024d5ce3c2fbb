#pragma once

#include <optional>

#include "soak/drafts.hpp"

namespace doxa::soak {

struct StateRange {
  std::size_t least = 0;
  std::size_t most = 0;
};

/// Gives the draft random formulas and fairness conditions, over atoms that vary in it. Nothing if
/// it is too dull for that, or if its size is out of range. Throws if the draft does not load.
std::optional<Sample> with_questions(const Draft& draft, const StateRange& states, Random& random);

}  // namespace doxa::soak
