#pragma once

#include "doxa/engine/explicit/labelling/labeller.hpp"
#include "doxa/engine/prob/mdp/explored_mdp.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::prob_engine {

/// What all the questions about one model share.
struct Context {
  const Task& task;
  explicit_engine::Explorer& explorer;
  const ExploredMdp& explored;
  std::vector<StateSet> fairness;
  Reason gaps;  ///< Why part of the space is unknown, if any is.
  /// Empty unless the space is whole, acyclic and has one start.
  std::vector<StateId> backward_order;

  Reason why_open() const { return gaps ? gaps : Reason{Reason::Kind::UndefinedAtom}; }
};

}  // namespace doxa::prob_engine
