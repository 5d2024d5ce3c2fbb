#pragma once

#include "doxa/lang/bdi/environment/script.hpp"

namespace doxa::bdi::env {

Potential potential_of(const Script& script, Terms& terms);

}  // namespace doxa::bdi::env
