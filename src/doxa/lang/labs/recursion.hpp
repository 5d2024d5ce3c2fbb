#pragma once

#include "doxa/lang/labs/program.hpp"

namespace doxa::labs {

/// Reports each recursive call that `Behavior` can reach and that is not in tail position, or that
/// comes round again before a step is taken. Every process that is called must be defined.
void check_recursion(const Program& program, const Species& species, Diagnostics& diagnostics);

}  // namespace doxa::labs
