#include "doxa/engine/sat/hazards.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/sat/bmc/goal.hpp"

namespace doxa::sat_engine {

std::vector<HazardCondition> step_hazards(Machine& machine) {
  std::vector<HazardCondition> risks;
  std::map<std::pair<Hazard::Kind, std::string>, std::size_t> by_message;
  for (const Transition& transition : machine.system().transitions) {
    for (const GuardedHazard& guarded : transition.hazards) {
      const Bit condition = hazard_condition(machine.encoding(), transition, guarded);
      if (condition == Circuit::no) {
        continue;
      }
      const auto [entry, is_new] =
          by_message.try_emplace({guarded.hazard.kind, guarded.hazard.message}, risks.size());
      if (is_new) {
        risks.push_back({guarded.hazard, Circuit::no});
      }
      Bit& known = risks[entry->second].condition;
      known = machine.circuit().either(known, condition);
    }
  }
  return risks;
}

HazardCondition atom_hazard(Machine& machine, const Property& property) {
  HazardCondition risk{atom_fault_of(property), Circuit::no};
  const std::vector<SystemAtom>& atoms = machine.system().atoms;
  const auto may_fail = [](const SystemAtom& atom) { return atom.fault != Expressions::no; };
  if (std::none_of(atoms.begin(), atoms.end(), may_fail)) {
    return risk;
  }
  std::unordered_set<Formula, FormulaHash> seen;
  std::vector<Formula> pending{property.formula};
  while (!pending.empty()) {
    const Formula part = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(part).second) {
      continue;
    }
    if (part.is_propositional()) {
      const Bit is_true = known_to_be(true, part, machine.encoding());
      const Bit is_false = known_to_be(false, part, machine.encoding());
      Circuit& circuit = machine.circuit();
      risk.condition = circuit.either(risk.condition, circuit.both(!is_true, !is_false));
    } else {
      append_all(pending, part.operands());
    }
  }
  return risk;
}

}  // namespace doxa::sat_engine
