#pragma once

#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/potential.hpp"

namespace doxa::bdi::goal {

Potential potential_of(const Program& program, Terms& terms);

}  // namespace doxa::bdi::goal
