#pragma once

#include <optional>
#include <span>
#include <vector>

#include "doxa/model/system/system.hpp"

namespace doxa::interpreter {

/// The steps of a system as one list of commands that read no input: one for each transition, value
/// of its inputs, and choice of a command from each block.
struct Rules {
  struct Rule {
    Expr guard;
    std::vector<Assignment> assignments;
    Expr in_range;  ///< Whether every value suits its variable.
  };
  struct Watch {
    Expr condition;
    const Hazard* hazard = nullptr;  ///< The original system's.
  };

  System system;  ///< Only the variables, and the expressions of the rules.
  std::vector<Rule> rules;
  std::vector<Watch> watches;
};

/// Takes the transitions in the given order. Nothing if there would be too many rules.
std::optional<Rules> unroll(const System& system, std::span<const std::uint32_t> order);

}  // namespace doxa::interpreter
