#pragma once

#include <span>
#include <vector>

#include "doxa/model/state_space.hpp"

namespace doxa {

/// The successors of many states, which are named by their positions. All lists rise by source, and
/// stay valid until the stepper's next call.
struct BulkSteps {
  struct Report {
    std::uint32_t source = 0;
    const Hazard* hazard = nullptr;
  };

  const Word* successors = nullptr;  ///< One after another, perhaps with repeats.
  std::span<const std::uint32_t> sources;
  std::span<const Report> hazards;
  std::size_t longest_list = 0;  ///< No state has more successors than this.
};

/// What a Stepper also is if it works faster on many states at once. The states lie one after
/// another. Either call may decline, by returning false; the Stepper then does the work.
class BulkStepper {
 public:
  static constexpr std::size_t most_states = 1024;

  /// Null if the stepper is none.
  static BulkStepper* of(Stepper& stepper) { return dynamic_cast<BulkStepper*>(&stepper); }

  virtual ~BulkStepper() = default;

  /// As Stepper::expand() for a sink that does not want choices.
  virtual bool expand_all(const Word* states, std::size_t count, BulkSteps& steps) = 0;
  /// Writes a bit for each state, 64 to a block: whether the atom is true there, and whether it is
  /// true or unknown. The bits past the last state are 0.
  virtual bool evaluate_all(const Word* states, std::size_t count, AtomId atom, std::uint64_t* sure,
                            std::uint64_t* possible) = 0;
};

}  // namespace doxa
