#pragma once

#include "doxa/lang/labs/transitions.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::labs {

/// Tells runs in the form of SLiVER's traces. `scripts` are by transition. The arguments must
/// outlive the narrator.
SystemNarrator make_narrator(const Storage& storage, const Inference& inference,
                             const std::vector<Script>& scripts);

}  // namespace doxa::labs
