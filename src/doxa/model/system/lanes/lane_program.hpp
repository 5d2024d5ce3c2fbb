#pragma once

#include <optional>
#include <vector>

#include "doxa/model/system/interpreter/compiled_system.hpp"
#include "doxa/model/system/lanes/lane_machine.hpp"

namespace doxa::interpreter {

/// The parts of a system that run faster on many states at once, as lines. Steppers share it.
struct LaneProgram {
  struct Steps {
    Line guards;  ///< Has an outcome for each update, and then one for each hazard.
    /// If one has an outcome, it says whether the new values are within their ranges.
    std::vector<Line> updates;
    std::vector<const Hazard*> hazards;
  };

  explicit LaneProgram(const CompiledSystem& compiled);

  std::size_t width;
  std::optional<Steps> steps;
  std::vector<std::optional<Line>> atoms;  ///< The outcomes are the value and the fault.
  std::vector<Lane> registers;             ///< As they start.
};

}  // namespace doxa::interpreter
