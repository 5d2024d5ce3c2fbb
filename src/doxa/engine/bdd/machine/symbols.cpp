#include "doxa/engine/bdd/machine/symbols.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::size_t nodes_kept_for_gates = 1'000'000;

std::size_t operand_count(const Circuit::Gate& gate) {
  return gate.kind == Circuit::Kind::IfThenElse ? 3 : 2;
}

}  // namespace

Symbols::Symbols(const Structure& structure, const Order& order, const Tuning& tuning)
    : structure_(structure), tuning_(tuning), encoding_(structure.system()), bits_(order.bits) {
  gates_.resize(encoding_.circuit().size());
  gates_[Circuit::no.gate()].known = true;
  for (VariableId id = 0; id < bits_.size(); ++id) {
    const Variable& variable = system().variables[id];
    const std::optional<Value>& fixed = structure.fixed_value(id);
    const Encoding::Bits& inputs = encoding_.bits(id);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      gates_[inputs[i].gate()] =
          fixed ? Signed{Bdd(), (((*fixed - variable.range.low) >> i) & 1) != 0, true}
                : Signed{Bdd::literal(bits_[id][i]), false, true};
    }
    for (const Var bit : bits_[id]) {
      owners_.resize(std::max<std::size_t>(owners_.size(), (bit / 2) + 1));
      owners_[bit / 2] = id;
      if (!variable.is_input) {
        state_bits_.push_back(bit);
      }
    }
  }
}

Bdd Symbols::cube(std::span<const VariableId> variables) const {
  std::vector<Var> all;
  for (const VariableId variable : variables) {
    append_all(all, bits_[variable]);
  }
  sort_unique(all);
  return cube_of(all);
}

Bdd Symbols::condition(Expr expr) {
  return translate(encoding_.condition(expr));
}

Bdd Symbols::in_domain(VariableId variable) {
  return translate(encoding_.in_domain(variable));
}

Bdd Symbols::has_value(VariableId variable, Value value) const {
  const Value offset = value - system().variables[variable].range.low;
  std::vector<Literal> literals;
  literals.reserve(bits_[variable].size());
  for (std::size_t i = 0; i < bits_[variable].size(); ++i) {
    literals.push_back({bits_[variable][i], ((offset >> i) & 1) != 0});
  }
  return minterm(std::move(literals));
}

Bdd Symbols::stores(const Assignment& assignment) {
  const Encoding::Stored stored = encoding_.stored(assignment);
  Bdd relation = translate(stored.in_range);
  for (std::size_t i = 0; i < stored.bits.size(); ++i) {
    relation &= translate(stored.bits[i]) ^ Bdd::literal(bits_[assignment.variable][i] + 1, false);
  }
  return relation;
}

void Symbols::forget() {
  for (const std::uint32_t gate : std::exchange(translated_, {})) {
    gates_[gate] = {};
  }
  live_when_forgotten_ = live_nodes();
}

Bdd Symbols::pick(const Bdd& states) const {
  std::vector<bool> raised(2 * owners_.size());
  for (const Var bit : some_solution(states)) {
    raised[bit] = true;
  }
  std::vector<Literal> literals =
      transformed(state_bits_, [&](const Var bit) { return Literal{bit, raised[bit]}; });
  return minterm(std::move(literals));
}

std::vector<Value> Symbols::values(const Bdd& function) const {
  std::vector<Value> values;
  values.reserve(bits_.size());
  for (VariableId id = 0; id < bits_.size(); ++id) {
    values.push_back(structure_.fixed_value(id).value_or(system().variables[id].range.low));
  }
  for (const Var bit : some_solution(function)) {
    const std::vector<Var>& own = bits_[owner(bit)];
    values[owner(bit)] += Value{1} << (std::ranges::find(own, bit) - own.begin());
  }
  return values;
}

Symbols::Signed Symbols::operand(Bit bit) const {
  const Signed& gate = gates_[bit.gate()];
  return {gate.function, gate.negated != bit.negated(), true};
}

Symbols::Signed Symbols::evaluate(const Circuit::Gate& gate) const {
  const Signed first = operand(gate.operands[0]);
  const Signed second = operand(gate.operands[1]);
  if (gate.kind == Circuit::Kind::Xor) {
    return {first.function ^ second.function, first.negated != second.negated, true};
  }
  if (gate.kind == Circuit::Kind::IfThenElse) {
    const Signed third = operand(gate.operands[2]);
    const Bdd& then = second.function;
    const Bdd otherwise = third.negated == second.negated ? third.function : !third.function;
    return {first.negated ? if_then_else(first.function, otherwise, then)
                          : if_then_else(first.function, then, otherwise),
            second.negated, true};
  }
  if (first.negated && second.negated) {
    return {first.function | second.function, true, true};
  }
  if (first.negated) {
    return {second.function - first.function, false, true};
  }
  return {second.negated ? first.function - second.function : first.function & second.function,
          false, true};
}

Bdd Symbols::translate(Bit bit) {
  if (live_nodes() > std::max(nodes_kept_for_gates, 2 * live_when_forgotten_)) {
    forget();
  }
  const Circuit& circuit = encoding_.circuit();
  gates_.resize(circuit.size());
  std::vector<std::uint32_t> pending{bit.gate()};
  while (!pending.empty()) {
    const std::uint32_t index = pending.back();
    if (gates_[index].known) {
      pending.pop_back();
      continue;
    }
    const Circuit::Gate& gate = circuit[index];
    for (const Bit input : std::span(gate.operands, operand_count(gate))) {
      if (!gates_[input.gate()].known) {
        pending.push_back(input.gate());
      }
    }
    if (pending.back() == index) {
      gates_[index] = evaluate(gate);
      translated_.push_back(index);
    }
  }
  const Signed result = operand(bit);
  return result.negated ? !result.function : result.function;
}

}  // namespace doxa::bdd_engine
