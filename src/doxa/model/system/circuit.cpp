#include "doxa/model/system/circuit.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <unordered_set>
#include <utility>

#include "doxa/base/hash.hpp"

namespace doxa {

std::span<const Bit> Circuit::Gate::used_operands() const {
  switch (kind) {
    case Kind::And:
    case Kind::Xor:
      return {operands, 2};
    case Kind::IfThenElse:
      return {operands, 3};
    default:
      return {};
  }
}

Circuit::Circuit() : gates_(1), index_(256) {}

Bit Circuit::input() {
  gates_.push_back({Kind::Input});
  return {static_cast<std::uint32_t>(2 * (gates_.size() - 1))};
}

Bit Circuit::both(Bit left, Bit right) {
  if (right < left) {
    std::swap(left, right);
  }
  if (left == no || left == !right) {
    return no;
  }
  if (left == yes || left == right) {
    return right;
  }
  // The later operand may be a conjunction that already says something of the earlier one.
  if (const Gate& inner = gates_[right.gate()]; inner.kind == Kind::And) {
    if (inner.operands[0] == !left || inner.operands[1] == !left) {
      return right.negated() ? left : no;
    }
    if (!right.negated() && (inner.operands[0] == left || inner.operands[1] == left)) {
      return right;
    }
  }
  return intern({Kind::And, {left, right}});
}

Bit Circuit::differ(Bit left, Bit right) {
  const bool negate = left.negated() != right.negated();
  left = left.negated_if(left.negated());
  right = right.negated_if(right.negated());
  if (right < left) {
    std::swap(left, right);
  }
  if (left == right) {
    return no.negated_if(negate);
  }
  return (left == no ? right : intern({Kind::Xor, {left, right}})).negated_if(negate);
}

Bit Circuit::if_then_else(Bit condition, Bit then, Bit otherwise) {
  if (condition.negated()) {
    condition = !condition;
    std::swap(then, otherwise);
  }
  if (condition == no || then == otherwise) {
    return otherwise;
  }
  if (then == yes || then == condition) {
    return either(condition, otherwise);
  }
  if (then == no || then == !condition) {
    return both(!condition, otherwise);
  }
  if (otherwise == no || otherwise == condition) {
    return both(condition, then);
  }
  if (otherwise == yes || otherwise == !condition) {
    return implies(condition, then);
  }
  if (then == !otherwise) {
    return differ(condition, otherwise);
  }
  const bool negate = then.negated();
  const Gate gate{Kind::IfThenElse,
                  {condition, then.negated_if(negate), otherwise.negated_if(negate)}};
  return intern(gate).negated_if(negate);
}

Bit Circuit::all(std::span<const Bit> bits) {
  std::vector<Bit> level;
  level.reserve(bits.size());
  for (const Bit bit : bits) {
    if (bit == no) {
      return no;
    }
    if (bit != yes) {
      level.push_back(bit);
    }
  }
  while (level.size() > 1) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < level.size(); i += 2) {
      level[kept++] = i + 1 < level.size() ? both(level[i], level[i + 1]) : level[i];
    }
    level.resize(kept);
  }
  return level.empty() ? yes : level.front();
}

Bit Circuit::any(std::span<const Bit> bits) {
  std::vector<Bit> negations(bits.begin(), bits.end());
  for (Bit& bit : negations) {
    bit = !bit;
  }
  return !all(negations);
}

Bit Circuit::make(const Gate& gate) {
  const auto [first, second, third] = gate.operands;
  switch (gate.kind) {
    case Kind::And:
      return both(first, second);
    case Kind::Xor:
      return differ(first, second);
    default:
      return if_then_else(first, second, third);
  }
}

std::vector<std::uint32_t> Circuit::cone(std::span<const Bit> roots) const {
  std::vector<bool> seen(gates_.size());
  std::vector<std::uint32_t> found;
  const auto visit = [&](std::span<const Bit> bits) {
    for (const Bit bit : bits) {
      if (!seen[bit.gate()]) {
        seen[bit.gate()] = true;
        found.push_back(bit.gate());
      }
    }
  };
  visit(roots);
  std::size_t next = 0;
  while (next < found.size()) {
    visit(gates_[found[next++]].used_operands());
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<Bit> Circuit::conjuncts(Bit root) const {
  std::vector<Bit> found;
  std::unordered_set<std::uint32_t> seen;
  std::vector<Bit> pending{root};
  while (!pending.empty()) {
    const Bit bit = pending.back();
    pending.pop_back();
    if (bit == yes || !seen.insert(bit.code).second) {
      continue;
    }
    const Gate& gate = gates_[bit.gate()];
    if (gate.kind == Kind::And && !bit.negated()) {
      pending.push_back(gate.operands[1]);
      pending.push_back(gate.operands[0]);
    } else {
      found.push_back(bit);
    }
  }
  return found;
}

bool Circuit::evaluate(std::uint32_t gate, const std::vector<bool>& values) const {
  const auto [first, second, third] = gates_[gate].operands;
  switch (gates_[gate].kind) {
    case Kind::And:
      return first.value_in(values) && second.value_in(values);
    case Kind::Xor:
      return first.value_in(values) != second.value_in(values);
    case Kind::IfThenElse:
      return (first.value_in(values) ? second : third).value_in(values);
    default:
      return false;
  }
}

Bit Circuit::intern(const Gate& gate) {
  if (2 * gates_.size() >= index_.size()) {
    if (gates_.size() >= std::numeric_limits<std::int32_t>::max() / 2) {
      throw std::bad_alloc();
    }
    std::size_t slots = index_.size();
    while (slots <= 3 * gates_.size()) {
      slots *= 2;
    }
    index_.assign(slots, 0);
    for (std::uint32_t i = 1; i < gates_.size(); ++i) {
      if (gates_[i].kind != Kind::Input) {
        slot_of(gates_[i]) = i;
      }
    }
  }
  std::uint32_t& slot = slot_of(gate);
  if (slot == 0) {
    gates_.push_back(gate);
    slot = static_cast<std::uint32_t>(gates_.size() - 1);
  }
  return {2 * slot};
}

std::uint32_t& Circuit::slot_of(const Gate& gate) {
  const auto pair = [](std::uint64_t high, std::uint64_t low) { return (high << 32) | low; };
  const std::uint64_t hash =
      hash_combine(hash_combine(0, pair(gate.operands[0].code, gate.operands[1].code)),
                   pair(gate.operands[2].code, static_cast<std::uint64_t>(gate.kind)));
  const std::size_t mask = index_.size() - 1;
  std::size_t at = hash & mask;
  while (index_[at] != 0 && gates_[index_[at]] != gate) {
    at = (at + 1) & mask;
  }
  return index_[at];
}

}  // namespace doxa
