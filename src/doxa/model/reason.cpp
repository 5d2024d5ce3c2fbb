#include "doxa/model/reason.hpp"

#include <fmt/core.h>

namespace doxa {

Reason Reason::limit(StopReason stop, const Budget& budget) {
  const Limits& limits = budget.limits();
  switch (stop) {
    case StopReason::Time:
      return {Kind::TimeLimit, fmt::format("{:g}", limits.seconds)};
    case StopReason::States:
      return limits.states == 0 ? Reason{Kind::StoreFull}
                                : Reason{Kind::StateLimit, std::to_string(limits.states)};
    case StopReason::Memory:
      return limits.bytes == 0 || limits.bytes > most_possible_bytes()
                 ? Reason{Kind::OutOfMemory}
                 : Reason{Kind::MemoryLimit, std::to_string(limits.bytes >> 20)};
    default:
      return {stop == StopReason::None ? Kind::None : Kind::Interrupted};
  }
}

Reason Reason::hazard(const Hazard& hazard) {
  return {hazard.kind == Hazard::Kind::Cutoff ? Kind::Cutoff : Kind::Fault, hazard.message};
}

}  // namespace doxa
