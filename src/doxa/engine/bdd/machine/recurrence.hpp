#pragma once

#include <vector>

#include "doxa/model/system/system.hpp"

namespace doxa::bdd_engine {

/// For each transition, false if its text shows that no cycle of states can contain it.
std::vector<bool> may_recur(const System& system);

}  // namespace doxa::bdd_engine
