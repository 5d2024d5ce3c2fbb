#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::explicit_engine {

std::vector<Engine> engines();

}  // namespace doxa::explicit_engine
