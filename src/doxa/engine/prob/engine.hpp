#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::prob_engine {

std::vector<Engine> engines();

}  // namespace doxa::prob_engine
