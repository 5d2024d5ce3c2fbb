#pragma once

#include <array>
#include <optional>
#include <vector>

#include "doxa/engine/simulate/walker.hpp"

namespace doxa::simulate {

/// What many runs showed. It does not depend on the order in which they are added.
struct Tally {
  struct Score {
    std::array<std::uint64_t, Observation::outcome_count> counts{};
    std::uint64_t suspects = 0;
    std::optional<Occurrence> refutation;  ///< The shortest, and of those the first.

    std::uint64_t count(Observation::Outcome outcome) const;
  };

  explicit Tally(std::size_t properties) : scores(properties) {}

  void add(const RunRecord& record);
  void add(const Tally& other);

  std::uint64_t runs = 0;  ///< Those that had a state to start from.
  std::uint64_t steps = 0;
  std::vector<Score> scores;                           ///< By property.
  std::vector<std::pair<Hazard, Occurrence>> hazards;  ///< In the order of their messages.
  std::optional<Occurrence> stop;
};

/// Makes runs 0 to `runs` - 1 on `threads` threads. A limit of the budget leaves fewer: those
/// before the first that was not finished, since keeping the quick ones alone would bias the tally.
Tally sample_runs(const Setup& setup, std::uint64_t runs, unsigned threads,
                  const std::function<void(const Tally&)>& on_progress = {});

}  // namespace doxa::simulate
