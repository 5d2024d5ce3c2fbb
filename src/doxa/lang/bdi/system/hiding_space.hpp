#pragma once

#include <memory>

#include "doxa/lang/bdi/system/fleet_symmetry.hpp"

namespace doxa::bdi {

/// The parts of a system's own partition.
struct PartitionParts {
  const MultiAgentSystem& mas;
  const Dependencies& dependencies;
  const FleetSymmetry& symmetry;
  const Partitioned& whole;
};

/// As Partitioned::hide_local_steps(). `atoms` are the observed ones, with counts taken apart.
std::unique_ptr<HidingSpace> hiding_space_of(const PartitionParts& parts, const Observed& observed,
                                             std::span<const AtomId> atoms, Watched watched);

}  // namespace doxa::bdi
