#pragma once

#include "doxa/lang/can/space.hpp"

namespace doxa::can {

std::unique_ptr<Stepper> make_stepper(const Space& space);

}  // namespace doxa::can
