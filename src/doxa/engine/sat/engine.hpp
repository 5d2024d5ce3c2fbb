#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::sat_engine {

/// bmc-sat and ic3.
std::vector<Engine> engines();

}  // namespace doxa::sat_engine
