// The logic leaves two things out: runs that stop, and states from which no fair run starts. A true
// formula is read again with each put back, and is vacuous if that makes it false. Waiving fairness
// where it cannot be met is its machine closure (Abadi and Lamport, 1991).

#include "doxa/model/vacuity.hpp"

#include "doxa/logic/polarity.hpp"

namespace doxa {
namespace {

/// Whether the formula can owe its truth to runs that stop. One that asks in so many words whether
/// a step is possible, by `EX true` or `AX false`, has taken them into account.
bool can_excuse_stops(const Formula& formula) {
  bool excuses = false;
  bool asks = false;
  visit_with_polarity(formula, [&](const Formula& part, bool positive) {
    const Op op = part.op();
    const bool is_universal = op == Op::All || op == Op::AX || op == Op::AF || op == Op::AU;
    const bool is_existential = op == Op::Exists || op == Op::EX || op == Op::EG;
    excuses = excuses || op == Op::CanForce || (positive ? is_universal : is_existential);
    asks = asks || (op == Op::EX && part.operand().op() == Op::True) ||
           (op == Op::AX && part.operand().op() == Op::False);
  });
  return excuses && !asks;
}

}  // namespace

VacuityFinding find_vacuity(std::span<const Formula> conjuncts, VacuityProbe& probe) {
  using enum Vacuity::Kind;
  if (!probe.has_initial_state()) {
    return {.cause = Vacuity{NoInitialState}};
  }
  VacuityFinding finding;
  const auto fails = [&](const Formula& conjunct, bool idles) {
    const Truth value = probe.strict_value(conjunct, idles);
    finding.is_sure = finding.is_sure && value != Truth::Unknown;
    return value == Truth::False;
  };
  if (probe.is_fair()) {
    if (const Truth has_fair_run = probe.has_endless_run(); has_fair_run != Truth::True) {
      return {has_fair_run == Truth::False, Vacuity{NoFairRun}};
    }
    if (!probe.may_drop_states()) {
      return finding;
    }
    for (const Formula& conjunct : conjuncts) {
      if (fails(conjunct, false)) {
        return {.cause = Vacuity{UnfairStates}};
      }
    }
  }
  for (const Formula& conjunct : conjuncts) {
    if (can_excuse_stops(conjunct) && probe.has_stops() && fails(conjunct, true)) {
      return {.cause =
                  Vacuity{probe.has_endless_run() == Truth::False ? EveryRunStops : SomeRunsStop}};
    }
  }
  return finding;
}

}  // namespace doxa
