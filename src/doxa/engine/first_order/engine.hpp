#pragma once

#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa::first_order_engine {

std::vector<Engine> engines();

}  // namespace doxa::first_order_engine
