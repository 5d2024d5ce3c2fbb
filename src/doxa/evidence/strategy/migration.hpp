#pragma once

#include <vector>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// A controller that leads through the same outlines as one that an earlier release saved. It is
/// silent wherever the model no longer has such a way. Empty if that is so from the start.
std::vector<ControllerNode> migrate_controller(const std::vector<SavedControllerNode>& saved,
                                               Narrator& narrator);

}  // namespace doxa
