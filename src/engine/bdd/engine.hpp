#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::bdd_engine {

/// "bdd", which explores all states and then labels them, and "bmc-bdd", which labels as it goes.
std::vector<Engine> engines();

}  // namespace doxa::bdd_engine
