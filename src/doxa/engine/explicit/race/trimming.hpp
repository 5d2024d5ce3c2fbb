#pragma once

#include "doxa/model/evidence.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

/// `path` leads to a state that breaks `invariant`. Leaves out steps that it can do without.
void trim(Path& path, const Formula& invariant, GroupStepper& groups);

}  // namespace doxa::explicit_engine
