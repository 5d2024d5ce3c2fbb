#pragma once

#include <vector>

#include "doxa/cli/arguments/invocation.hpp"

namespace doxa {

/// Gives better hints to the diagnostics that come from common slips on the command line, such as
/// -p in place of -f.
void add_advice(std::vector<Diagnostic>& diagnostics, const Invocation& invocation);

}  // namespace doxa
