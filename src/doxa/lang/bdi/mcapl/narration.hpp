#pragma once

#include <vector>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi::mcapl {

/// Adds what Java code did to an outcome's story. At the start every field is set, which goes
/// without saying.
void narrate(const std::vector<java::Event>& events, bool is_start, Outcome& outcome);

}  // namespace doxa::bdi::mcapl
