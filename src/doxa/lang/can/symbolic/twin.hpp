#pragma once

#include "doxa/lang/can/space.hpp"
#include "doxa/model/twin.hpp"

namespace doxa::can {

/// `space` is that of `model`. Throws NoTwin, or Stopped.
std::unique_ptr<Twin> make_twin(const Model& model, const Space& space, Budget& budget);

}  // namespace doxa::can
