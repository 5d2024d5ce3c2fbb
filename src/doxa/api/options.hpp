#pragma once

#include <functional>
#include <span>
#include <string>

#include "doxa/api/registry.hpp"

namespace doxa {

/// What is going on, for a progress line.
struct Activity {
  std::string engine;
  Progress progress;
  std::uint64_t bytes = 0;  ///< The memory in use, over all processes.
};

using ActivityListener = std::function<void(const Activity&)>;

struct CheckOptions {
  std::string engine = "auto";
  EngineOptions engine_options;
  /// Count the states too, even if the verdicts come without that.
  bool count_states = false;
  /// Evidence holds the portable form of each state, so that it can be saved and replayed.
  bool save_states = true;
  ActivityListener on_activity;  ///< Called a few times a second.
  std::span<const Engine> engines = registered_engines();
  /// Decide each property a second time, in another way. Disagreement is an InternalError.
  bool cross_check = false;
  /// Say so if a counterexample's loop never lets someone move.
  bool warn_of_starvation = false;
};

}  // namespace doxa
