#pragma once

#include <unordered_set>
#include <vector>

#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

using SymmetryClasses = std::vector<std::vector<AgentId>>;

/// How a partitioned space is to be reduced.
struct Reduction {
  Observed observed;
  bool has_partial_order = false;
  std::vector<Watch> watches;
  /// Steps at these sites never go ahead of all others, so that no cycle puts those off for ever.
  std::unordered_set<std::uint64_t> sticky_sites;
  SymmetryClasses classes;
  /// Those that the states keep track of.
  std::vector<Duty> duties;
};

}  // namespace doxa::explicit_engine
