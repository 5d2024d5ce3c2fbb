#pragma once

#include <set>
#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

/// What a task's formulas can see of a model, which is what a reduction must preserve.
struct Observed {
  std::vector<Formula> conditions;  ///< The maximal propositional subformulas.
  std::set<AtomId> atoms;
  std::set<AgentId> knowers;
  bool counts_steps = false;    ///< There is a next operator.
  bool sees_branching = false;  ///< More is asked than whether each run has some property.
  bool sees_choices = false;    ///< Strategies, or anything else that no reduction preserves.
};

Observed observed_by(const Task& task);

}  // namespace doxa::explicit_engine
