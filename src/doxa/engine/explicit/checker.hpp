#pragma once

#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// How soon and how often a check looks at the part of the space that it has.
struct Tuning {
  std::size_t first_look = std::size_t{1} << 12;
  std::size_t growth = 8;
  std::size_t sweep_from = std::size_t{1} << 15;
  /// Once all is decided, a space is still explored this far, for its count and its warnings.
  std::size_t always_explored = std::size_t{1} << 13;
  std::size_t explored_for_findings = std::size_t{1} << 20;
  /// If not 0, the search ends once it has this many states.
  std::size_t give_up_at = 0;
  /// A space smaller than this is checked whole, without reductions.
  std::size_t reduce_from = std::size_t{1} << 15;
  /// How far to search the whole space for a shorter path than a reduced search has found.
  std::size_t shorten_within = std::size_t{1} << 20;
};

enum class Coverage {
  Partial,  ///< The search ended early.
  Gapped,   ///< It went as far as faults and cutoffs let it.
  Complete,
};

/// Checks the task's properties on `space`, which stands in for the model's own.
Coverage check_space(const Task& task, const StateSpace& space, const Tuning& tuning);

}  // namespace doxa::explicit_engine
