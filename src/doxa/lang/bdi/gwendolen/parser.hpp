#pragma once

#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/gwendolen/program.hpp"

namespace doxa::bdi::gwendolen {

/// The agents of a .gwen file. After an error in a rule or a plan, it goes on at the next one.
std::vector<Program> parse(const Source& source, Terms& terms, Diagnostics& diagnostics);

}  // namespace doxa::bdi::gwendolen
