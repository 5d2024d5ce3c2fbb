#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::distributed_engine {

/// Under mpirun with several ranks, one engine that claims every task. Otherwise none.
std::vector<Engine> engines();

}  // namespace doxa::distributed_engine
