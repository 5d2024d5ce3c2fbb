#pragma once

#include <string>
#include <vector>

#include "doxa/base/budget.hpp"

namespace doxa {

/// A state in which a strategy picks one of several options, all in the user's words.
struct Decision {
  std::vector<std::string> facts;
  std::vector<std::string> memories;  ///< Facts to use only where the others tell nothing apart.
  std::vector<std::string> options;
  std::string chosen;
};

/// Few and short rules, of which the first that applies gives each decision its chosen option. A
/// rule applies if its conditions hold and its option is there to take.
std::vector<std::string> decision_list(const std::vector<Decision>& decisions, Budget& budget);

}  // namespace doxa
