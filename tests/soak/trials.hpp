#pragma once

#include "doxa/api/check.hpp"
#include "doxa/base/random.hpp"
#include "soak/reference.hpp"

namespace doxa::soak {

/// One way to check a sample through the api.
struct Trial {
  std::string name;
  std::string engine;
  EngineOptions options;
  std::uint64_t most_states = 0;
  /// Stands in for the engine, with thresholds so low that a small model takes a large one's route.
  void (*stand_in)(const Task&) = nullptr;

  bool is_cut_short() const { return most_states != 0; }
  /// Throws what doxa::check() throws.
  Report run(const LoadedFile& file) const;
  std::string text() const;
};

/// Every engine that applies, each with random options.
std::vector<Trial> trials_for(const Reference& reference, Random& random);

/// For each reduction, the checks so far in which it left out states.
std::map<std::string, std::size_t>& reductions_applied();

/// Only there so that a fault cannot hang the test. Meeting it is no failure.
inline constexpr double trial_seconds = 60;

}  // namespace doxa::soak
