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

bool can_excuse_stops(const Formula& formula) {
  return formula.contains(Op::All) || formula.contains(Op::AF) || formula.contains(Op::AU) ||
         formula.contains(Op::CanForce);
}

std::string explain(Vacuity vacuity) {
  switch (vacuity) {
    case Vacuity::NoInitialState:
      return "the model has no initial state, so every property holds; the initial conditions "
             "cannot be met together: loosen them one by one until 'doxa explore' counts a state";
    case Vacuity::NoFairRun:
      return "no run is fair, so every property holds; leave out the fairness conditions one by "
             "one, to find one that cannot be met again and again";
    case Vacuity::EveryRunStops:
      return "every run stops, and only endless runs can refute this property; -f 'AG EX true' "
             "shows a run that stops: if the agents are simply done there, let them idle";
    case Vacuity::SomeRunsStop:
      return "some run stops before it gets there, and runs that stop do not count; "
             "-f 'AG EX true' shows a run that stops: remove that deadlock, or let the agents idle "
             "there";
    case Vacuity::NobodyAtStart:
      return "it speaks only of those who are there at the start, and there are none; to speak of "
             "all who ever come, write 'AG forall x. ...' or 'at any time, for every x, ...'";
  }
  return {};
}

}  // namespace doxa
