#pragma once

#include <vector>

#include "doxa/engine/distributed/transport.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::distributed_engine {

/// Under mpirun with several ranks, one engine that claims every task. Otherwise none.
std::vector<Engine> engines();

/// Explores the model together with the other ranks, which must call this with the same task, and
/// answers the properties that need no graph. Every rank's observer is told the same.
void search(const Task& task, Transport& transport);

}  // namespace doxa::distributed_engine
