#pragma once

#include <map>
#include <tuple>

#include "doxa/model/system/system.hpp"

namespace doxa::labs {

/// Hands out the inputs of one transition after another. Transitions of one agent share inputs that
/// have the same range, which keeps a symbolic engine's variables few.
class Inputs {
 public:
  explicit Inputs(System& system) : system_(system) {}

  void begin_transition(std::optional<AgentId> owner);
  /// Any value of `range`, chosen independently of the transition's other inputs.
  Expr choose(Range range);
  const std::vector<VariableId>& used() const { return used_; }

 private:
  using Key = std::tuple<std::optional<AgentId>, Value, Value>;

  System& system_;
  std::optional<AgentId> owner_;
  std::map<Key, std::vector<VariableId>> made_;
  std::map<Key, std::size_t> taken_;
  std::vector<VariableId> used_;
};

}  // namespace doxa::labs
