#pragma once

#include <functional>

#include "doxa/engine/explicit/store/state_store.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::explicit_engine {

/// A constant or a connective, in three values, on sets of `size` states.
Bounds connect(Op op, std::size_t size, std::size_t arity,
               const std::function<const Bounds&(std::size_t)>& operand);

/// The value of a formula made of atoms and connectives in each of the states [begin, end), which
/// the result numbers from 0.
Bounds evaluate_range(const Formula& propositional, const StateStore& store, StateId begin,
                      StateId end, Stepper& stepper);

}  // namespace doxa::explicit_engine
