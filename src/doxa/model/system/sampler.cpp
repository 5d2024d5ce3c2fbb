#include "doxa/model/system/sampler.hpp"

#include <algorithm>
#include <unordered_map>

#include "doxa/base/disjoint_sets.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/model/system/bit_vectors.hpp"
#include "doxa/model/system/encoding.hpp"
#include "doxa/model/system/sat_solver.hpp"

// The condition is cut into parts that share no variable. Each part is guessed a few times, which
// is uniform when it works. Then, as long as that makes progress, one variable of each conjunct
// that fails is guessed again. As a last resort the guess is repaired: its bits are taken in a
// random order, and each is kept if some solution agrees with it and with those before. Only the
// solver's yes or no shapes the result, so what it learnt in earlier draws does not.

namespace doxa {

struct Sampler::Solver {
  struct Part {
    std::vector<Bit> conditions;
    std::vector<std::uint32_t> gates;
    std::vector<VariableId> variables;
    std::unique_ptr<SatSolver> solver;  ///< Made when guessing first fails.
  };

  static constexpr int guesses = 16;
  static constexpr int patience = 50;

  const System& system;
  Encoding encoding;
  std::vector<Part> parts;
  std::vector<bool> is_forced;  ///< By gate: inputs that a conjunct fixes outright.
  std::vector<bool> values;     ///< By gate.
  std::vector<VariableId> variable_by_gate;
  bool is_unsatisfiable = false;

  Solver(const System& sampled, Expr condition) : system(sampled), encoding(sampled) {
    std::vector<Bit> demands{encoding.condition(condition)};
    for (VariableId id = 0; id < system.variables.size(); ++id) {
      demands.push_back(encoding.in_domain(id));
      for (const Bit bit : encoding.bits(id)) {
        variable_by_gate.resize(bit.gate() + 1);
        variable_by_gate.back() = id;
      }
    }
    Circuit& circuit = encoding.circuit();
    const std::vector<Bit> conjuncts = circuit.conjuncts(circuit.all(demands));
    is_forced.resize(circuit.size());
    values.resize(circuit.size());
    for (const Bit conjunct : conjuncts) {
      is_unsatisfiable = is_unsatisfiable || conjunct == Circuit::no;
      if (circuit[conjunct.gate()].kind == Circuit::Kind::Input) {
        is_forced[conjunct.gate()] = true;
        values[conjunct.gate()] = !conjunct.negated();
      }
    }
    cut_into_parts(conjuncts);
  }

  void cut_into_parts(const std::vector<Bit>& conjuncts) {
    const Circuit& circuit = encoding.circuit();
    DisjointSets linked(circuit.size());
    const auto join = [&](std::uint32_t gate, std::span<const Bit> others) {
      for (const Bit other : others) {
        linked.join(gate, other.gate());
      }
    };
    const std::vector<std::uint32_t> cone = circuit.cone(conjuncts);
    for (const std::uint32_t gate : cone) {
      join(gate, circuit[gate].used_operands());
    }

    std::unordered_map<std::uint32_t, std::size_t> part_by_root;
    const auto part_of = [&](std::uint32_t gate) -> Part& {
      const auto [entry, is_new] = part_by_root.try_emplace(linked.find(gate), parts.size());
      return is_new ? parts.emplace_back() : parts[entry->second];
    };
    std::vector<VariableId> varying;
    for (VariableId id = 0; id < system.variables.size(); ++id) {
      if (!encoding.bits(id).empty()) {
        join(encoding.bits(id).front().gate(), encoding.bits(id));
        varying.push_back(id);
      }
    }
    for (const VariableId id : varying) {
      part_of(encoding.bits(id).front().gate()).variables.push_back(id);
    }
    for (const Bit conjunct : conjuncts) {
      part_of(conjunct.gate()).conditions.push_back(conjunct);
    }
    for (const std::uint32_t gate : cone) {
      if (circuit[gate].kind != Circuit::Kind::Input) {
        part_of(gate).gates.push_back(gate);
      }
    }
  }

  void guess(VariableId id, Random& random) {
    const Range& range = system.variables[id].range;
    std::uint64_t code = random.below(static_cast<std::uint64_t>(range.high - range.low) + 1);
    for (const Bit bit : encoding.bits(id)) {
      if (!is_forced[bit.gate()]) {
        values[bit.gate()] = (code & 1) != 0;
      }
      code >>= 1;
    }
  }

  std::vector<Bit> failures_of(const Part& part) {
    const Circuit& circuit = encoding.circuit();
    for (const std::uint32_t gate : part.gates) {
      values[gate] = circuit.evaluate(gate, values);
    }
    return filtered(part.conditions, [&](Bit condition) { return !condition.value_in(values); });
  }

  /// A random variable that `bit` depends on.
  VariableId variable_under(Bit bit, Random& random) {
    const Circuit& circuit = encoding.circuit();
    while (circuit[bit.gate()].kind != Circuit::Kind::Input) {
      const std::span<const Bit> operands = circuit[bit.gate()].used_operands();
      bit = operands[random.below(operands.size())];
    }
    return variable_by_gate[bit.gate()];
  }

  bool guess_again_where_it_fails(const Part& part, Random& random) {
    std::vector<Bit> failures = failures_of(part);
    std::size_t fewest = failures.size();
    for (int idle_rounds = 0; !failures.empty() && idle_rounds < patience; ++idle_rounds) {
      for (const Bit failure : failures) {
        guess(variable_under(failure, random), random);
      }
      failures = failures_of(part);
      if (failures.size() < fewest) {
        fewest = failures.size();
        idle_rounds = 0;
      }
    }
    return failures.empty();
  }

  /// The bits of the last guess: variables in a random order, each from its highest bit down.
  std::vector<Bit> wishes(const Part& part, Random& random) const {
    std::vector<VariableId> order = part.variables;
    for (std::size_t i = order.size(); i > 1; --i) {
      std::swap(order[i - 1], order[random.below(i)]);
    }
    std::vector<Bit> result;
    for (const VariableId id : order) {
      const Encoding::Bits& bits = encoding.bits(id);
      std::transform(bits.rbegin(), bits.rend(), std::back_inserter(result),
                     [&](Bit bit) { return bit.negated_if(!values[bit.gate()]); });
    }
    return result;
  }

  bool repair(Part& part, Random& random) {
    if (!part.solver) {
      part.solver = std::make_unique<SatSolver>(encoding.circuit());
      for (const Bit condition : part.conditions) {
        part.solver->require(condition);
      }
    }
    std::vector<Bit> wished = wishes(part, random);
    for (const Bit wish : wished) {
      part.solver->prefer(wish);
    }
    // `values` holds a solution that agrees with the wishes settled so far.
    const auto agrees_with_first = [&](std::size_t count) {
      if (!part.solver->solve({wished.data(), count})) {
        return false;
      }
      for (const Bit wish : wished) {
        values[wish.gate()] = part.solver->value(wish) != wish.negated();
      }
      return true;
    };
    if (!agrees_with_first(0)) {
      return false;
    }
    for (std::size_t i = 0; i < wished.size(); ++i) {
      if (!wished[i].value_in(values) && !agrees_with_first(i + 1)) {
        wished[i] = !wished[i];
      }
    }
    return true;
  }

  bool settle(Part& part, Random& random) {
    for (int attempt = 0; attempt < guesses; ++attempt) {
      for (const VariableId id : part.variables) {
        guess(id, random);
      }
      if (failures_of(part).empty()) {
        return true;
      }
    }
    return guess_again_where_it_fails(part, random) || repair(part, random);
  }
};

Sampler::Sampler(const System& system, Expr condition)
    : solver_(std::make_unique<Solver>(system, condition)) {}

Sampler::~Sampler() = default;

std::optional<std::vector<Value>> Sampler::draw(Random& random) {
  Solver& solver = *solver_;
  if (solver.is_unsatisfiable) {
    return std::nullopt;
  }
  for (Solver::Part& part : solver.parts) {
    if (!solver.settle(part, random)) {
      return std::nullopt;
    }
  }
  std::vector<Value> drawn;
  drawn.reserve(solver.system.variables.size());
  for (VariableId id = 0; id < solver.system.variables.size(); ++id) {
    drawn.push_back(solver.system.variables[id].range.low +
                    BitVectors::value_in(solver.encoding.bits(id), solver.values));
  }
  return drawn;
}

}  // namespace doxa
