#pragma once

#include <map>
#include <unordered_map>

#include "doxa/engine/checks/explored_graph.hpp"
#include "doxa/engine/checks/lookout.hpp"

namespace doxa::checks_engine {

/// The outcomes in which runs have been seen to settle.
struct Outcomes {
  void add(StateId state, FinalFacts facts);

  std::map<FinalFacts, std::uint32_t> numbers;
  std::vector<const FinalFacts*> facts;  ///< By number.
  /// For one state of each bottom component in which they stay the same.
  std::unordered_map<StateId, std::uint32_t> at;
};

/// Why a graph that shows no race does not rule one out.
struct RaceDoubts {
  bool is_cut_short = false;   ///< There is one, but only for runs that are stopped half way.
  bool needs_choices = false;  ///< The reduction may have fixed an order before a draw.
};

/// Unless `is_thorough`, it looks at only the first outcomes.
RaceDoubts find_races(const ExploredGraph& graph, const Components& components,
                      const Outcomes& outcomes, bool is_thorough, Inspector& inspector,
                      Lookout& lookout, Budget& budget);

}  // namespace doxa::checks_engine
