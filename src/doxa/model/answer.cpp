#include "doxa/model/answer.hpp"

namespace doxa {

Remark hazard_remark(const Hazard& hazard, std::optional<Path> path) {
  const bool fault = hazard.kind == Hazard::Kind::Fault;
  const Severity severity = fault ? Severity::Error : Severity::Warning;
  return {make_diagnostic(severity, hazard.location, hazard.message, hazard.hint), std::move(path),
          hazard.kind};
}

Remark deadlock_remark(std::optional<Path> path) {
  return {make_diagnostic(Severity::Warning, {},
                          "a deadlock is reachable: a state from which no step is possible",
                          "a run that stops refutes no claim about what eventually happens; "
                          "-f 'AG EX true' makes freedom from deadlock a requirement"),
          std::move(path)};
}

}  // namespace doxa
