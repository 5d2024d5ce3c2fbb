#pragma once

#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// How soon and how often a check looks at the part of the space that it has.
struct Pace {
  std::size_t first_look = std::size_t{1} << 12;
  std::size_t growth = 8;
  std::size_t sweep_from = std::size_t{1} << 15;
  /// Once all is decided, a space is still explored this far, for its count and its warnings.
  std::size_t always_explored = std::size_t{1} << 13;
  std::size_t explored_for_findings = std::size_t{1} << 20;
};

void check(const Task& task, const Pace& pace);

}  // namespace doxa::explicit_engine
