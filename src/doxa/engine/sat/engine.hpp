#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// bmc-sat and ic3.
std::vector<Engine> engines();

/// The engine bmc-sat: it refutes universal properties and proves existential ones by witnesses.
void check_bounded(const Task& task);

/// The engine ic3: it proves or refutes that something holds in every reachable state.
void check_invariants(const Task& task);

}  // namespace doxa::sat_engine
