#pragma once

#include <string>

namespace doxa {

/// An assumption that narrows what a verdict claims.
struct Scope {
  enum class Kind {
    Scheduler,        ///< `value` names it.
    AjpfConventions,  ///< Under a scheduler that does not imply them.
    Steps,            ///< `value` is the bound.
    Capacity,         ///< `value` is such as "3" or "1 of Worker".
    Timed,
    RandomValues,  ///< `value` is their number.
    Strategy,      ///< `value` names the property whose saved strategy makes the choices.
    PerfectInformation,
    SynchronousMessages,
    BestPlans,
    InstantActions,
  };

  Kind kind = Kind::Scheduler;
  std::string value = {};

  bool operator==(const Scope&) const = default;
};

}  // namespace doxa
