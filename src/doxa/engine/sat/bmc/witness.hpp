#pragma once

#include <vector>

#include "doxa/engine/sat/bmc/query.hpp"
#include "doxa/model/answer.hpp"

namespace doxa::sat_engine {

struct Witness {
  Evidence evidence;
  /// The last states of paths that the goal needs to be endless, but that close no loop. The
  /// witness counts only once each is known to start an infinite run.
  std::vector<Snapshot> open_ends;
  Goal::NodeId lowest_condition = 0;  ///< Of the Condition nodes that the witness relies on.
  std::size_t steps = 0;              ///< The most that one symbolic path takes.
};

/// The witness in a solution of `query`, cut down to the paths and the steps that the goal uses.
Witness read_witness(const Query& query, const std::vector<bool>& values);

}  // namespace doxa::sat_engine
