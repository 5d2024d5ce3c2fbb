#include "doxa/model/answer.hpp"

namespace doxa {

Remark hazard_remark(const Hazard& hazard, std::optional<Path> path) {
  const bool fault = hazard.kind == Hazard::Kind::Fault;
  const Severity severity = fault ? Severity::Error : Severity::Warning;
  return {make_diagnostic(severity, hazard.location, hazard.message, hazard.hint), std::move(path)};
}

Remark deadlock_remark(std::optional<Path> path) {
  return {make_diagnostic(Severity::Warning, {},
                          "a deadlock is reachable: a state from which no step is possible",
                          "a run that stops refutes no claim about what eventually happens; "
                          "-f 'AG EX true' makes freedom from deadlock a requirement"),
          std::move(path)};
}

std::string explain(Vacuity vacuity) {
  switch (vacuity) {
    case Vacuity::NoInitialState:
      return "the model has no initial state, so every property holds; check that the initial "
             "conditions can be met together";
    case Vacuity::NoFairRun:
      return "no run is fair, so every property holds; check that the fairness conditions can all "
             "be met again and again";
    case Vacuity::EveryRunStops:
      return "every run stops, and only endless runs can refute this property; look at the "
             "deadlock, or let the agents idle when they are done";
    case Vacuity::SomeRunsStop:
      return "this holds only because runs that stop do not count: some run stops before it gets "
             "there; look at the deadlock";
  }
  return {};
}

}  // namespace doxa
