#pragma once

#include <optional>
#include <vector>

#include "doxa/model/step_sink.hpp"

namespace doxa::bdi::agentspeak {

/// Makes a deterministic computation branch. It is run again for each sequence of choices, which
/// are counted through like an odometer.
class Choices {
 public:
  /// A number below `count`.
  std::size_t choose(std::size_t count) {
    if (count <= 1) {
      return 0;
    }
    if (next_ == made_.size()) {
      made_.push_back({0, count});
    }
    return made_[next_++].taken;
  }

  /// Prepares the next run. False once every sequence has had one.
  bool advance() {
    next_ = 0;
    gap.reset();
    while (!made_.empty() && ++made_.back().taken == made_.back().count) {
      made_.pop_back();
    }
    return !made_.empty();
  }

  /// Set by a run that could have gone in ways that no sequence of choices covers.
  std::optional<Hazard> gap;

 private:
  struct Choice {
    std::size_t taken = 0;
    std::size_t count = 0;
  };
  std::vector<Choice> made_;
  std::size_t next_ = 0;
};

}  // namespace doxa::bdi::agentspeak
