#pragma once

#include <span>

#include "doxa/driver/attempt.hpp"

namespace doxa {

/// An engine's place in a race.
struct Contender {
  const Engine* engine = nullptr;
  /// Its share of the processor time, when there are fewer cores than engines.
  double weight = 1;
  /// The processor seconds that it gets before that share counts.
  double head_start = 0;
  /// It decides whatever can be decided, unless a limit stops it.
  bool is_complete = false;
};

/// Runs each engine in a child process until the job is done, or no engine can do more. The
/// engines share the job's threads and memory limit, and are killed when a limit is reached.
void race(const Job& job, std::span<const Contender> contenders);

}  // namespace doxa
