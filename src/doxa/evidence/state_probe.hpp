#pragma once

// Short looks at a space that may be far too large to list.

#include "doxa/model/state_space.hpp"

namespace doxa {

struct StateProbe {
  enum class End { Complete, Hazard, TooLarge, TooSlow };

  End end = End::Complete;    ///< Hazard: all was listed, but a fault or a cutoff hides steps.
  std::vector<State> states;  ///< All different, and nearest first.
  std::vector<Hazard> hazards;
};

/// The reachable states, up to `most` of them or `seconds` of processor time.
StateProbe probe_states(const StateSpace& space, std::size_t most, double seconds);
/// The first few successors of `state` or, if that is null, initial states.
StateProbe probe_successors(Stepper& stepper, const Word* state, std::size_t most, Budget& budget);

}  // namespace doxa
