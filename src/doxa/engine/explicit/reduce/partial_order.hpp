#pragma once

#include <optional>

#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::explicit_engine {

/// A system with the same variables and fewer interleavings, in which the observed formulas have
/// the same verdicts and the same deadlocks and hazards are reachable. Its runs are runs of
/// `system`. Nothing if no interleaving can be left out.
std::optional<System> reduce_partial_order(const System& system, const Observed& observed);

}  // namespace doxa::explicit_engine
