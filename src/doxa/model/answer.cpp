#include "doxa/model/answer.hpp"

namespace doxa {

Remark hazard_remark(const Hazard& hazard, std::optional<Path> path) {
  static constexpr Diag kinds[] = {Diag::RunWarning, Diag::Overflow, Diag::Fault, Diag::Cutoff};
  const Diag kind = kinds[static_cast<int>(hazard.kind)];
  Diagnostic diagnostic = make_diagnostic(
      kind, kind == Diag::Fault ? Severity::Error : Severity::Warning, hazard.location,
      (kind == Diag::Overflow ? "overflow: " : "") + hazard.message, hazard.hint);
  diagnostic.subject = hazard.message;
  return {std::move(diagnostic), std::move(path), hazard.kind};
}

Remark deadlock_remark(std::optional<Path> path) {
  return {make_diagnostic(Diag::Deadlock, Severity::Warning, {},
                          "a deadlock is reachable: a state from which no step is possible",
                          "a run that stops refutes no claim about what eventually happens; "
                          "-f 'AG EX true' makes freedom from deadlock a requirement"),
          std::move(path)};
}

}  // namespace doxa
