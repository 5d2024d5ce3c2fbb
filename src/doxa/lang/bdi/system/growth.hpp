#pragma once

#include "doxa/lang/bdi/system/multi_agent_system.hpp"

namespace doxa::bdi {

/// Which agent, queue or environment makes the space large, going by a sample of what the search
/// has met. Empty if it has met too little to tell.
std::string cause_of_growth(const MultiAgentSystem& mas);

}  // namespace doxa::bdi
