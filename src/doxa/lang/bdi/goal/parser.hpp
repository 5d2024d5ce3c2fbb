#pragma once

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/goal/program.hpp"

namespace doxa::bdi::goal {

/// Reads a .gl file and those that it imports. Reports to the diagnostics, or throws InputError.
Program parse(const Source& source, Sources& sources, Terms& terms, Diagnostics& diagnostics);

}  // namespace doxa::bdi::goal
