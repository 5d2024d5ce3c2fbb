#pragma once

#include "doxa/lang/bdi/gwendolen/program.hpp"

namespace doxa::bdi::gwendolen {

Potential potential_of(const Program& program, Terms& terms);

}  // namespace doxa::bdi::gwendolen
