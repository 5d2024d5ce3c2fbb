#include "doxa/evidence/check/invariant.hpp"

#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/invariant.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa {
namespace {

class InvariantCheck {
 public:
  InvariantCheck(const InductiveInvariant& invariant, const System& system, Budget& budget)
      : invariant_(invariant),
        encoding_(system),
        circuit_(encoding_.circuit()),
        solver_(circuit_, &budget),
        clauses_by_variable_(system.variables.size()) {
    for (VariableId id = 0; id < system.variables.size(); ++id) {
      solver_.require(encoding_.in_domain(id));
    }
    for (std::size_t i = 0; i < invariant.clauses.size(); ++i) {
      for (const InductiveInvariant::Literal& literal : invariant.clauses[i]) {
        clauses_by_variable_[literal.variable].push_back(i);
      }
    }
  }

  bool passes(const ConditionMaker& target) {
    std::vector<Bit> clauses;
    clauses.reserve(invariant_.clauses.size());
    for (std::size_t i = 0; i < invariant_.clauses.size(); ++i) {
      clauses.push_back(clause(i, {}));
    }
    const Bit holds = circuit_.all(clauses);
    if (solver_.solve(std::vector{encoding_.condition(encoding_.system().initial), !holds})) {
      return false;
    }
    solver_.require(holds);
    std::vector<Bit> failures{target(encoding_)};
    for (const Transition& transition : encoding_.system().transitions) {
      failures.push_back(escapes_by(transition));
    }
    solver_.require_any(failures);
    return !solver_.solve();
  }

 private:
  /// The bits of some variables after a step. The others are unchanged.
  using Changes = std::map<VariableId, Encoding::Bits>;

  Bit clause(std::size_t index, const Changes& changes) {
    std::vector<Bit> literals;
    for (const InductiveInvariant::Literal& literal : invariant_.clauses[index]) {
      const auto changed = changes.find(literal.variable);
      const Encoding::Bits& bits =
          changed == changes.end() ? encoding_.bits(literal.variable) : changed->second;
      literals.push_back(bits[literal.bit].negated_if(!literal.value));
    }
    return circuit_.any(literals);
  }

  /// Fresh bits for what the block may write, as far as the invariant reads it.
  Changes changes_of(const Block& block) {
    Changes changes;
    for (const Command& command : block.commands) {
      for (const Assignment& assignment : command.assignments) {
        if (!clauses_by_variable_[assignment.variable].empty()) {
          Encoding::Bits& bits = changes[assignment.variable];
          while (bits.size() < encoding_.bits(assignment.variable).size()) {
            bits.push_back(circuit_.input());
          }
        }
      }
    }
    return changes;
  }

  Bit relation_of(const Command& command, const Changes& changes) {
    std::vector<Bit> demands{encoding_.condition(command.guard)};
    Changes stored;
    for (const Assignment& assignment : command.assignments) {
      Encoding::Stored value = encoding_.stored(assignment);
      demands.push_back(value.in_range);
      stored[assignment.variable] = std::move(value.bits);
    }
    for (const auto& [variable, after] : changes) {
      const auto assigned = stored.find(variable);
      const Encoding::Bits& value =
          assigned == stored.end() ? encoding_.bits(variable) : assigned->second;
      for (std::size_t i = 0; i < after.size(); ++i) {
        demands.push_back(!circuit_.differ(after[i], value[i]));
      }
    }
    return circuit_.all(demands);
  }

  /// The transition takes a step after which some clause is false.
  Bit escapes_by(const Transition& transition) {
    std::vector<Bit> demands{encoding_.condition(transition.guard)};
    Changes all_changes;
    for (const Block& block : transition.blocks) {
      Changes changes = changes_of(block);
      std::vector<Bit> commands;
      commands.reserve(block.commands.size());
      for (const Command& command : block.commands) {
        commands.push_back(relation_of(command, changes));
      }
      demands.push_back(circuit_.any(commands));
      all_changes.merge(changes);
    }
    std::set<std::size_t> touched;
    for (const auto& [variable, bits] : all_changes) {
      touched.insert(clauses_by_variable_[variable].begin(), clauses_by_variable_[variable].end());
    }
    std::vector<Bit> kept =
        transformed(touched, [&](const std::size_t index) { return clause(index, all_changes); });
    demands.push_back(!circuit_.all(kept));
    return circuit_.all(demands);
  }

  const InductiveInvariant& invariant_;
  Encoding encoding_;
  Circuit& circuit_;
  SatSolver solver_;
  std::vector<std::vector<std::size_t>> clauses_by_variable_;
};

}  // namespace

bool is_proof(const InductiveInvariant& invariant, const System& system, Budget& budget) {
  return InvariantCheck(invariant, system, budget).passes(invariant.target);
}

}  // namespace doxa
