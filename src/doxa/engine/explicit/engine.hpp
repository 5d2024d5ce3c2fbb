#pragma once

#include <vector>

#include "doxa/engine/explicit/checker.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

std::vector<Engine> engines();

/// Answers the task, with reductions where they are allowed and the space is large enough to need
/// them, and gives the model's findings.
void check(const Task& task, const Tuning& tuning);

}  // namespace doxa::explicit_engine
