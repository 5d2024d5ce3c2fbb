#pragma once

#include <vector>

#include "doxa/engine/sat/machine.hpp"
#include "doxa/model/model.hpp"

namespace doxa::sat_engine {

/// A hazard, and where it happens: in a state that meets `condition` for some choices.
struct Danger {
  Hazard hazard;
  Bit condition;
};

/// The hazards of the transitions, one for each message.
std::vector<Danger> dangers_of_steps(Machine& machine);
/// Where a fault of an atom leaves a propositional part of the property unknown.
Danger danger_of_atoms(Machine& machine, const Property& property);

}  // namespace doxa::sat_engine
