#include "doxa/model/system/clauses.hpp"

#include <array>
#include <utility>

namespace doxa {

int Clauses::literal(Bit bit) {
  const int result = refer_to(bit);
  define_pending();
  return result;
}

void Clauses::require(Bit bit) {
  if (bit.negated()) {
    add_as_clause(bit);
  } else {
    for (const Bit conjunct : circuit_.conjuncts(bit)) {
      add_as_clause(conjunct);
    }
  }
  define_pending();
}

/// The bit is no plain And gate.
void Clauses::add_as_clause(Bit bit) {
  if (circuit_[bit.gate()].kind != Circuit::Kind::And) {
    add_clause(0, {&bit, 1});
    return;
  }
  std::vector<Bit> disjuncts = spread(!bit);
  for (Bit& disjunct : disjuncts) {
    disjunct = !disjunct;
  }
  add_clause(0, disjuncts);
}

void Clauses::require_any(std::span<const Bit> bits) {
  add_clause(0, bits);
  define_pending();
}

int Clauses::literal_of(std::uint32_t gate) const {
  return gate < by_gate_.size() ? by_gate_[gate] : 0;
}

std::vector<int> Clauses::take() {
  return std::exchange(literals_, {});
}

int Clauses::refer_to(Bit bit) {
  if (bit.gate() >= by_gate_.size()) {
    by_gate_.resize(circuit_.size());
    defined_.resize(2 * circuit_.size());
  }
  int& variable = by_gate_[bit.gate()];
  if (variable == 0) {
    // A solver that tries false first then leaves alone the gates that it does not need.
    const bool is_flipped = bit.negated() && circuit_[bit.gate()].kind != Circuit::Kind::Input;
    ++variable_count_;
    variable = is_flipped ? -variable_count_ : variable_count_;
  }
  if (!defined_[bit.code]) {
    defined_[bit.code] = true;
    pending_.push_back(bit);
  }
  return bit.negated() ? -variable : variable;
}

/// `first` is 0 if the clause has only the other literals.
void Clauses::add_clause(int first, std::span<const Bit> rest) {
  if (first != 0) {
    literals_.push_back(first);
  }
  for (const Bit bit : rest) {
    literals_.push_back(refer_to(bit));
  }
  literals_.push_back(0);
}

void Clauses::define_pending() {
  while (!pending_.empty()) {
    const Bit bit = pending_.back();
    pending_.pop_back();
    define(bit);
  }
}

void Clauses::define(Bit bit) {
  const Circuit::Gate& gate = circuit_[bit.gate()];
  const bool negated = bit.negated();
  const int unless = negated ? by_gate_[bit.gate()] : -by_gate_[bit.gate()];
  const auto [first, second, third] = gate.operands;
  switch (gate.kind) {
    case Circuit::Kind::Input:
      break;
    case Circuit::Kind::False:
      if (!negated) {
        add_clause(unless, {});
      }
      break;
    case Circuit::Kind::And: {
      std::vector<Bit> parts = spread(bit.negated_if(negated));
      for (Bit& part : parts) {
        if (negated) {
          part = !part;
        } else {
          add_clause(unless, {&part, 1});
        }
      }
      if (negated) {
        add_clause(unless, parts);
      }
      break;
    }
    case Circuit::Kind::Xor:
      add_clause(unless, std::array{first, second.negated_if(negated)});
      add_clause(unless, std::array{!first, second.negated_if(!negated)});
      break;
    case Circuit::Kind::IfThenElse:
      add_clause(unless, std::array{!first, second.negated_if(negated)});
      add_clause(unless, std::array{first, third.negated_if(negated)});
      break;
  }
}

/// The operands of an And gate, with those of inner And gates that have no variable yet in their
/// place. An inner gate may be shared, so the limit keeps the clauses linear in the circuit.
std::vector<Bit> Clauses::spread(Bit conjunction) const {
  constexpr std::size_t most_parts = 8;
  const Circuit::Gate& top = circuit_[conjunction.gate()];
  std::vector<Bit> parts;
  parts.reserve(most_parts);
  parts.assign({top.operands[0], top.operands[1]});
  for (std::size_t i = 0; i < parts.size() && parts.size() < most_parts;) {
    const Circuit::Gate& inner = circuit_[parts[i].gate()];
    if (inner.kind == Circuit::Kind::And && !parts[i].negated() &&
        literal_of(parts[i].gate()) == 0) {
      parts[i] = inner.operands[0];
      parts.push_back(inner.operands[1]);
    } else {
      ++i;
    }
  }
  return parts;
}

}  // namespace doxa
