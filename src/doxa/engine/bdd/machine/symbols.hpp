#pragma once

#include <span>
#include <vector>

#include "doxa/engine/bdd/diagram/bdd.hpp"
#include "doxa/engine/bdd/machine/order.hpp"
#include "doxa/engine/bdd/tuning.hpp"
#include "doxa/model/system/encoding.hpp"

namespace doxa::bdd_engine {

/// Turns the variables and expressions of a System into diagrams, and single states back.
class Symbols {
 public:
  Symbols(const Structure& structure, const Order& order, const Tuning& tuning);

  const Structure& structure() const { return structure_; }
  const Tuning& tuning() const { return tuning_; }
  const System& system() const { return structure_.system(); }

  /// Least significant first.
  const std::vector<Var>& bits(VariableId variable) const { return bits_[variable]; }
  const std::vector<Var>& state_bits() const { return state_bits_; }
  Bdd cube(std::span<const VariableId> variables) const;
  /// The variable of the System that a bit, or its partner, belongs to.
  VariableId owner(Var bit) const { return owners_[bit / 2]; }

  Bdd condition(Expr expr);
  Bdd in_domain(VariableId variable);
  Bdd has_value(VariableId variable, Value value) const;
  /// The value is in range, and the variable holds it in the next state.
  Bdd stores(const Assignment& assignment);

  /// One state of `states`, which is not empty.
  Bdd pick(const Bdd& states) const;
  /// One solution of `function`, by VariableId.
  std::vector<Value> values(const Bdd& function) const;

 private:
  /// A gate's function, or its complement: diagrams have no cheap negation.
  struct Signed {
    Bdd function;
    bool negated = false;
    bool known = false;
  };

  Bdd translate(Bit bit);
  /// Lets go of the diagrams of subexpressions.
  void forget();
  Signed evaluate(const Circuit::Gate& gate) const;
  Signed operand(Bit bit) const;

  const Structure& structure_;
  Tuning tuning_;
  Encoding encoding_;
  std::vector<std::vector<Var>> bits_;
  std::vector<Var> state_bits_;
  std::vector<VariableId> owners_;
  std::vector<Signed> gates_;
  std::vector<std::uint32_t> translated_;
  std::size_t live_when_forgotten_ = 0;
};

}  // namespace doxa::bdd_engine
