#include "doxa/engine/sat/encoding/substitution.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::sat_engine {

void Substitution::restart(Inputs inputs) {
  inputs_ = std::move(inputs);
  if (++round_ == 0) {
    copies_.clear();
    round_ = 1;
  }
}

Bit Substitution::copy(Bit root) {
  if (root.gate() >= copies_.size()) {
    copies_.resize(from_.size());
  }
  await(root);
  while (!pending_.empty()) {
    visit(pending_.back());
  }
  return copied(root);
}

/// True if the operand has to be copied first.
bool Substitution::await(Bit operand) {
  if (is_copied(operand)) {
    return false;
  }
  pending_.push_back(operand.gate());
  return true;
}

void Substitution::visit(std::uint32_t index) {
  const auto finish = [&](Bit result) {
    copies_[index] = {round_, result};
    pending_.pop_back();
  };
  Circuit::Gate gate = from_[index];
  if (gate.kind == Circuit::Kind::False || gate.kind == Circuit::Kind::Input) {
    finish(index == 0 ? Circuit::no : inputs_(index));
    return;
  }
  if (await(gate.operands[0])) {
    return;
  }
  const Bit first = copied(gate.operands[0]);
  if (gate.kind == Circuit::Kind::And && first == Circuit::no) {
    finish(Circuit::no);
    return;
  }
  if (gate.kind == Circuit::Kind::IfThenElse && is_constant(first)) {
    const Bit chosen = gate.operands[first == Circuit::yes ? 1 : 2];
    if (!await(chosen)) {
      finish(copied(chosen));
    }
    return;
  }
  const bool has_third = gate.kind == Circuit::Kind::IfThenElse;
  if (await(gate.operands[1]) || (has_third && await(gate.operands[2]))) {
    return;
  }
  const Bit third = has_third ? copied(gate.operands[2]) : Circuit::no;
  finish(to_.make({gate.kind, {first, copied(gate.operands[1]), third}}));
}

namespace {

/// For each gate, about how many of `inputs` it takes to keep its value.
std::vector<std::uint32_t> costs_of_keeping(const Circuit& circuit, std::span<const Bit> inputs,
                                            const std::vector<bool>& values) {
  constexpr std::uint32_t ceiling = 1U << 24;
  std::vector<std::uint32_t> costs(values.size());
  for (const Bit input : inputs) {
    costs[input.gate()] = is_constant(input) ? 0 : 1;
  }
  for (std::uint32_t index = 1; index < values.size(); ++index) {
    const Circuit::Gate& gate = circuit[index];
    const auto [first, second, third] = gate.operands;
    if (gate.kind == Circuit::Kind::And && !values[index]) {
      costs[index] = std::min(first.value_in(values) ? ceiling : costs[first.gate()],
                              second.value_in(values) ? ceiling : costs[second.gate()]);
    } else if (gate.kind != Circuit::Kind::Input) {
      const bool takes_third = gate.kind == Circuit::Kind::IfThenElse && !first.value_in(values);
      const Bit other = takes_third ? third : second;
      costs[index] = std::min(ceiling, costs[first.gate()] + costs[other.gate()]);
    }
  }
  return costs;
}

}  // namespace

std::vector<bool> decisive_inputs(const Circuit& circuit, std::span<const Bit> roots,
                                  std::span<const Bit> inputs, const std::vector<bool>& values) {
  const std::vector<std::uint32_t> costs = costs_of_keeping(circuit, inputs, values);
  std::vector<bool> kept(values.size());
  for (const Bit root : roots) {
    kept[root.gate()] = true;
  }
  const auto price = [&](Bit bit) { return kept[bit.gate()] ? 0 : costs[bit.gate()]; };
  for (std::size_t index = values.size(); index-- > 1;) {
    const Circuit::Gate& gate = circuit[static_cast<std::uint32_t>(index)];
    if (!kept[index] || costs[index] == 0 || gate.kind == Circuit::Kind::Input) {
      continue;
    }
    const auto [first, second, third] = gate.operands;
    if (gate.kind == Circuit::Kind::And && !values[index]) {
      const bool takes_first =
          !first.value_in(values) && (second.value_in(values) || price(first) <= price(second));
      kept[(takes_first ? first : second).gate()] = true;
    } else {
      const bool takes_third = gate.kind == Circuit::Kind::IfThenElse && !first.value_in(values);
      kept[first.gate()] = true;
      kept[(takes_third ? third : second).gate()] = true;
    }
  }
  return transformed(inputs, [&](Bit input) { return !is_constant(input) && kept[input.gate()]; });
}

}  // namespace doxa::sat_engine
