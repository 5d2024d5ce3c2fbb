#pragma once

#include <string>
#include <vector>

#include "doxa/base/source.hpp"

namespace doxa {

/// The goal-plan graph of one BDI program: a goal has plans, and a plan posts goals.
struct PlanLibrary {
  struct Plan {
    std::string text;
    Location location;
    std::vector<std::size_t> subgoals;  ///< Positions in `goals`.
    /// Some stepper of this process, since destroyed, has listed a step that chooses it.
    bool was_chosen = false;
  };

  /// Anything that plans handle: a goal, an event or a module.
  struct Goal {
    std::string name;
    std::vector<Plan> plans;
    bool is_initial = false;  ///< It arises without a plan that posts it.
  };

  std::vector<std::string> agents;  ///< Those that run the program.
  std::vector<Goal> goals;
};

}  // namespace doxa
