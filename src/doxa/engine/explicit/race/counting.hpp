#pragma once

#include "doxa/engine/explicit/checker.hpp"

namespace doxa::explicit_engine {

/// Gives the census of the whole space or, where that is out of reach, of a reduced one.
void count_states(const Task& task, Tuning tuning);

}  // namespace doxa::explicit_engine
