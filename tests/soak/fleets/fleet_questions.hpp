#pragma once

#include <optional>

#include "soak/fleets/fleet_drafts.hpp"

namespace doxa::soak {

/// Gives the draft formulas over atoms that vary in it, above all those that depend on a race.
/// Nothing if it is too dull, or has more than `most_states`. Throws if it does not load.
std::optional<Sample> with_fleet_questions(const FleetDraft& draft, std::size_t most_states,
                                           Random& random);

}  // namespace doxa::soak
