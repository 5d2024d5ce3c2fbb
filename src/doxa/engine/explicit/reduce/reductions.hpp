#pragma once

#include <optional>

#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/engine/explicit/reduce/recoded_space.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::explicit_engine {

/// A system with the same variables and fewer interleavings, in which the observed formulas have
/// the same verdicts and the same deadlocks and hazards are reachable. Its runs are runs of
/// `system`. Nothing if no interleaving can be left out.
std::optional<System> reduce_partial_order(const System& system, const Observed& observed);

/// `space`, whose states are those of `system`, with one state for all that differ only in which
/// interchangeable agent is which. Nothing if no two agents are interchangeable, in the system and
/// in the eyes of the formulas.
std::optional<RecodedSpace> reduce_symmetry(const StateSpace& space, const System& system,
                                            const Observed& observed);

/// `space` with each state compressed, without loss, to two words. Nothing if its states are too
/// short for that to pay.
std::optional<RecodedSpace> compress(const StateSpace& space);

}  // namespace doxa::explicit_engine
