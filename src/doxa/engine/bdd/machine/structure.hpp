#pragma once

#include <optional>
#include <vector>

#include "doxa/model/system/system.hpp"

namespace doxa::bdd_engine {

/// What the text of a System shows about it, before any diagram is built.
class Structure {
 public:
  explicit Structure(const System& system);

  const System& system() const { return system_; }
  /// The value of a variable that starts with it and is never given another. It needs no bits.
  const std::optional<Value>& fixed_value(VariableId variable) const { return fixed_[variable]; }
  int bits(VariableId variable) const;
  /// False if the assignment can only store what the variable already holds.
  bool changes_something(const Assignment& assignment) const;
  /// The input, if any, whose value says which part of the system moves in a transition.
  const std::optional<VariableId>& scheduler(std::size_t transition) const {
    return schedulers_[transition];
  }

 private:
  void find_fixed_values();
  std::optional<VariableId> find_scheduler(const Transition& transition) const;

  const System& system_;
  std::vector<std::optional<Value>> fixed_;
  std::vector<std::optional<VariableId>> schedulers_;
};

}  // namespace doxa::bdd_engine
