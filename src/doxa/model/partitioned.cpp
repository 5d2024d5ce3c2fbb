#include "doxa/model/partitioned.hpp"

#include "doxa/base/diagnostics.hpp"

namespace doxa {

const Silhouette& GroupStepper::silhouette(const Word* /*state*/, AgentId /*owner*/) {
  throw InternalError("asked to compare agents in a model that has no interchangeable ones");
}

void GroupStepper::rename(const Word* /*state*/, const Permutation& /*renaming*/,
                          Word* /*renamed*/) {
  throw InternalError("asked to rename agents in a model that has no interchangeable ones");
}

std::vector<Word> Partitioned::atom_keys(std::span<const AtomId> atoms,
                                         const Permutation& /*renaming*/) const {
  return {atoms.begin(), atoms.end()};
}

std::unique_ptr<HidingSpace> Partitioned::hide_local_steps(const Observed& /*observed*/) const {
  return nullptr;
}

std::unique_ptr<Partitioned> partitioned_view(const StateSpace& space) {
  const auto* source = dynamic_cast<const PartitionSource*>(&space);
  return source == nullptr ? nullptr : source->partitioned();
}

}  // namespace doxa
