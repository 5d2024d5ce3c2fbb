#pragma once

#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// The engine ic3: it proves or refutes that something holds in every reachable state.
void check_invariants(const Task& task);

}  // namespace doxa::sat_engine
