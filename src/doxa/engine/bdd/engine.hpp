#pragma once

#include <vector>

#include "doxa/engine/bdd/tuning.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::bdd_engine {

/// "bdd", which explores all states and then labels them, and "bmc-bdd", which labels as it goes.
std::vector<Engine> engines();

void check_whole_space(const Task& task, const Tuning& tuning);
void count_whole_space(const Task& task, const Tuning& tuning);
void check_layer_by_layer(const Task& task, const Tuning& tuning);

}  // namespace doxa::bdd_engine
