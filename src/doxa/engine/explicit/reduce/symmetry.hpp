#pragma once

#include <optional>

#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/engine/explicit/reduce/recoded_space.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::explicit_engine {

/// `space`, whose states are those of `system`, with one state for all that differ only in which
/// interchangeable agent is which. Nothing if no two agents are interchangeable, in the system and
/// in the eyes of the formulas.
std::optional<RecodedSpace> reduce_symmetry(const StateSpace& space, const System& system,
                                            const Observed& observed);

}  // namespace doxa::explicit_engine
