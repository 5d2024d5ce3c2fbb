#pragma once

#include "doxa/lang/labs/stigmergy.hpp"

namespace doxa::labs {

/// What a transition does, in terms of the state before it and its inputs, so that it can be told.
struct Script {
  const Edge* edge = nullptr;  ///< Null for a message, and for standing still at the bound.
  Expr actor;
  std::vector<Write> writes;
  std::vector<Delivery> deliveries;
};

/// Adds a transition for each step of an agent and each message, all of them only where `allowed`
/// holds. Returns a script for each.
std::vector<Script> add_transitions(const Storage& storage, const Inference& inference,
                                    const Options& options, Expr allowed);

}  // namespace doxa::labs
