#include "doxa/model/system/lanes/lane_program.hpp"

#include <stdexcept>

#include "doxa/model/system/lanes/line_writer.hpp"
#include "doxa/model/system/lanes/rules.hpp"

namespace doxa::interpreter {
namespace {

/// The interpreter tries one transition in the time that lanes need for about this many
/// instructions on one state.
constexpr double instructions_worth_a_try = 200;
constexpr std::size_t longest_atom = 1024;
/// An update runs at least once for several rounds of guards, however few states enable it.
constexpr double share_of_idle_updates = 1.0 / 8;

std::optional<LaneProgram::Steps> compile_steps(const CompiledSystem& compiled,
                                                LineWriter& writer) {
  // In the interpreter's order, so that both number the states alike.
  const Dispatch& dispatch = compiled.transition_dispatch;
  const std::optional<Rules> rules = unroll(compiled.system, dispatch.items());
  if (!rules) {
    return std::nullopt;
  }

  LaneProgram::Steps steps;
  std::vector<Expr> conditions;
  double cost = 0;
  for (const Rules::Rule& rule : rules->rules) {
    const std::vector<Expr> checks(rule.in_range == Expressions::yes ? 0 : 1, rule.in_range);
    std::optional<Line> update = writer.write(rules->system, checks, rule.assignments);
    if (!update) {
      return std::nullopt;
    }
    cost += share_of_idle_updates * static_cast<double>(update->code.size());
    steps.updates.push_back(std::move(*update));
    conditions.push_back(rule.guard);
  }
  for (const auto& [condition, hazard] : rules->watches) {
    conditions.push_back(condition);
    steps.hazards.push_back(hazard);
  }
  std::optional<Line> guards = writer.write(rules->system, conditions);
  if (!guards) {
    return std::nullopt;
  }

  // Lanes test every guard, where the interpreter's index skips most.
  cost += static_cast<double>(guards->code.size() + 2 * conditions.size());
  if (cost > instructions_worth_a_try * (1 + dispatch.usual_visits())) {
    return std::nullopt;
  }
  steps.guards = std::move(*guards);
  return steps;
}

}  // namespace

LaneProgram::LaneProgram(const CompiledSystem& compiled) : width(compiled.layout.state().width()) {
  const System& system = compiled.system;
  LineWriter writer(compiled.layout);
  try {
    steps = compile_steps(compiled, writer);
  } catch (const std::overflow_error&) {
    steps.reset();  // A copy of an expression can have a looser range than its original.
  }
  for (std::size_t atom = 0; atom < compiled.atoms.size(); ++atom) {
    const std::vector<Expr> roots = {system.atoms[atom].value, system.atoms[atom].fault};
    const bool is_short = system.expressions.cone(roots).size() <= longest_atom;
    atoms.push_back(is_short ? writer.write(system, roots) : std::nullopt);
  }
  registers = writer.registers();
}

}  // namespace doxa::interpreter
