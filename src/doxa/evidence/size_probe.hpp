#pragma once

#include "doxa/model/state_space.hpp"

namespace doxa::html {

struct Survey {
  enum class End { Complete, Hazard, TooLarge, TooSlow };

  End end = End::Complete;  ///< Hazard: all was listed, but a fault or a cutoff hides steps.
  std::size_t states = 0;
};

/// A short look at a space whose search stopped early, or listed no states. It gives up at
/// `most_states`, or after `seconds` of processor time.
Survey survey(const StateSpace& space, std::size_t most_states, double seconds);

/// The processor time that this process has used.
double processor_seconds();

}  // namespace doxa::html
