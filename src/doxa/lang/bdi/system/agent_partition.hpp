#pragma once

#include <memory>

#include "doxa/lang/bdi/system/multi_agent_system.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::bdi {

/// The system must outlive it.
std::unique_ptr<Partitioned> partition_of(const MultiAgentSystem& mas);

}  // namespace doxa::bdi
