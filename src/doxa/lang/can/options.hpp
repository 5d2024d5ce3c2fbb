#pragma once

#include <cstdint>
#include <optional>

namespace doxa::can {

/// The variations of the semantics. The defaults are CAN-Verify's rules.
struct Options {
  enum class PlanChoice { Any, Best, Weighted };

  /// Each intention remembers its origin, even when it has ended.
  bool tagged = false;
  bool fair = false;               ///< States remember who moved, so they must be tagged.
  bool blocking_parallel = false;  ///< A branch that cannot move waits for its sibling.
  bool blocking_failure = false;   ///< A goal without an applicable plan is blocked too.
  PlanChoice plan_choice = PlanChoice::Any;
  bool synthesise = false;  ///< Ask also whether the agent can make sure of success.
  /// No recursive event is posted inside this many plans. Without it, see growth.hpp.
  std::optional<std::uint32_t> max_depth;
  /// A state in which a belief's lead is greater than this is not expanded.
  std::int64_t max_lead = 0;
};

}  // namespace doxa::can
