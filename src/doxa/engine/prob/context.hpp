#pragma once

#include <string>

#include "doxa/engine/explicit/labelling/labeller.hpp"
#include "doxa/engine/prob/mdp/unfolding.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::prob_engine {

/// What all the questions about one model share.
struct Context {
  const Task& task;
  explicit_engine::Explorer& explorer;
  const Unfolding& unfolding;
  std::vector<StateSet> fairness;
  std::string gaps;  ///< Why part of the space is unknown; empty if none is.
  /// Empty unless the space is whole, acyclic and has one start.
  std::vector<StateId> backward_order;

  std::string why_open() const {
    return gaps.empty() ? "an atom of the property cannot be evaluated in some state" : gaps;
  }
};

}  // namespace doxa::prob_engine
