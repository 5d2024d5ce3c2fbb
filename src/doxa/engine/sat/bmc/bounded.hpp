#pragma once

#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// The engine bmc-sat: it refutes universal properties and proves existential ones by witnesses.
void check_bounded(const Task& task);

}  // namespace doxa::sat_engine
