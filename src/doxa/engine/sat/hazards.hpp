#pragma once

#include <vector>

#include "doxa/engine/sat/encoding/machine.hpp"
#include "doxa/model/model.hpp"

namespace doxa::sat_engine {

/// A hazard, and where it happens: in a state that meets `condition` for some choices.
struct HazardCondition {
  Hazard hazard;
  Bit condition;
};

/// The hazards of the transitions, one for each message.
std::vector<HazardCondition> step_hazards(Machine& machine);
/// Where a fault of an atom leaves a propositional part of the property unknown.
HazardCondition atom_hazard(Machine& machine, const Property& property);

}  // namespace doxa::sat_engine
